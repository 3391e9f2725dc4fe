// A sweep of one number, which may still be filling in.

import { clamp } from "../../common/numbers.ts";
import { ACCENT, type Chart, MUTED, pixels } from "../../report/charts/chart.ts";
import { endingLines } from "../../report/charts/endings.ts";
import { stroke, swatch } from "../../report/charts/key.ts";
import { drawPlane, levelsAround, PLANE_TOP, slices } from "../../report/charts/plane.ts";
import { exact, OPEN_EDGE, percentLabel, sentences, tickLabel } from "../../report/charts/text.ts";
import * as Plot from "../../report/plot/index.ts";
import { isOpen } from "../../stats/intervals.ts";
import { bestOf, type Series, seriesTitle } from "./series.ts";
import type { SweepSubject } from "./subject.ts";
import { bestSentence, gateLines, holdsGates, movementSentence, pointName, readingLine } from "./wording.ts";

const HOLDING = "var(--good)";
const HEIGHT = 260;
const [SPREAD, INTERVAL] = [0.12, 0.25];
const MAX_DOTTED = 41;

/** Any endings, or one metric, along these rising values. A slice's `item` is its place in `points`. */
export function lineChart(
  { sweep, own: [own] }: SweepSubject,
  values: readonly number[],
  drawn: readonly Series[],
): Chart {
  const {
    axes: [{ path }],
    points,
  } = sweep;
  const isMetric = drawn[0].kind === "metric";
  const { isRate } = drawn[0];
  const styles = endingLines(
    drawn.map(({ name }) => name),
    Object.keys(points[0].endings),
  );
  const lines = drawn.map((series, index) => ({
    series,
    colour: isMetric ? ACCENT : styles[index].colour,
    symbol: styles[index].symbol,
    data: series.readings.map((reading, at) => ({ x: values[at], ...(!isRate && reading?.stats), ...reading })),
  }));
  const ends = lines.flatMap(({ data }) =>
    data.flatMap(({ value, low, high, p10, p90 }) =>
      [value, low, high, p10, p90].filter((end): end is number => Number.isFinite(end)),
    ),
  );
  const levels = levelsAround(isRate ? [0, ...ends] : ends, isRate ? percentLabel : tickLabel);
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
  const marked = typeof own === "number" && own >= domain[0] && own <= domain[1] ? [own] : [];
  const peaks = lines.flatMap(({ series, data, colour }) => {
    const found = bestOf(series);
    return found ? [{ ...data[found.best], colour }] : [];
  });
  const key = !isRate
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
      isRate && "Share of runs, with its 95% interval.",
      peaks.length > 0 && "A ring marks the highest point.",
      drawn.length === 1 && bestSentence(sweep, drawn[0]),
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
            !isRate ? Plot.areaY(data, { x: "x", y1: "p10", y2: "p90", fill: colour, fillOpacity: SPREAD }) : null,
            Plot.areaY(data, { x: "x", y1: within("low"), y2: within("high"), fill: colour, fillOpacity: INTERVAL }),
            Plot.line(data, { x: "x", y: "value", stroke: colour, strokeWidth: 2 }),
            values.length <= MAX_DOTTED ? Plot.dot(data, { x: "x", y: "value", r: 3, symbol, fill: colour }) : null,
          ]),
          Plot.dot(peaks, { x: "x", y: "value", r: 7, stroke: "colour", strokeWidth: 1.5 }),
        ],
        targets,
      }),
  };
}
