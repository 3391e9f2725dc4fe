// The inputs of a sensitivity study, strongest first: as a tornado of correlations, or as bars of Sobol indices.

import { type Bar, barMarks } from "../../report/charts/bars.ts";
import { ACCENT, type Canvas, type Chart, type Drawing, FALLING, MUTED, PINNED } from "../../report/charts/chart.ts";
import { swatch } from "../../report/charts/key.ts";
import { type Cell, drawRows } from "../../report/charts/rows.ts";
import { percentLabel, sentences, signed } from "../../report/charts/text.ts";
import { OPEN } from "../../report/digits.ts";
import * as Plot from "../../report/plot/index.ts";
import { grouped } from "../../scenario/limits.ts";
import { type Estimate, estimateOf } from "../../stats/intervals.ts";
import type { Correlations } from "./correlations.ts";
import type { Indices } from "./indices.ts";
import type { Ranked } from "./ranking.ts";
import { placesWithin } from "./report.ts";
import type { Sensitivity } from "./sensitivity.ts";

const ALONE = "var(--series-5)";
/** A shorter arm would make weak correlations look strong. */
const SHORTEST_ARM = 0.25;

function correlation(value: number, found: Estimate): string {
  const places = placesWithin(found, 2);
  return signed(+value.toFixed(places), (size) => (Number.isFinite(size) ? size.toFixed(places) : OPEN));
}

const share = (value: number, found: Estimate): string =>
  `${(100 * value)
    .toFixed(placesWithin(found, 3) - 2)
    .replace(/^-(?=0\.0+$)/, "")
    .replace("-", "−")}%`;

function describe(name: string, found: Estimate | undefined, format: typeof share): string {
  if (!found) return `${name}: no variation`;
  const [value, low, high] = [found.value, found.low, found.high].map((one) => format(one, found));
  return `${name} ${value} (95% interval ${low} to ${high})`;
}

/** Draws the `most` strongest. A row's `item` is its input's place in the result. */
export function rankingChart(result: Sensitivity, most: number): Chart {
  const { method, metric, inputs } = result;
  const ranks = inputs.flatMap(({ rank }) => rank ?? []);
  return {
    id: method === "sobol" ? "indices" : "tornado",
    title: `What drives ${metric}`,
    note: sentences(
      method === "sobol"
        ? "Shares of the variance, with 95% intervals. luck is every other draw of a run."
        : "Bars are Spearman's rank correlation with its 95% interval, and diamonds Pearson's. Sobol also finds peaks and interactions.",
      new Set(ranks).size < ranks.length && "Inputs marked = share a rank: their order is within noise.",
      inputs.length > most && `The strongest ${most} of ${grouped(inputs.length)}.`,
    ),
    draw: (canvas) =>
      result.method === "sobol" ? drawIndices(canvas, result.inputs, most) : drawTornado(canvas, result.inputs, most),
  };
}

/** What a row has under either method. */
function rankedRow({ path, rank, draw }: Ranked, item: number, all: readonly Ranked[]) {
  const isShared = all.some((other) => other.path !== path && other.rank === rank);
  const standing: Cell = rank === null ? { text: "noise" } : { text: `${isShared ? "=" : ""}${rank}`, isStrong: true };
  const lines = [rank === null ? "within noise of no effect" : `rank ${standing.text}`, ...(draw ? [draw] : [])];
  return { name: path, item: draw === null ? undefined : item, isNoise: rank === null, standing, lines };
}

function drawTornado(canvas: Canvas, inputs: readonly (Ranked & Correlations)[], most: number): Drawing {
  const rows = inputs.slice(0, most).map((input, index) => {
    const row = rankedRow(input, index, inputs);
    const spearman = estimateOf(input.spearman, input.spearmanLow, input.spearmanHigh);
    const pearson = estimateOf(input.pearson, input.pearsonLow, input.pearsonHigh);
    const [strong, plain] = [spearman, pearson].map((found) => (found ? correlation(found.value, found) : "–"));
    return {
      ...row,
      lines: [describe("Spearman", spearman, correlation), describe("Pearson", pearson, correlation), ...row.lines],
      cells: [{ text: strong, isStrong: !row.isNoise }, { text: plain }, row.standing],
      spearman,
      pearson: pearson?.value,
    };
  });
  const reaches = rows.flatMap(({ spearman, pearson = 0 }) => [spearman?.low ?? 0, spearman?.high ?? 0, pearson]);
  const arm = 1.04 * Math.max(SHORTEST_ARM, ...reaches.map(Math.abs));
  return drawRows(canvas, {
    rows,
    columns: [{ heading: "Spearman" }, { heading: "Pearson", isOptional: true }, { heading: "Rank" }],
    isCompared: false,
    least: -arm,
    most: arm,
    tickFormat: (value) => signed(value),
    key: [swatch("lowers it", FALLING), swatch("raises it", ACCENT), swatch("within noise", PINNED)],
    marks: (placed) => [
      barMarks(
        placed.flatMap(({ spearman, isNoise, y }): Bar[] =>
          spearman
            ? [{ ...spearman, y, reach: 7, colour: isNoise ? PINNED : spearman.value < 0 ? FALLING : ACCENT }]
            : [],
        ),
      ),
      Plot.ruleX(placed, { x: 0, y1: ({ y }) => y - 9, y2: ({ y }) => y + 9, stroke: MUTED }),
      Plot.dot(placed, {
        x: "pearson",
        y: "y",
        r: 2.6,
        symbol: "diamond2",
        fill: "var(--surface)",
        stroke: "currentColor",
        strokeWidth: 1,
      }),
    ],
  });
}

function drawIndices(canvas: Canvas, inputs: readonly (Ranked & Indices)[], most: number): Drawing {
  const rows = inputs.slice(0, most).map((input, index) => {
    const row = rankedRow(input, index, inputs);
    const first = estimateOf(input.first, input.firstLow, input.firstHigh);
    const total = estimateOf(input.total, input.totalLow, input.totalHigh);
    const both = (text: (found: Estimate) => string): Cell => ({
      text: total ? text(total) : "–",
      below: first && text(first),
    });
    return {
      ...row,
      lines: [describe("total", total, share), describe("first-order", first, share), ...row.lines],
      cells: [
        { ...both((found) => share(found.value, found)), isStrong: !row.isNoise },
        both((found) => `${share(found.low, found).slice(0, -1)} to ${share(found.high, found)}`),
        row.standing,
      ],
      first,
      total,
    };
  });
  const all = rows.flatMap(({ first, total }) => [first ?? [], total ?? []].flat());
  return drawRows(canvas, {
    rows,
    columns: [{ heading: "Share" }, { heading: "95% interval", isOptional: true }, { heading: "Rank" }],
    isCompared: true,
    least: Math.min(0, ...all.map(({ low }) => low)),
    most: Math.max(0.01, ...all.map(({ high }) => high)),
    tickFormat: (value) => percentLabel(value).replace("-", "−"),
    key: [swatch("total: with its interactions", ACCENT), swatch("first-order: alone", ALONE)],
    marks: (placed) =>
      barMarks(
        placed.flatMap(({ first, total, isNoise, y, pinnedY }): Bar[] => [
          ...(total ? [{ ...total, y, reach: 7, colour: isNoise ? PINNED : ACCENT }] : []),
          ...(first ? [{ ...first, y: pinnedY - 2, reach: 4, colour: isNoise ? PINNED : ALONE }] : []),
        ]),
      ),
  });
}
