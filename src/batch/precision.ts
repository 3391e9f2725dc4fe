// A batch that stops as soon as its endings' rates are known well enough.
import { type Host, playBatch } from "../engine/batch.ts";
import { type Chunk, columnOf, LEAF_RUNS } from "../engine/chunk.ts";
import type { Job } from "../engine/job.ts";
import { Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { wilson } from "../stats/intervals.ts";
import type { Fold } from "./fold.ts";
import type { Plan } from "./run.ts";

export interface Precision {
  wanted: number;
  /** The furthest that either end of any ending's 95% interval lies from its rate. */
  reached: number;
  /** `runs` is the caller's cap, and `limit` the largest batch that there can be. */
  stoppedBy: "precision" | "runs" | "limit";
}

/** Neither end of Wilson's interval is ever further from the rate than this, divided by √n. */
const WIDEST_REACH = 0.98;

function reachOf(counts: readonly number[], runs: number): number {
  return counts.reduce((widest, count) => {
    const { low, high } = wilson(count, runs);
    return Math.max(widest, count / runs - low, high - count / runs);
  }, 0);
}

function runsToNarrow(reach: number, to: number): number {
  return (reach / to) * (reach / to);
}

const inLeaves = (runs: number): number => LEAF_RUNS * Math.ceil(runs / LEAF_RUNS);

export function mostRuns({ runs, precision }: Plan): number {
  return precision === undefined ? runs : Math.min(runs, inLeaves(runsToNarrow(WIDEST_REACH, precision)));
}

/** The size that the batch is heading for. */
export function expectedRuns(plan: Plan, { endingCounts, runs }: Fold): number {
  if (plan.precision === undefined) return plan.runs;
  const needed = runs * runsToNarrow(reachOf(endingCounts, runs), plan.precision);
  return Math.max(runs, Math.min(mostRuns(plan), inLeaves(needed)));
}

/** Undefined if none was asked for, or the batch has further to go. */
export function precisionOf({ precision: wanted, runs: cap }: Plan, fold: Fold): Precision | undefined {
  if (wanted === undefined) return undefined;
  const reached = reachOf(fold.endingCounts, fold.runs);
  if (reached <= wanted) return { wanted, reached, stoppedBy: "precision" };
  return fold.runs < cap ? undefined : { wanted, reached, stoppedBy: cap < LIMITS.runs ? "runs" : "limit" };
}

/** A warning, if the batch stopped before it was precise enough. */
export function shortOfPrecision(precision: Precision | undefined, runs: number): string[] {
  if (!precision || precision.stoppedBy === "precision") return [];
  const cause = precision.stoppedBy === "runs" ? "the cap" : "the limit";
  // Rounded up, so that a near miss does not read as the precision itself.
  const reached = +(precision.reached * 1.005).toPrecision(3);
  return [
    `precision not reached: ${cause} on runs stopped the batch at ${grouped(runs)}, with rates known to ±${reached} rather than ±${precision.wanted}`,
  ];
}

/** The plan's chunks in run order. A precision is tested after every leaf, wherever the chunks were cut. */
export async function* playPlan(host: Host, job: Job, compiled: Compiled, plan: Plan): AsyncGenerator<Chunk> {
  const chunks = playBatch(host, job, compiled, { ...plan, runs: mostRuns(plan) });
  if (plan.precision === undefined) return yield* chunks;

  const counts = compiled.endings.map(() => 0);
  for await (const chunk of chunks) {
    const endings = columnOf(chunk, Column.Ending);
    for (let played = 1; played <= chunk.runs; played++) {
      counts[endings[played - 1]]++;
      if (played % LEAF_RUNS !== 0 || reachOf(counts, chunk.firstRun + played) > plan.precision) continue;
      if (played === chunk.runs) return yield chunk;
      // A chunk holds its tallies and faults as totals, so the part of it that counts is played again.
      return yield* playBatch(host, job, compiled, { ...plan, firstRun: chunk.firstRun, runs: played });
    }
    yield chunk;
  }
}
