// A comparison: B less A for each ending and metric, and the runs whose ending flipped.

import type { Change, MetricChange } from "../../batch/changes.ts";
import { naturalEntries } from "../../common/natural-order.ts";
import { type ChangeFormats, estimateOfChange, isOfOtherRuns, meanFormats, rateFormats } from "../../report/changes.ts";
import { barMarks } from "../../report/charts/bars.ts";
import { ACCENT, type Canvas, type Chart, type Drawing, FALLING, MUTED, PINNED } from "../../report/charts/chart.ts";
import { endingColour } from "../../report/charts/endings.ts";
import { swatch } from "../../report/charts/key.ts";
import { drawRows } from "../../report/charts/rows.ts";
import { drawShares, shareLines, shareOf } from "../../report/charts/shares.ts";
import { changeText, cutNote, listed, sentences, signed } from "../../report/charts/text.ts";
import { OPEN_NOTE, percent } from "../../report/digits.ts";
import { counted } from "../../report/layout.ts";
import * as Plot from "../../report/plot/index.ts";
import { grouped } from "../../scenario/limits.ts";
import { type Estimate, excludesZero, isOpen } from "../../stats/intervals.ts";
import type { Comparison } from "./compare.ts";

/** For a metric that the sides have in different runs, the change is that of the runs with both, and `note` says so. */
type Entry = [name: string, change: Change, note?: string];

interface Units {
  heading: string;
  formats(found: Estimate | undefined): ChangeFormats;
  /** What a row's bar is a share of. */
  unitOf(change: Change): number;
  suffix: string;
}

const RATES: Units = { heading: "Rates", formats: rateFormats, unitOf: () => 1, suffix: "" };
const MEANS: Units = {
  heading: "Means",
  formats: meanFormats,
  // Where the means are near zero, the interval keeps a bar within bounds.
  unitOf: (own) => Math.max(Math.abs(own.a ?? 0), Math.abs(own.b ?? 0), furthestOf(estimateOfChange(own))) || 1,
  suffix: "%",
};

/** How the two are told apart, after a figure. */
type Sides = readonly [a: string, b: string];

const SIDES: Sides = ["in A", "in B"];

/** An open end must be seen to run past every closed one, and past its own bar. */
const OPEN_ROOM = 1.3;

/** An open end is drawn to the edge of the chart, `arm` from its middle. */
function drawn({ value, low, high }: Estimate, unit: number, arm: number): Estimate {
  return { value: value / unit, low: Math.max(-arm, low / unit), high: Math.min(arm, high / unit) };
}

function furthestOf(found?: Estimate): number {
  return found ? Math.max(...[found.value, found.low, found.high].filter(Number.isFinite).map(Math.abs)) : 0;
}

function hasOpenEnd([, change]: Entry): boolean {
  const found = estimateOfChange(change);
  return found !== undefined && isOpen(found);
}

function entryOf([name, change]: [string, MetricChange]): Entry {
  if (!isOfOtherRuns(change)) return [name, change];
  const { a, b, n, paired } = change;
  const { level } = meanFormats(estimateOfChange(change));
  const all = `${level(a as number)} over A's ${counted(n.a, "run")} and ${level(b as number)} over B's ${grouped(n.b)}`;
  return [name, paired, `in the ${counted(n.both, "run")} with both; it is ${all}`];
}

export function endingChangesChart(
  { endings }: Pick<Comparison, "endings">,
  most: number,
  sides = SIDES,
): Chart & { count: number } {
  const size = ([, { a, b }]: Entry): number => (a ?? 0) + (b ?? 0);
  const seen = Object.entries(endings)
    .filter(size)
    .sort((x, y) => size(y) - size(x));
  return {
    id: "endings",
    title: "How endings change",
    count: seen.length,
    note: sentences(
      "Changes in percentage points, with the 95% interval of the paired difference.",
      cutNote(most, seen.length),
    ),
    draw: (canvas) => drawChanges(canvas, seen.slice(0, most), RATES, sides),
  };
}

/** The largest changes come first, each counted only as far as it is sure. */
export function metricChangesChart({ metrics }: Comparison, most: number): Chart & { count: number } {
  const clarity = ([, change]: Entry): number =>
    (2 * Math.abs(change.difference ?? 0) - furthestOf(estimateOfChange(change))) / MEANS.unitOf(change);
  const same = naturalEntries(metrics).filter(([, change]) => change.unchanged);
  const moved = naturalEntries(metrics)
    .filter(([, change]) => !change.unchanged)
    .map(entryOf);
  const partial = moved.flatMap(([name, , note]) => (note ? name : []));
  moved.sort((x, y) => clarity(y) - clarity(x));
  return {
    id: "metrics",
    title: "How metrics change",
    count: moved.length,
    note: sentences(
      moved.length > 0 && "B's mean less A's, with its 95% interval. Bars are shares of the larger mean.",
      moved.length > most && `The largest ${most} of ${grouped(moved.length)}.`,
      moved.slice(0, most).some(hasOpenEnd) && OPEN_NOTE,
      partial.length > 0 && `Over the runs that have a value on both sides: ${listed(partial)}.`,
      same.length > 0 && `Unchanged in every run: ${listed(same.map(([name]) => name))}.`,
    ),
    draw: moved.length > 0 ? (canvas) => drawChanges(canvas, moved.slice(0, most), MEANS, SIDES) : undefined,
  };
}

function drawChanges(
  canvas: Canvas,
  entries: Entry[],
  { heading, formats, unitOf, suffix }: Units,
  [inA, inB]: Sides,
): Drawing {
  const furthest = Math.max(0.001, ...entries.map(([, own]) => furthestOf(estimateOfChange(own)) / unitOf(own)));
  const arm = furthest * (entries.some(hasOpenEnd) ? OPEN_ROOM : 1);
  const rows = entries.map(([name, own, note]) => {
    const found = estimateOfChange(own);
    const [a, b] = [own.a, own.b].map((side) => (side === null ? "none" : formats(found).level(side)));
    const { value, interval } = found ? changeText(found, formats(found)) : { value: "–", interval: "" };
    const isClear = found !== undefined && excludesZero(found);
    const isNoise = found !== undefined && !isClear && found.low < found.high;
    const stated = found && `change ${value} (95% interval ${interval})${isNoise ? ", within noise" : ""}`;
    return {
      name,
      lines: [`${a} ${inA}, ${b} ${inB}`, stated ?? "no run has it on both sides", ...(note ? [note] : [])],
      cells: [{ text: `${a} → ${b}` }, { text: value, below: interval, isStrong: isClear }],
      found: found && drawn(found, unitOf(own), arm),
      colour: isNoise ? PINNED : (found?.value ?? 0) < 0 ? FALLING : ACCENT,
    };
  });
  return drawRows(canvas, {
    rows,
    columns: [{ heading, isOptional: true }, { heading: "Change" }],
    isCompared: true,
    least: -arm,
    most: arm,
    tickFormat: (value) => signed(+(100 * value).toPrecision(6)) + suffix,
    key: [swatch(`lower ${inB}`, FALLING), swatch(`higher ${inB}`, ACCENT), swatch("within noise", PINNED)],
    marks: (placed) => [
      barMarks(placed.flatMap(({ found, colour, y }) => (found ? { ...found, colour, y, reach: 7 } : []))),
      Plot.ruleX(placed, { x: 0, y1: ({ y }) => y - 9, y2: ({ y }) => y + 9, stroke: MUTED }),
    ],
  });
}

/** A bar's `item` is its place in `flips`, and its colour that of the ending in B. */
export function flipsChart({ flips, runs, endings }: Comparison, most: number): Chart & { count: number } {
  const flipped = flips.reduce((sum, { count }) => sum + count, 0);
  const chart = { id: "flips", title: "Runs that flipped", count: flips.length };
  if (flipped === 0) return { ...chart, note: "No run changed its ending." };
  const rows = flips.slice(0, most).map(({ from, to, count }, item) => {
    const shares = { now: shareOf(count, runs) };
    const colour = endingColour(to, Object.keys(endings));
    return {
      name: `${from} → ${to}`,
      lines: shareLines(shares, false),
      cells: [{ text: grouped(count) }],
      item,
      shares,
      colour,
    };
  });
  return {
    ...chart,
    note: sentences(
      `${grouped(flipped)} of ${counted(runs, "run")} (${percent(flipped / runs)}) ended one way in A and another in B, on the same luck.`,
      cutNote(most, flips.length),
    ),
    draw: (canvas) => drawShares(canvas, rows, "Count", false),
  };
}
