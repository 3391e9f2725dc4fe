// Plays given states to their ends many times, on fresh luck that they share.
import { type Host, playBatch } from "../engine/batch.ts";
import type { Block } from "../engine/block.ts";
import { addFault, type Chunk, columnOf } from "../engine/chunk.ts";
import type { Job } from "../engine/job.ts";
import { withStarts } from "../engine/variants.ts";
import { Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Interval, pairedRateInterval } from "../stats/intervals.ts";
import { type Chance, chanceOf } from "./chance.ts";
import type { Plan } from "./run.ts";

/** Every continuation's ending is kept, so that any two states can be compared pair by pair. */

/** What became of one state. Item i of every state's arrays had the same luck. */
export interface Outcomes {
  endings: Uint32Array;
  /** Empty unless a metric was asked for. NaN is a missing value. */
  values: Float64Array;
}

export interface ContinuationPlan extends Omit<Plan, "seed"> {
  metric?: string;
  /** Gathers the causes of the continuations that end in `error`. */
  faults?: Chunk["faults"];
}

/** `plan.runs` is the number for each block. */
export async function continueFrom(
  host: Host,
  compiled: Compiled,
  job: Job,
  blocks: readonly Block[],
  { runs: each, signal, jobs, onProgress, metric, faults = [] }: ContinuationPlan,
): Promise<Outcomes[]> {
  if (!Number.isInteger(each) || each < 1 || each > LIMITS.forks)
    throw new InputError({ message: `the continuations must number from 1 to ${grouped(LIMITS.forks)}` });
  const { metrics } = compiled.columns;
  if (metric !== undefined && !metrics.includes(metric))
    throw new InputError({ key: "metric", message: unknown("metric", metric, metrics) });

  const outcomes = blocks.map(() => ({
    endings: new Uint32Array(each),
    values: new Float64Array(metric === undefined ? 0 : each),
  }));
  const runs = each * blocks.length;
  if (runs === 0) return outcomes;
  for await (const chunk of playBatch(host, withStarts(job, blocks), compiled, { runs, signal, jobs })) {
    for (const fault of chunk.faults) addFault(faults, fault, fault.count);
    const endings = columnOf(chunk, Column.Ending);
    const values = metric === undefined ? undefined : columnOf(chunk, Column.FirstMetric + metrics.indexOf(metric));
    for (let row = 0; row < chunk.runs; row++) {
      const run = chunk.firstRun + row;
      const [outcome, round] = [outcomes[run % blocks.length], Math.floor(run / blocks.length)];
      outcome.endings[round] = endings[row];
      if (values) outcome.values[round] = values[row];
    }
    onProgress?.({ done: chunk.firstRun + chunk.runs, runs });
  }
  return outcomes;
}

/** Every ending, also those that never came. */
export function chancesOf({ endings: ids }: Compiled, { endings }: Pick<Outcomes, "endings">): Record<string, Chance> {
  const counts = ids.map(() => 0);
  for (const ending of endings) counts[ending]++;
  return Object.fromEntries(counts.map((count, index) => [ids[index], chanceOf(count, endings.length)]));
}

/** How an ending's chance differs between two states: B's less A's, with its 95% interval. */
export interface Shift extends Interval {
  a: number;
  b: number;
  difference: number;
}

export function shiftOf(a: Outcomes["endings"], b: Outcomes["endings"], ending: number): Shift {
  const counts = [0, 0, 0, 0];
  for (let round = 0; round < a.length; round++)
    counts[Number(a[round] === ending) + 2 * Number(b[round] === ending)]++;
  const [neither, secondOnly, firstOnly, both] = counts;
  return {
    a: (both + secondOnly) / a.length,
    b: (both + firstOnly) / a.length,
    difference: (firstOnly - secondOnly) / a.length,
    ...pairedRateInterval({ both, firstOnly, secondOnly, neither }),
  };
}
