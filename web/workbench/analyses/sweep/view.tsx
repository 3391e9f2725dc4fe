// One batch at each value of one path, or at each pair of values of two.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sweep as sweepCommand } from "../../../../src/analysis/sweep/command.ts";
import type { Sweep } from "../../../../src/analysis/sweep/page.ts";
import { sweepCsv, sweepNotices, sweepSize } from "../../../../src/analysis/sweep/page.ts";
import { ask } from "../../results/ask.ts";
import { useWork } from "../../results/work.ts";
import { Combobox } from "../../study/combobox.tsx";
import { Choice, Rows } from "../../study/fields.tsx";
import { type Report, Study, type StudyProps, studyOrigin, useSuggestion } from "../../study/study.tsx";
import { outputSuggestions, useKnobs } from "../../study/suggestions.ts";
import { atIntervals } from "../intervals.ts";
import { AxisFields, firstAxis } from "./axis-fields.tsx";
import { SweepCharts } from "./charts.tsx";

type Asked = { vary?: readonly string[]; metric?: readonly string[]; matchups?: string };

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, runs, seed, request, onAsk } = props;
  const { vary = [], metric: asked = [] } = request;
  const [metric] = asked;
  const knobs = useKnobs(loaded);
  const outputs = useMemo(() => outputSuggestions(loaded), [loaded]);
  useSuggestion(props, vary.length === 0 && (knobs.length > 0 || !!loaded.document.variants), async () => ({
    vary: [await firstAxis(loaded)],
  }));
  const matchups = request.matchups === undefined ? undefined : true;
  // A sweep has every ending and metric, so only a formula makes it play again.
  const named = new Set([...loaded.compiled.endings, ...loaded.compiled.columns.metrics]);
  const metrics = asked.every((one) => named.has(one)) && !(matchups && metric) ? undefined : asked;
  const work = useWork<Sweep>(
    vary.length === 0
      ? undefined
      : async (watch) => {
          const show = atIntervals(watch.onPartial);
          const hooks = { ...watch, onPartial: ({ result }: { result: Sweep }) => show(result) };
          return (await ask(sweepCommand, [loaded], { runs, seed, vary, metrics, matchups }, hooks)).result;
        },
    [loaded, runs, seed, `${vary}`, `${metrics}`, matchups],
  );
  const sweep = work.value;
  const report = useMemo(() => sweep && reportOf(sweep), [sweep]);

  const form = (
    <>
      <Rows
        noun="Axis"
        items={vary}
        hasRoom={vary.length < 2}
        fewest={1}
        onChange={(vary) => onAsk({ vary, ...(vary.length < 2 && { matchups: undefined }) })}
      >
        {(item, set, index) => <AxisFields {...{ loaded, knobs, item, index }} onChange={set} />}
      </Rows>
      <div class="study-row">
        <Combobox
          label="Ending, metric or formula"
          value={metric ?? ""}
          placeholder="Whichever move most"
          suggestions={outputs}
          onCommit={(text) => onAsk({ metric: text ? [text] : undefined })}
        />
        {(vary.length === 2 || matchups) && (
          <Choice
            label="Show as"
            value={matchups ? "1" : ""}
            onCommit={(chosen) => onAsk({ matchups: chosen || undefined })}
          >
            <option value="">A grid</option>
            <option value="1">Match-ups</option>
          </Choice>
        )}
      </div>
    </>
  );
  const lead = "Plays a batch at each value, all on the same luck.";
  return (
    <Study name="Sweep" title="How it responds" {...{ lead, work, report, form }}>
      {sweep && report && <SweepCharts {...{ sweep, loaded, knobs, metric }} origin={report.origin} />}
    </Study>
  );
}

function reportOf(sweep: Sweep): Report {
  return {
    origin: studyOrigin("sweep", sweep.scenario, sweep.seed, sweepSize(sweep)),
    json: sweep,
    csv: () => sweepCsv(sweep),
    notices: sweepNotices(sweep),
  };
}
