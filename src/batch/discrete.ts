// Tells flags and counts from amounts. On one seed, a billionth barely moves a game through an amount, but it
// breaks `side == 1` and adds a pass to `while left > 0`.
import { type Host, type PartOptions, playBatch } from "../engine/batch.ts";
import { columnOf } from "../engine/chunk.ts";
import type { Job } from "../engine/job.ts";
import { Builtin, Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";

/** A batch's results, by column and then by run. */
export type Columns = readonly Float64Array[];

/** Just short of the fraction at which a number rounds the other way. */
export const NEARLY_HALF = 0.499;
/** Results this close, as a share of their size, are the same but for the nudge itself. */
const TOLERANCE = 1e-5;
/** Less may be the nudge itself, as in `abs(a - 1)` at 1. */
const MIN_SPIKE = 1e-4;
/** After a jump, the rest of the way to half a unit moves a result by less than this share of the jump. */
const AFTER_JUMP = 0.75;
/** With this many runs changed, a shift of under `errors` standard errors is a sampler changing its algorithm. */
const REDRAWN = { runs: 30, errors: 4 };

/** Only a scenario's own rules give these a meaning. A model's schema says which of its keys are whole. */
export const isUserDefined = (path: string): boolean => /(^|\.)(params|vars)\.|^tables\./.test(path);

/** A billionth of the value, but neither lost in rounding nor near to a whole step. */
export const nudgeFor = (value: number): number => Math.min(1e-3, 1e-9 * Math.max(1, Math.abs(value)));

export async function playColumns(host: Host, job: Job, compiled: Compiled, options: PartOptions): Promise<Columns> {
  const columns = Array.from({ length: job.width }, () => new Float64Array(options.runs));
  for await (const chunk of playBatch(host, job, compiled, options))
    for (const [index, column] of columns.entries())
      column.set(columnOf(chunk, index), chunk.firstRun - (options.firstRun ?? 0));
  return columns;
}

const isSame = (a: number, b: number): boolean =>
  Object.is(a, b) || Math.abs(a - b) < TOLERANCE * Math.min(Math.abs(a), Math.abs(b)) || a === b;

/** True if some result differs, and by at least `least`. */
export const differ = (a: Columns, b: Columns, least = 0): boolean =>
  a.some((column, index) =>
    column.some((value, run) => !isSame(value, b[index][run]) && !(Math.abs(value - b[index][run]) < least)),
  );

export const addsErrors = (before: Columns, after: Columns): boolean =>
  after[Column.Ending].some((ending, run) => ending === Builtin.Error && before[Column.Ending][run] !== ending);

/** True if the game is the same just under a value and just over it, but not at it: some rule tests for equality. */
export const isSpike = (at: Columns, under: Columns, over: Columns): boolean =>
  !differ(under, over) && differ(at, over, MIN_SPIKE);

/** For each column that the nudge changes: whether it jumps, and then hardly moves on the way to `halfway`. */
export function jumps(whole: Columns, nudged: Columns, halfway: Columns): boolean[] {
  const runs = [...whole[Column.Ending].keys()].filter((run) => whole[Column.Ending][run] !== Builtin.Error);
  const effects = whole.map((column, index) => effectOf(runs, column, nudged[index], halfway[index]));
  const isFew = effects.every(({ changed }) => changed < REDRAWN.runs);
  return effects
    .filter(({ jump, rest }) => jump + rest > 0)
    .map(({ changed, jump, rest, isShifted }) => changed > 0 && rest < AFTER_JUMP * jump && (isFew || isShifted));
}

interface Effect {
  /** The runs that the nudge changed. */
  changed: number;
  /** Summed distances: from the whole number to the nudge, and from there to halfway. */
  jump: number;
  rest: number;
  /** True if the nudge moved the mean or the spread beyond chance. */
  isShifted: boolean;
}

function effectOf(all: readonly number[], whole: Float64Array, nudged: Float64Array, halfway: Float64Array): Effect {
  const runs = all.filter((run) => Number.isFinite(whole[run]));
  const mean = runs.reduce((sum, run) => sum + whole[run], 0) / runs.length;
  // A run that loses its value counts as moving by the column's usual size.
  const lost = Math.abs(mean) || 1;
  const at = (column: Float64Array, run: number): number =>
    Number.isFinite(column[run]) ? column[run] : whole[run] + lost;
  const distance = (a: Float64Array, b: Float64Array): number =>
    runs.reduce((sum, run) => sum + Math.abs(at(a, run) - at(b, run)), 0);
  const changed = runs.filter((run) => !isSame(whole[run], nudged[run]));
  const shifts = (score: (value: number) => number): boolean => {
    const differences = changed.map((run) => score(at(nudged, run)) - score(whole[run]));
    const total = differences.reduce((sum, one) => sum + one, 0);
    return total * total > REDRAWN.errors * REDRAWN.errors * differences.reduce((sum, one) => sum + one * one, 0);
  };
  return {
    changed: changed.length,
    jump: distance(whole, nudged),
    rest: distance(nudged, halfway),
    isShifted: shifts((value) => value) || shifts((value) => Math.abs(value - mean)),
  };
}
