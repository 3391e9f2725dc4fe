// Shares of runs as bars with their intervals: what the charts of endings, incidents and cards have in common.
import type * as Plot from "@observablehq/plot";
import type { Difference } from "../../analysis/difference.ts";
import { grouped } from "../../scenario/limits.ts";
import { type Interval, wilson } from "../../stats/intervals.ts";
import { counted, percent } from "../layout.ts";
import { barMarks } from "./bars.ts";
import { type Canvas, type Drawing, PINNED } from "./chart.ts";
import { type Cell, type Column, drawRows, type Lines, type Row } from "./rows.ts";
import { isClear, percentLabel, points, rateRange } from "./text.ts";

export interface Share extends Interval {
  value: number;
  count: number;
  runs: number;
}

/** A side is missing if its scenario has no such thing. */
export interface Shares {
  now?: Share;
  was?: Share;
  change?: Difference;
}

export interface ShareRow extends Row {
  shares: Shares;
  colour: string;
}

export function shareOf(count: number, runs: number): Share {
  return { value: count / runs, count, runs, ...wilson(count, runs) };
}

/** In either batch, so that what has vanished is not cut from a long list. */
export function commonestFirst(a: Shares, b: Shares): number {
  const most = ({ now, was }: Shares): number => Math.max(now?.value ?? 0, was?.value ?? 0);
  return most(b) - most(a);
}

export function occurs({ now, was }: Shares): boolean {
  return Boolean(now?.count || was?.count);
}

export function shareLines({ now, was, change }: Shares, isCompared: boolean): string[] {
  const describe = (share?: Share): string =>
    share
      ? `${percent(share.value)}, ${grouped(share.count)} of ${counted(share.runs, "run")} (95% interval ${rateRange(share)})`
      : "not in the scenario";
  return [
    describe(now),
    ...(isCompared ? [`pinned: ${describe(was)}`] : []),
    ...(change ? [`change ${points(change.value)} points (${points(change.low)} to ${points(change.high)})`] : []),
  ];
}

/** One figure of both batches, one above the other. */
export function sharesCell({ now, was }: Shares, text: (share: Share) => string): Cell {
  return { text: now ? text(now) : "", below: was && text(was) };
}

function changeCell({ now, change }: Shares): Cell {
  if (!change) return { text: now ? "new" : "gone", isStrong: true };
  const below = `${points(change.low)} to ${points(change.high)}`;
  return { text: `${points(change.value)} pts`, below, isStrong: isClear(change) };
}

const LEAST_WIDTH_FOR_ALL = 520;

/** Each row's own cell, headed by `detail`, stands between its rate and its change, unless it would crowd them. */
export function drawShares(canvas: Canvas, given: ShareRow[], detail: string, isCompared: boolean): Drawing {
  const hasDetail = !isCompared || canvas.width >= LEAST_WIDTH_FOR_ALL;
  const columns: Column[] = [{ heading: "Runs" }, ...(hasDetail ? [{ heading: detail, isOptional: true }] : [])];
  const rows = given.map((row) => {
    const rate = { ...sharesCell(row.shares, ({ value }) => percent(value)), isStrong: true };
    return { ...row, cells: [rate, ...(hasDetail ? row.cells : []), ...(isCompared ? [changeCell(row.shares)] : [])] };
  });
  return drawRows(canvas, {
    rows,
    columns: isCompared ? [...columns, { heading: "Change" }] : columns,
    isCompared,
    most: Math.max(...rows.flatMap(({ shares }) => [shares.now?.high ?? 0, shares.was?.high ?? 0])),
    tickFormat: percentLabel,
    marks: shareMarks,
  });
}

function shareMarks(rows: (ShareRow & Lines)[]): Plot.Markish[] {
  return barMarks(
    rows.flatMap(({ shares: { now, was }, colour, y, pinnedY }) => [
      ...(now ? [{ ...now, colour, y, reach: 7 }] : []),
      ...(was ? [{ ...was, colour: PINNED, y: pinnedY - 2, reach: 4 }] : []),
    ]),
  );
}
