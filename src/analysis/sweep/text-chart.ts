// A sweep of one number, as text.

import { positionsAmong } from "../../report/digits.ts";
import { andMore, headedTable, type Paint, span, table } from "../../report/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { markOf, type Series } from "./series.ts";
import type { Sweep } from "./sweep.ts";

const BAND_WIDTH = 40;
const MAX_TRENDS = 30;
const MAX_MARKS = 40;

export const VERDICTS: Record<Series["verdict"], string> = {
  clear: "",
  noise: "may be noise",
  selection: "only which runs have it changes",
  flat: "no variation",
};

/** Each point's rate with its interval, or its mean within the middle 80% of its runs. */
export function bandChart({ axes: [axis], runs }: Sweep, series: Series, paint: Paint): string {
  const { name, kind, readings, format, verdict } = series;
  const position = positionsAmong(axis.values);
  const isMetric = kind === "metric";
  const bands = readings.map((one) => one && (one.stats ? [one.stats.p10, one.stats.p90] : [one.low, one.high]));
  const ends = [series.least, series.most, ...bands.flatMap((band) => band ?? [])];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const place = (value: number): number => Math.round(((BAND_WIDTH - 1) * (value - from)) / (to - from) || 0);
  const isPartial = readings.some((one) => isMetric && one?.stats?.n !== runs);

  const rows = readings.map((reading, index) => {
    const [at, band] = [position(axis.values[index]), bands[index]];
    if (!reading || !band) return [at, "none"];
    const marks = Array.from({ length: BAND_WIDTH }, (_, column) => {
      if (column === place(reading.value)) return "●";
      return column >= place(band[0]) && column <= place(band[1]) ? "─" : " ";
    });
    return [
      at,
      format(reading.value),
      span(reading.low, reading.high, format),
      ...(isMetric ? band.map(format) : []),
      ...(isPartial ? [grouped(reading.stats?.n ?? 0)] : []),
      marks.join(""),
    ];
  });
  const scale = to > from ? format(from) + format(to).padStart(BAND_WIDTH - format(from).length) : "";
  const columns = [isMetric ? "Mean" : "Rate", "95% interval", ...(isMetric ? ["p10", "p90"] : [])];
  const headings = [axis.path, ...columns, ...(isPartial ? ["Runs"] : []), scale];
  const [heading, ...lines] = table([headings, ...rows], `${"r".repeat(headings.length - 1)}l`).split("\n");
  const title =
    paint.bold(isMetric ? name : `Runs that end in ${name}`) +
    (verdict === "clear" ? "" : paint.dim(` (${VERDICTS[verdict]})`));
  return [title, paint.dim(heading), ...lines.map((line) => line.replace(/[─●]+/g, paint.cyan))].join("\n");
}

/** One row for each series: its two ends, and its shape between them. */
export function trends({ axes: [axis] }: Sweep, noun: string, all: readonly Series[], paint: Paint): string {
  if (all.length === 0) return "";
  const last = axis.values.length - 1;
  const count = Math.min(MAX_MARKS, last + 1);
  const picks = Array.from({ length: count }, (_, index) => Math.round((index * last) / (count - 1)));
  const rows = all.slice(0, MAX_TRENDS).map((series) => {
    const { name, readings, format, verdict } = series;
    const shape = picks.map((index) => (readings[index] ? markOf("▁▂▃▄▅▆▇█", series, readings[index].value) : " "));
    const [first, final] = [readings[0], readings[last]].map((one) => (one ? format(one.value) : "none"));
    return [name, first, shape.join(""), final, VERDICTS[verdict]];
  });
  const [low, high] = [axis.values[0], axis.values[last]].map((value) => `At ${positionsAmong(axis.values)(value)}`);
  const text = headedTable([[noun, low, "", high], ...rows], "lrlrl", paint);
  return text.replace(/[▁-█]+/g, paint.cyan).replace(/may be noise/g, paint.dim) + andMore(all.length - MAX_TRENDS);
}

/** The stretches of the line along which every gate holds. */
export function gateSpans({ axes: [axis], points }: Sweep, paint: Paint): string {
  if (Object.keys(points[0].gates).length === 0) return "";
  const hasNoise = points.some(({ withinNoise }) => withinNoise.length > 0);
  const verdicts = points.map(({ gates, withinNoise }) => {
    const failing = Object.keys(gates).filter((id) => !gates[id]);
    return [failing.join(", ") || "none", ...(hasNoise ? [withinNoise.join(", ")] : [])].map(printable);
  });
  const position = positionsAmong(axis.values);
  const rows: string[][] = [];
  for (let first = 0, end = 1; first < points.length; first = end++) {
    while (end < points.length && verdicts[end].join("\n") === verdicts[first].join("\n")) end++;
    const where =
      end - first > 1 ? span(axis.values[first], axis.values[end - 1], position) : position(axis.values[first]);
    rows.push([where, ...verdicts[first]]);
  }
  const headings = [axis.path, "Gates that fail", ...(hasNoise ? ["Within noise"] : [])];
  return headedTable([headings, ...rows], "rll", paint).replace(/none$/gm, paint.green);
}
