// Shares of runs as bars with their intervals: what the charts of endings, incidents and cards have in common.

import { grouped } from "../../scenario/limits.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { excludesZero, type Interval, wilson } from "../../stats/intervals.ts";
import { rateFormats } from "../changes.ts";
import { percentsWithin } from "../digits.ts";
import { counted } from "../layout.ts";
import type * as Plot from "../plot/index.ts";
import { barMarks } from "./bars.ts";
import { type Canvas, type Drawing, PINNED } from "./chart.ts";
import { type Cell, type Column, drawRows, type Lines, type Row } from "./rows.ts";
import { changeText, percentLabel, rateRange } from "./text.ts";

export interface Share extends Interval {
  value: number;
  count: number;
  runs: number;
}

/** A side is missing if its scenario has no such thing. */
export interface Shares {
  now?: Share;
  was?: Share;
  change?: Estimate;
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
      ? `${percentsWithin(share)(share.value)}, ${grouped(share.count)} of ${counted(share.runs, "run")} (95% interval ${rateRange(share)})`
      : "not in the scenario";
  const moved = change && changeText(change, rateFormats(change));
  return [
    describe(now),
    ...(isCompared ? [`pinned: ${describe(was)}`] : []),
    ...(moved ? [`change ${moved.value} points (${moved.interval})`] : []),
  ];
}

/** One figure of both batches, one above the other. */
export function sharesCell({ now, was }: Shares, text: (share: Share) => string): Cell {
  return { text: now ? text(now) : "", below: was && text(was) };
}

function changeCell({ now, change }: Shares): Cell {
  if (!change) return { text: now ? "new" : "gone", isStrong: true };
  const { value, interval } = changeText(change, rateFormats(change));
  return { text: `${value} pts`, below: interval, isStrong: excludesZero(change) };
}

const MIN_WIDTH_FOR_ALL = 520;

/** Each row's own cell, headed by `detail`, stands between its rate and its change, unless it would crowd them. */
export function drawShares(canvas: Canvas, given: ShareRow[], detail: string, isCompared: boolean): Drawing {
  const hasDetail = !isCompared || canvas.width >= MIN_WIDTH_FOR_ALL;
  const columns: Column[] = [{ heading: "Runs" }, ...(hasDetail ? [{ heading: detail, isOptional: true }] : [])];
  const rows = given.map((row) => {
    const rate = { ...sharesCell(row.shares, (share) => percentsWithin(share)(share.value)), isStrong: true };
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
