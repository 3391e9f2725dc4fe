// A sweep's endings and one of its metrics, as lines or as heat maps.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Sweep, SweepPoint } from "../../../../src/analysis/sweep/page.ts";
import {
  gateLines,
  matchupSentences,
  pointName,
  subjectOf,
  sweepCharts,
  VARIANT,
} from "../../../../src/analysis/sweep/page.ts";
import type { Target } from "../../../../src/page/charts.ts";
import { BASE, type Loaded } from "../../../../src/page/scenario.ts";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { editDraft, moveParameter } from "../../state/edits.ts";
import { change } from "../../state/view.ts";
import { type Knob, knobAt } from "../../study/suggestions.ts";

interface SweepChartsProps {
  sweep: Sweep;
  loaded: Loaded;
  knobs: readonly Knob[];
  /** The ending or metric that was asked for. */
  metric?: string;
  origin: Origin;
}

export function SweepCharts({ sweep, loaded, knobs, metric, origin }: SweepChartsProps): JSX.Element {
  const charts = useMemo(() => sweepCharts(subjectOf(sweep, loaded), metric), [sweep, loaded, metric]);
  const detail = ({ name }: Target): JSX.Element | undefined => {
    const point = sweep.points.find((one) => pointName(sweep, one) === name);
    return point && <Point key={name} name={name} point={point} knobs={knobs} />;
  };
  const isMissing = metric !== undefined && sweep.points.every(({ metrics }) => metrics[metric] === null);
  return (
    <>
      {isMissing && <p class="notice warning">No values: {metric} is missing in every run.</p>}
      {sweep.matchups && (
        <section class="notice" aria-label="Match-ups">
          {matchupSentences(sweep).map((text) => (
            <p key={text}>{text}</p>
          ))}
        </section>
      )}
      <div class="study-grid">
        {charts.map((chart, index) => (
          <Figure key={index} chart={chart} origin={origin} detail={detail} />
        ))}
      </div>
    </>
  );
}

/** What can be done with the point that was chosen. */
function Point({ name, point, knobs }: { name: string; point: SweepPoint; knobs: readonly Knob[] }): JSX.Element {
  const moves = Object.entries(point.at).map(([path, value]) => ({ path, value, knob: knobAt(knobs, path) }));
  const compare = (): void =>
    change({ analysis: "compare", request: { change: moves.map(({ path, value }) => `${path}=${value}`) } }, "push");
  function use(): void {
    for (const { path, knob, value } of moves) {
      if (path === VARIANT)
        void editDraft(async (now) => ({ ...now, variant: value === BASE ? undefined : `${value}` }));
      else if (knob) void moveParameter(knob.parameter, knob.parameter.names?.indexOf(`${value}`) ?? Number(value));
    }
  }
  const root = useRef<HTMLElement>(null);
  useEffect(() => void root.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <section ref={root} class="study-point" aria-label="Chosen point">
      <p>
        <strong>{name}</strong> <span class="muted">{gateLines(point)}</span>
      </p>
      <div class="toolbar">
        {/* The slider of a drawn number only shifts its draw. */}
        {moves.every(
          ({ path, knob, value }) =>
            path === VARIANT || (knob?.value !== undefined && (knob.parameter.names || typeof value === "number")),
        ) && (
          <button type="button" class="button" onClick={use}>
            Set in the scenario
          </button>
        )}
        <button type="button" class="button" onClick={compare}>
          Compare with the scenario
        </button>
      </div>
    </section>
  );
}
