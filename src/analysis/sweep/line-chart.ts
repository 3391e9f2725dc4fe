// A sweep of one number, which may still be filling in.

import { clamp } from "../../common/numbers.ts";
import { ACCENT, type Chart, MUTED, pixels } from "../../report/charts/chart.ts";
import { endingLines } from "../../report/charts/endings.ts";
import { stroke, swatch } from "../../report/charts/key.ts";
import { drawPlane, levelsAround, PLANE_TOP, slices } from "../../report/charts/plane.ts";
import { exact, listed, OPEN_EDGE, percentLabel, sentences, tickLabel } from "../../report/charts/text.ts";
import { positionsAmong } from "../../report/digits.ts";
import * as Plot from "../../report/plot/index.ts";
import { isOpen } from "../../stats/intervals.ts";
import type { Reading, Series } from "./series.ts";
import type { Sweep, SweepPoint } from "./sweep.ts";

export interface SweepSubject {
  sweep: Sweep;
  /** The scenario's own value on each axis, unless it is drawn. */
  own: (number | undefined)[];
}

const HOLDING = "var(--good)";
const HEIGHT = 260;
const [SPREAD, INTERVAL] = [0.12, 0.25];
const MAX_DOTTED = 41;

export function seriesTitle({ kind, name }: Series): string {
  return kind === "metric" ? `Mean of ${name}` : `Runs that end in ${name}`;
}

export function movementSentence(all: readonly Series[]): string | false {
  const has = (verdict: Series["verdict"]): boolean => all.some((series) => series.verdict === verdict);
  if (has("clear")) return false;
  if (has("noise")) return "The whole change is within noise; more runs would show whether it is real.";
  if (has("selection")) return "No run's value changes: the mean moves because other runs have a value.";
  return "No variation: it is the same at every point.";
}

export function pointName({ axes }: Sweep, { at }: Pick<SweepPoint, "at">): string {
  return axes.map(({ path, values }) => `${path} = ${exact(+positionsAmong(values)(at[path]))}`).join(", ");
}

export function readingLine({ name, format }: Series, reading: Reading | null): string {
  return reading
    ? `${name} ${format(reading.value)} (${format(reading.low)} to ${format(reading.high)})`
    : `${name} has no value`;
}

export function gateLines({ gates, withinNoise }: SweepPoint): string[] {
  if (Object.keys(gates).length === 0) return [];
  const failing = Object.keys(gates).filter((id) => !gates[id]);
  const verdict = failing.length > 0 ? `gates that fail: ${listed(failing)}` : "every gate holds";
  return withinNoise.length > 0 ? [verdict, `within noise: ${listed(withinNoise)}`] : [verdict];
}

export function holdsGates({ gates }: SweepPoint): boolean {
  return Object.keys(gates).length > 0 && Object.values(gates).every(Boolean);
}

/** Any endings, or one metric. A slice's `item` is its place in `points`. */
export function lineChart({ sweep, own: [own] }: SweepSubject, drawn: readonly Series[]): Chart {
  const {
    axes: [{ path, values }],
    points,
  } = sweep;
  const isMetric = drawn[0].kind === "metric";
  const styles = endingLines(
    drawn.map(({ name }) => name),
    Object.keys(points[0].endings),
  );
  const lines = drawn.map((series, index) => ({
    series,
    colour: isMetric ? ACCENT : styles[index].colour,
    symbol: styles[index].symbol,
    data: series.readings.map((reading, at) => ({ x: values[at], ...reading?.stats, ...reading })),
  }));
  const ends = lines.flatMap(({ data }) =>
    data.flatMap(({ value, low, high, p10, p90 }) =>
      [value, low, high, p10, p90].filter((end): end is number => Number.isFinite(end)),
    ),
  );
  const levels = levelsAround(isMetric ? ends : [0, ...ends], isMetric ? tickLabel : percentLabel);
  // An open interval runs to the edge of the chart.
  const within =
    (end: "low" | "high") =>
    (point: { low?: number | null; high?: number | null }): number =>
      clamp(point[end] ?? NaN, levels.domain[0], levels.domain[1]);
  const domain = [values[0], values[values.length - 1]];
  const targets = slices(
    points.map((point, item) => ({
      name: pointName(sweep, point),
      lines: [...drawn.map((series) => readingLine(series, series.readings[item])), ...gateLines(point)],
      x: values[item],
      item,
    })),
  );
  const holding = targets.filter((_, index) => holdsGates(points[index]));
  const marked = own !== undefined && own >= domain[0] && own <= domain[1] ? [own] : [];
  const key = isMetric
    ? [
        stroke("mean", ACCENT),
        swatch("its 95% interval", ACCENT, INTERVAL + SPREAD),
        swatch("middle 80% of runs", ACCENT, SPREAD),
      ]
    : lines.map(({ series, colour, symbol }) => ({ ...stroke(series.name, colour), symbol }));

  return {
    id: drawn.length > 1 ? "endings" : drawn[0].name,
    title: `${drawn.length > 1 ? "How runs end" : seriesTitle(drawn[0])}, by ${path}`,
    note: sentences(
      !isMetric && "Share of runs, with its 95% interval.",
      drawn.some(({ readings }) => readings.some((reading) => reading && isOpen(reading))) && OPEN_EDGE,
      marked.length > 0 && `The dashed line is the scenario's own ${exact(marked[0])}.`,
      points.length === values.length && movementSentence(drawn),
    ),
    draw: (canvas) =>
      drawPlane(canvas, {
        height: HEIGHT,
        x: { name: path, domain, isWhole: values.every(Number.isInteger) },
        y: levels,
        key: holding.length > 0 ? [...key, { ...stroke("every gate holds", HOLDING), thickness: 4 }] : key,
        marks: [
          Plot.ruleX(marked, { stroke: MUTED, strokeDasharray: "3 3" }),
          Plot.ruleY(holding, {
            x1: "from",
            x2: "to",
            y: pixels(() => PLANE_TOP - 6),
            stroke: HOLDING,
            strokeWidth: 4,
          }),
          lines.map(({ data, colour, symbol }) => [
            isMetric ? Plot.areaY(data, { x: "x", y1: "p10", y2: "p90", fill: colour, fillOpacity: SPREAD }) : null,
            Plot.areaY(data, { x: "x", y1: within("low"), y2: within("high"), fill: colour, fillOpacity: INTERVAL }),
            Plot.line(data, { x: "x", y: "value", stroke: colour, strokeWidth: 2 }),
            values.length <= MAX_DOTTED ? Plot.dot(data, { x: "x", y: "value", r: 3, symbol, fill: colour }) : null,
          ]),
        ],
        targets,
      }),
  };
}
