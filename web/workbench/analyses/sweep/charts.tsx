// A sweep's endings and one of its metrics, as lines or as heat maps.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Sweep, SweepPoint } from "../../../../src/analysis/sweep/page.ts";
import {
  gateLines,
  heatMapChart,
  lineChart,
  movers,
  pointName,
  type Series,
  seriesOf,
} from "../../../../src/analysis/sweep/page.ts";
import type { Chart, Target } from "../../../../src/page/charts.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { moveParameter } from "../../state/edits.ts";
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

const MAX_LINES = 8;

function chartsOf({ sweep, loaded, knobs, metric }: SweepChartsProps): Chart[] {
  const subject = { sweep, own: sweep.axes.map(({ path }) => knobAt(knobs, path)?.value) };
  const all = seriesOf(sweep);
  const asked = all.findLast(({ name }) => name === metric);
  const [endings, metrics] = ["ending", "metric"].map((kind) => {
    const own = all.filter((series) => series.kind === kind && (kind === "metric" || series.most > 0));
    return asked?.kind === kind ? [asked] : [...new Set([...movers(own), ...own])];
  });
  // A scenario's own metrics say more than a value that merely follows the swept one.
  const isOwn = ({ name, movement }: Series): boolean => movement >= 1 && Object.hasOwn(loaded.document.metrics, name);
  const leading =
    metrics.find(isOwn) ?? metrics.find(({ movement }) => Number.isFinite(movement) && movement > 0) ?? metrics[0];
  const groups = [endings.slice(0, MAX_LINES), leading ? [leading] : []].filter((group) => group.length > 0);
  const charts = groups.map((group) =>
    sweep.axes.length === 1 ? lineChart(subject, group) : heatMapChart(subject, group[0]),
  );
  return asked?.kind === "metric" ? charts.toReversed() : charts;
}

export function SweepCharts(props: SweepChartsProps): JSX.Element {
  const { sweep, knobs, metric, origin } = props;
  const charts = useMemo(() => chartsOf(props), [sweep, knobs, metric]);
  const detail = ({ name }: Target): JSX.Element | undefined => {
    const point = sweep.points.find((one) => pointName(sweep, one) === name);
    return point && <Point key={name} name={name} point={point} knobs={knobs} />;
  };
  const isMissing = metric !== undefined && sweep.points.every(({ metrics }) => metrics[metric] === null);
  return (
    <>
      {isMissing && <p class="notice warning">No values: {metric} is missing in every run.</p>}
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
    for (const { knob, value } of moves) if (knob) void moveParameter(knob.parameter, value);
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
        {moves.every(({ knob }) => knob?.value !== undefined) && (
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
