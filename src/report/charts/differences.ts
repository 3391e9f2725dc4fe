// A comparison: B less A for each ending and metric, and the runs whose ending flipped.
import * as Plot from "@observablehq/plot";
import type { Change, Comparison } from "../../analysis/compare.ts";
import type { Difference } from "../../analysis/difference.ts";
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
  level(value: number): string;
  change(value: number): string;
  /** With none, each row has a scale of its own. */
  tickFormat?(value: number): string;
}

const RATES: Units = { level: percent, change: points, tickFormat: (value) => signed(+(100 * value).toPrecision(6)) };
const MEANS: Units = { level: figure, change: (value) => signed(value) };
const KEY = [swatch("lower in B", FALLING), swatch("higher in B", ACCENT), swatch("within noise", PINNED)];

function differenceOf({ difference: value, low, high }: Change): Difference | undefined {
  return value === null || low === null || high === null ? undefined : { value, low, high };
}

function reachOf(found?: Difference): number {
  return found ? Math.max(Math.abs(found.low), Math.abs(found.high)) : 0;
}

export function endingChangesChart({ endings }: Comparison, most: number): Chart & { count: number } {
  const size = ([, { a, b }]: Entry): number => (a ?? 0) + (b ?? 0);
  const seen = Object.entries(endings).filter(size).sort((x, y) => size(y) - size(x));
  return {
    id: "endings",
    title: "How endings change",
    count: seen.length,
    note: sentences("B less A in percentage points, with the 95% interval of the paired difference.", cutNote(most, seen.length)),
    draw: (canvas) => drawChanges(canvas, seen.slice(0, most), RATES),
  };
}

/** Those that differ most clearly come first. */
export function metricChangesChart({ metrics }: Comparison, most: number): Chart & { count: number } {
  const isSame = ([, { a, b, low, high }]: Entry): boolean => a === b && !low && !high;
  const clarity = ([, change]: Entry): number => Math.abs(change.difference ?? 0) / (reachOf(differenceOf(change)) || 1);
  const same = Object.entries(metrics).filter(isSame);
  const moved = Object.entries(metrics).filter((entry) => !isSame(entry));
  moved.sort((x, y) => clarity(y) - clarity(x));
  return {
    id: "metrics",
    title: "How metrics change",
    count: moved.length,
    note: sentences(
      moved.length > 0 && "B's mean less A's, with its 95% interval. Each row has a scale of its own.",
      moved.length > most && `The clearest ${most} of ${grouped(moved.length)}.`,
      same.length > 0 && `Unchanged in every run: ${listed(same.map(([name]) => name))}.`,
    ),
    draw: moved.length > 0 ? (canvas) => drawChanges(canvas, moved.slice(0, most), MEANS) : undefined,
  };
}

function drawChanges(canvas: Canvas, entries: Entry[], { level, change, tickFormat }: Units): Drawing {
  const rows = entries.map(([name, own]) => {
    const found = differenceOf(own);
    const [a, b] = [own.a, own.b].map((side) => (side === null ? "none" : level(side)));
    const interval = found ? `${change(found.low)} to ${change(found.high)}` : "";
    const isNoise = found !== undefined && !isClear(found) && found.low < found.high;
    const stated = found && `change ${change(found.value)} (95% interval ${interval})${isNoise ? ", within noise" : ""}`;
    return {
      name,
      lines: [`${a} in A, ${b} in B`, stated ?? "only one side has it"],
      cells: [
        { text: `${a} → ${b}` },
        { text: found ? change(found.value) : "–", below: interval, isStrong: found && isClear(found) },
      ],
      found,
      colour: isNoise ? PINNED : (found?.value ?? 0) < 0 ? FALLING : ACCENT,
    };
  });
  const arm = tickFormat ? Math.max(0.001, ...rows.map(({ found }) => reachOf(found))) : 1;
  return drawRows(canvas, {
    rows,
    columns: [{ heading: "A → B", isOptional: true }, { heading: "Change" }],
    isCompared: true,
    least: -arm,
    most: arm,
    tickFormat,
    key: KEY,
    marks: (placed) => [
      barMarks(
        placed.flatMap(({ found, colour, y }) => {
          if (!found) return [];
          const unit = tickFormat ? 1 : reachOf(found) || 1;
          return { value: found.value / unit, low: found.low / unit, high: found.high / unit, colour, y, reach: 7 };
        }),
      ),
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
    return { name: `${from} → ${to}`, lines: shareLines(shares, false), cells: [{ text: grouped(count) }], item, shares, colour };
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
