import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { EndedRuns, Survey } from "../../../src/page/batch.ts";
import { type Fan, fanRunsOf, host, numericGauges, traceFans } from "../../../src/page/batch.ts";
import type { Chart } from "../../../src/page/charts.ts";
import { fanChart, gaugesByInterest } from "../../../src/page/charts.ts";
import { inNaturalOrder } from "../../../src/page/helpers.ts";
import { type Answer, useAnswer } from "../hooks.ts";
import type { CardProps } from "./cards.tsx";
import { ChartCard } from "./chart-card.tsx";
import { Failure } from "./failure.tsx";

const PLOT_HEIGHT = 170;

/** A fan rests on the first runs alone, so it is not traced again as more come in. */
function useFan(survey: Survey | undefined, gauge: string): Answer<Fan | undefined> {
  return useAnswer(
    async (signal) => survey && (await traceFans(host, survey, [gauge], signal))[0],
    [survey?.job, survey && fanRunsOf(survey), gauge],
  );
}

export function FanCard({ subject: { survey, pinned } }: CardProps): JSX.Element | null {
  const gauges = useMemo(() => inNaturalOrder(numericGauges(survey.loaded)), [survey.loaded.compiled.gauges]);
  const [wanted, setWanted] = useState(() => gaugesByInterest(survey)[0]);
  const [ended, setEnded] = useState<EndedRuns>("kept");
  const gauge = gauges.includes(wanted) ? wanted : gaugesByInterest(survey)[0];
  const [now, was] = [useFan(survey, gauge), useFan(pinned, gauge)];
  const failed = [now, was].find((answer) => answer.failure);

  const chart = useMemo((): Chart => {
    const fan = now.value;
    // The two are traced apart, so one may still be of the gauge before.
    const matching = was.value?.gauge === fan?.gauge ? was.value : undefined;
    const pinnedFan = pinned && (numericGauges(pinned.loaded).includes(gauge) ? matching : null);
    if (fan) return fanChart({ fan, pinned: pinnedFan, ended, tickName: survey.loaded.model.tickName }, PLOT_HEIGHT);
    const note = now.isPending ? "Playing the first runs again…" : "The first runs all ended in error.";
    return { id: gauge, title: gauge, note: now.failure ? "" : note };
  }, [now.value, was.value, ended, pinned, now.value ? false : now.isPending]);
  if (gauges.length === 0) return null;

  const picker = (
    <select aria-label="Value over time" value={gauge} onChange={(event) => setWanted(event.currentTarget.value)}>
      {gauges.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <div class="results-lazy" aria-busy={now.isPending || was.isPending}>
      <ChartCard chart={chart} survey={survey} heading="Over time" controls={picker}>
        {failed?.failure && (
          <Failure
            what="The runs could not be traced"
            cause={failed.failure}
            action="Try again"
            onRetry={failed.retry}
          />
        )}
        <label class="results-switch">
          <input
            type="checkbox"
            checked={ended === "dropped"}
            onChange={() => setEnded(ended === "kept" ? "dropped" : "kept")}
          />
          Only runs still going
        </label>
      </ChartCard>
    </div>
  );
}
