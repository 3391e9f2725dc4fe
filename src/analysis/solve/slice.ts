// The part of a strategy that one map shows: one player's choice, over two values, with the others held.
import { sumOf } from "../../common/numbers.ts";
import { createYielder } from "../../engine/interruption.ts";
import type { StrategyColumn, StrategyTable } from "./strategy-table.ts";

/** By name. Whatever is left out, or is not in the table, gets a default. A value in `given` may be `ANY`. */
export interface SliceRequest {
  player?: string;
  choice?: string;
  across?: string;
  up?: string;
  given?: ReadonlyMap<string, string>;
}

export interface Picked {
  chosen: string;
  among: string[];
}

export interface Slice {
  table: StrategyTable;
  player: Picked;
  choice: Picked;
  /** The values that differ between this choice's states. With fewer than two, an axis is missing. */
  columns: StrategyColumn[];
  across?: StrategyColumn;
  up?: StrategyColumn;
  /** Each offers the values that occur with those before it, so a slice is never empty. */
  given: (Picked & { name: string })[];
  rows: Int32Array;
}

export const ANY = "(any)";
/** Enough rows to choose the first axes by. */
const SAMPLED_ROWS = 5_000;
const MAX_OFFERED = 1_000;

export const textOf = ({ names }: StrategyColumn, value: number): string =>
  names ? (names[value] ?? "none") : `${value}`;

export function countsOf({ values }: StrategyColumn, rows: Int32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1);
  return counts;
}

function rowsWith({ values }: StrategyColumn, value: number, rows: Int32Array): Int32Array {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (const row of rows) if (values[row] === value) kept[count++] = row;
  return kept.subarray(0, count);
}

/** Holds a column at the value asked for, or else at the one that `fallback` takes from the rising values. */
function narrow(
  column: StrategyColumn,
  rows: Int32Array,
  asked: string | undefined,
  fallback: (values: number[], counts: Map<number, number>) => number | undefined,
): Picked & { rows: Int32Array } {
  const counts = countsOf(column, rows);
  const values = [...counts.keys()].sort((a, b) => a - b);
  const value = values.find((one) => textOf(column, one) === asked) ?? fallback(values, counts);
  const among = values.filter((one, place) => place < MAX_OFFERED || one === value).map((one) => textOf(column, one));
  if (value === undefined) return { chosen: ANY, among, rows };
  return { chosen: textOf(column, value), among, rows: values.length > 1 ? rowsWith(column, value, rows) : rows };
}

/** Gini's purity of `target` among rows that agree in `columns`, summed. It is their number if those settle it. */
function explained(target: StrategyColumn, columns: readonly StrategyColumn[], rows: Int32Array): number {
  const groups = new Map<string, Map<number, number>>();
  for (const row of rows) {
    const key = columns.map(({ values }) => values[row]).join();
    const counts = groups.get(key) ?? new Map<number, number>();
    groups.set(key, counts.set(target.values[row], (counts.get(target.values[row]) ?? 0) + 1));
  }
  let purity = 0;
  for (const group of groups.values()) {
    const counts = [...group.values()];
    purity += sumOf(counts, (count) => count ** 2) / sumOf(counts, Number);
  }
  return purity;
}

/** Steps by the golden ratio, since an even step could keep time with the order of the states. */
function sampleOf(rows: Int32Array): Int32Array {
  if (rows.length <= SAMPLED_ROWS) return rows;
  const step = (Math.sqrt(5) - 1) / 2;
  return Int32Array.from({ length: SAMPLED_ROWS }, (_, at) => rows[Math.floor(((at * step) % 1) * rows.length)]);
}

/** Undefined if no perfect player ever has two options. */
export async function sliceOf(
  table: StrategyTable,
  asked: SliceRequest,
  signal?: AbortSignal,
): Promise<Slice | undefined> {
  if (table.rows === 0) return undefined;
  const yieldIfDue = createYielder();
  const pause = (): Promise<void> | undefined => yieldIfDue()?.then(() => signal?.throwIfAborted());
  const all = new Int32Array(table.rows).map((_, row) => row);
  const { rows: own, ...player } = narrow(table.player, all, asked.player, ([first]) => first);
  await pause();
  const { rows: met, ...choice } = narrow(table.choice, own, asked.choice, ([first]) => first);
  const columns: StrategyColumn[] = [];
  for (const column of table.state) {
    if (met.some((row) => column.values[row] !== column.values[met[0]])) columns.push(column);
    await pause();
  }

  const sample = sampleOf(met);
  /** The column that says most about the option, beside the other axis. */
  async function mostTelling(other: StrategyColumn | undefined): Promise<StrategyColumn | undefined> {
    let best: { column?: StrategyColumn; score: number } = { score: 0 };
    for (const column of columns.filter((one) => one !== other)) {
      const score = explained(table.option, other ? [other, column] : [column], sample);
      if (score > best.score) best = { column, score };
      await pause();
    }
    return best.column;
  }
  let across = columns.find(({ name }) => name === asked.across);
  let up = columns.find((column) => column.name === asked.up && column !== across);
  if (columns.length > 1) up ??= await mostTelling(across);
  across ??= columns.length > 1 ? await mostTelling(up) : columns[0];
  if (up === across) up = undefined;

  const axes = [across, up].filter((axis) => axis !== undefined);
  const given: Slice["given"] = [];
  let rows = met;
  for (const column of columns.filter((one) => !axes.includes(one))) {
    const wanted = asked.given?.get(column.name);
    const few = sampleOf(rows);
    // To hold a value that follows from the axes would blank most of the map.
    const isFree = wanted === ANY || explained(column, axes, few) === few.length;
    const { rows: held, ...picked } = narrow(column, rows, wanted, (values, counts) =>
      isFree ? undefined : values.reduce((a, b) => ((counts.get(b) as number) > (counts.get(a) as number) ? b : a)),
    );
    given.push({ name: column.name, ...picked });
    rows = held;
    await pause();
  }
  return { table, player, choice, columns, across, up, given, rows };
}
