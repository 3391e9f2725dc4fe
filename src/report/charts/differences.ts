// A comparison: B less A for each ending and metric, and the runs whose ending flipped.
import * as Plot from "@observablehq/plot";
import type { Change, Comparison } from "../../analysis/compare.ts";
import { type Difference, estimate } from "../../analysis/difference.ts";
import { grouped } from "../../scenario/limits.ts";
import { counted, figure, percent } from "../layout.ts";
import { barMarks } from "./bars.ts";
import { ACCENT, type Canvas, type Chart, type Drawing, FALLING, MUTED, PINNED } from "./chart.ts";
import { endingColour } from "./endings.ts";
import { swatch } from "./key.ts";
import { drawRows } from "./rows.ts";
import { drawShares, shareLines, shareOf } from "./shares.ts";
import { cutNote, isClear, listed, points, sentences, signed } from "./text.ts";

type Entry = [name: string, change: Change];

interface Units {
  heading: string;
  level(value: number): string;
  change(value: number): string;
  /** What a row's bar is a share of. */
  unitOf(change: Change): number;
  suffix: string;
}

const RATES: Units = { heading: "Rates", level: percent, change: points, unitOf: () => 1, suffix: "" };
const MEANS: Units = {
  heading: "Means",
  level: figure,
  change: (value) => signed(value),
  // Where the means are near zero, the interval keeps a bar within bounds.
  unitOf: (own) => Math.max(Math.abs(own.a ?? 0), Math.abs(own.b ?? 0), reachOf(differenceOf(own))) || 1,
  suffix: "%",
};

/** How the two are told apart, after a figure. */
type Sides = readonly [a: string, b: string];

const SIDES: Sides = ["in A", "in B"];

function differenceOf({ difference, low, high }: Change): Difference | undefined {
  return estimate(difference, low, high);
}

function scaled({ value, low, high }: Difference, unit: number): Difference {
  return { value: value / unit, low: low / unit, high: high / unit };
}

function reachOf(found?: Difference): number {
  return found ? Math.max(Math.abs(found.low), Math.abs(found.high)) : 0;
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
  const isSame = ([, { a, b, low, high }]: Entry): boolean => a === b && !low && !high;
  const clarity = ([, change]: Entry): number =>
    (2 * Math.abs(change.difference ?? 0) - reachOf(differenceOf(change))) / MEANS.unitOf(change);
  const same = Object.entries(metrics).filter(isSame);
  const moved = Object.entries(metrics).filter((entry) => !isSame(entry));
  moved.sort((x, y) => clarity(y) - clarity(x));
  return {
    id: "metrics",
    title: "How metrics change",
    count: moved.length,
    note: sentences(
      moved.length > 0 && "B's mean less A's, with its 95% interval. Bars are shares of the larger mean.",
      moved.length > most && `The largest ${most} of ${grouped(moved.length)}.`,
      same.length > 0 && `Unchanged in every run: ${listed(same.map(([name]) => name))}.`,
    ),
    draw: moved.length > 0 ? (canvas) => drawChanges(canvas, moved.slice(0, most), MEANS, SIDES) : undefined,
  };
}

function drawChanges(
  canvas: Canvas,
  entries: Entry[],
  { heading, level, change, unitOf, suffix }: Units,
  [inA, inB]: Sides,
): Drawing {
  const rows = entries.map(([name, own]) => {
    const found = differenceOf(own);
    const [a, b] = [own.a, own.b].map((side) => (side === null ? "none" : level(side)));
    const interval = found ? `${change(found.low)} to ${change(found.high)}` : "";
    const isNoise = found !== undefined && !isClear(found) && found.low < found.high;
    const stated =
      found && `change ${change(found.value)} (95% interval ${interval})${isNoise ? ", within noise" : ""}`;
    return {
      name,
      lines: [`${a} ${inA}, ${b} ${inB}`, stated ?? "only one side has it"],
      cells: [
        { text: `${a} → ${b}` },
        { text: found ? change(found.value) : "–", below: interval, isStrong: found && isClear(found) },
      ],
      found: found && scaled(found, unitOf(own)),
      colour: isNoise ? PINNED : (found?.value ?? 0) < 0 ? FALLING : ACCENT,
    };
  });
  const arm = Math.max(0.001, ...rows.map(({ found }) => reachOf(found)));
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
