// A sweep of one number, as text.

import { andMore, headedTable, LINE_WIDTH, type Paint, span, table } from "../../report/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { bestOf, markOf, type Series, seriesTitle } from "./series.ts";
import type { Sweep } from "./sweep.ts";
import { bestSentence, labelsOf, scaleOf } from "./wording.ts";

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
export function bandChart(sweep: Sweep, series: Series, paint: Paint): string {
  const {
    axes: [axis],
    runs,
  } = sweep;
  const { kind, isRate, readings, format, verdict } = series;
  const labels = labelsOf(axis);
  const best = bestOf(series)?.best;
  const bands = readings.map(
    (one) => one && (one.stats && !isRate ? [one.stats.p10, one.stats.p90] : [one.low, one.high]),
  );
  const ends = [series.least, series.most, ...bands.flatMap((band) => band ?? [])];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const place = (value: number): number => Math.round(((BAND_WIDTH - 1) * (value - from)) / (to - from) || 0);
  const isPartial = readings.some((one) => kind === "metric" && one?.stats?.n !== runs);

  const rows = readings.map((reading, index) => {
    const [at, band] = [labels[index], bands[index]];
    if (!reading || !band) return [at, "none"];
    const marks = Array.from({ length: BAND_WIDTH }, (_, column) => {
      if (column === place(reading.value)) return "●";
      return column >= place(band[0]) && column <= place(band[1]) ? "─" : " ";
    });
    return [
      at,
      format(reading.value),
      span(reading.low, reading.high, format),
      ...(isRate ? [] : band.map(format)),
      ...(isPartial ? [grouped(reading.stats?.n ?? 0)] : []),
      marks.join("") + (index === best ? "  ◀ highest" : ""),
    ];
  });
  const scale = to > from ? format(from) + format(to).padStart(BAND_WIDTH - format(from).length) : "";
  const columns = isRate ? ["Rate", "95% interval"] : ["Mean", "95% interval", "p10", "p90"];
  const headings = [axis.path, ...columns, ...(isPartial ? ["Runs"] : []), scale];
  const [heading, ...lines] = table([headings, ...rows], `${"r".repeat(headings.length - 1)}l`).split("\n");
  const title =
    paint.bold(isRate ? seriesTitle(series) : series.name) +
    (verdict === "clear" ? "" : paint.dim(` (${VERDICTS[verdict]})`));
  return [
    title,
    paint.dim(heading),
    ...lines.map((line) => line.replace(/[─●]+/g, paint.cyan)),
    bestSentence(sweep, series),
  ]
    .filter(Boolean)
    .join("\n");
}

/** One row for each series: its two ends and its shape between them, or its figure at each of a few names. */
export function trends({ axes: [axis] }: Sweep, noun: string, all: readonly Series[], paint: Paint): string {
  if (all.length === 0) return "";
  const labels = labelsOf(axis);
  const figures = ({ name, readings, format, verdict }: Series): string[] => [
    name,
    ...readings.map((one) => (one ? format(one.value) : "none")),
    VERDICTS[verdict],
  ];
  if (!scaleOf(axis) && labels.join("  ").length < LINE_WIDTH - BAND_WIDTH) {
    const byName = [[noun, ...labels], ...all.slice(0, MAX_TRENDS).map(figures)];
    return headedTable(byName, `l${"r".repeat(labels.length)}l`, paint) + andMore(all.length - MAX_TRENDS);
  }
  const last = axis.values.length - 1;
  const count = Math.min(MAX_MARKS, last + 1);
  const picks = Array.from({ length: count }, (_, index) => Math.round((index * last) / (count - 1)));
  const rows = all.slice(0, MAX_TRENDS).map((series) => {
    const { name, readings, format, verdict } = series;
    const shape = picks.map((index) => (readings[index] ? markOf("▁▂▃▄▅▆▇█", series, readings[index].value) : " "));
    const [first, final] = [readings[0], readings[last]].map((one) => (one ? format(one.value) : "none"));
    return [name, first, shape.join(""), final, VERDICTS[verdict]];
  });
  const [low, high] = [labels[0], labels[last]].map((label) => `At ${label}`);
  const text = headedTable([[noun, low, "", high], ...rows], "lrlrl", paint);
  return text.replace(/[▁-█]+/g, paint.cyan).replace(/may be noise/g, paint.dim) + andMore(all.length - MAX_TRENDS);
}

/** The stretches of the line along which every gate holds. */
export function gateSpans({ axes: [axis], points }: Sweep, paint: Paint): string {
  if (points.every(({ gates }) => Object.keys(gates).length === 0)) return "";
  const hasNoise = points.some(({ withinNoise }) => withinNoise.length > 0);
  const verdicts = points.map(({ gates, withinNoise }) => {
    const failing = Object.keys(gates).filter((id) => !gates[id]);
    return [failing.join(", ") || "none", ...(hasNoise ? [withinNoise.join(", ")] : [])].map(printable);
  });
  const labels = labelsOf(axis);
  const isLine = scaleOf(axis) !== undefined;
  const rows: string[][] = [];
  for (let first = 0, end = 1; first < points.length; first = end++) {
    while (isLine && end < points.length && verdicts[end].join("\n") === verdicts[first].join("\n")) end++;
    const where = end - first > 1 ? `${labels[first]} to ${labels[end - 1]}` : labels[first];
    rows.push([where, ...verdicts[first]]);
  }
  const headings = [axis.path, "Gates that fail", ...(hasNoise ? ["Within noise"] : [])];
  return headedTable([headings, ...rows], "rll", paint).replace(/none$/gm, paint.green);
}
