// A batch that stops as soon as its endings' rates, or one metric's mean, are known well enough.

import { sumOf } from "../common/numbers.ts";
import { type Host, playBatch } from "../engine/batch.ts";
import { type Chunk, columnOf, LEAF_RUNS } from "../engine/chunk.ts";
import type { Job } from "../engine/job.ts";
import { Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { printable } from "../scenario/problem.ts";
import { Moments } from "../stats/moments.ts";
import { judgeMean, judgeRates, type Standing, WIDEST_REACH } from "../stats/stopping.ts";
import { announceCost } from "./cost.ts";
import type { Fold } from "./fold.ts";
import type { Outputs } from "./outputs.ts";
import type { RareChances } from "./rare-chances.ts";
import type { Plan } from "./run.ts";

/** The mean that a precision is asked of, in place of the endings' rates. */
export interface Aim {
  /** Has the metric as its one output. */
  outputs: Outputs;
  metric: string;
  /** The precision is a share of the mean. */
  relative: boolean;
  chances: RareChances;
}

export interface Precision {
  wanted: number;
  /** The furthest that either end of a 95% interval lies from its figure, in the terms of `wanted`. Null if one is open. */
  reached: number | null;
  /** `runs` is the caller's cap, and `limit` the largest batch that there can be, or one that would plainly pass it. */
  stoppedBy: "precision" | "runs" | "limit";
  /** These are only for a metric. `n` is the number of runs that have it. */
  metric?: string;
  relative?: boolean;
  n?: number;
}

const inLeaves = (runs: number): number => LEAF_RUNS * Math.ceil(runs / LEAF_RUNS);

export function mostRuns({ runs, precision, aim }: Plan): number {
  if (precision === undefined || aim) return runs;
  return Math.min(runs, inLeaves((WIDEST_REACH / precision) * (WIDEST_REACH / precision)));
}

/** What the rule looks at in the runs so far. `moments` and `ticks`, their total, count only with an aim. */
interface Seen {
  runs: number;
  counts: number[];
  moments: Moments;
  ticks: number;
}

function standingOf({ aim }: Plan, wanted: number, { runs, counts, moments, ticks }: Seen): Standing {
  if (!aim) return judgeRates(counts, runs, wanted);
  const { outputs, metric, relative, chances } = aim;
  const nature = outputs.endingOf(metric) !== undefined ? "rate" : outputs.isRandom(metric) ? "random" : "exact";
  const rarest = Math.min(chances.inRun, chances.inTick * Math.max(1, ticks / runs));
  return judgeMean(moments, { runs, wanted, relative, nature, rarest, mostRuns: LIMITS.runs });
}

const momentsIn = ({ samples }: Fold, aim?: Aim): Moments => samples[aim?.outputs.columns.get(aim.metric) ?? 0].moments;

function standingIn(plan: Plan, wanted: number, fold: Fold): Standing {
  const ticks = sumOf(fold.ticksByEnding, ({ moments }) => moments.sum);
  return standingOf(plan, wanted, {
    runs: fold.runs,
    counts: fold.endingCounts,
    moments: momentsIn(fold, plan.aim),
    ticks,
  });
}

/** The size that the batch is heading for. */
export function expectedRuns(plan: Plan, fold: Fold): number {
  if (plan.precision === undefined) return plan.runs;
  const { verdict, needed } = standingIn(plan, plan.precision, fold);
  return verdict === "short" ? Math.min(mostRuns(plan), inLeaves(Math.max(fold.runs + 1, needed))) : fold.runs;
}

/** Undefined if none was asked for, or the batch has further to go. */
export function precisionOf(plan: Plan, fold: Fold): Precision | undefined {
  const { precision: wanted, runs: cap, aim } = plan;
  if (wanted === undefined) return undefined;
  const { verdict, reach } = standingIn(plan, wanted, fold);
  if (verdict === "short" && fold.runs < cap) return undefined;
  return {
    wanted,
    reached: Number.isFinite(reach) ? reach : null,
    stoppedBy: verdict === "met" ? "precision" : verdict === "short" && cap < LIMITS.runs ? "runs" : "limit",
    ...(aim && { metric: aim.metric, relative: aim.relative, n: momentsIn(fold, aim).n }),
  };
}

function spelt({ relative }: Precision, size: number): string {
  return relative ? `±${+(100 * size).toPrecision(12)}%` : `±${size}`;
}

/** What is known, once the precision is reached. */
export function knownOf(precision: Precision, runs: number): string {
  const { metric, wanted, n = runs } = precision;
  const subject = metric === undefined ? "every ending's rate" : `the mean of ${printable(metric)}`;
  return `${subject} is known to ${spelt(precision, wanted)}${n < runs ? `, over the ${grouped(n)} runs that have it` : ""}`;
}

/** How far the batch got, if it did not reach the precision. */
export function shortfallOf(precision: Precision): string {
  const { metric, wanted, reached, relative, n } = precision;
  const subject = metric === undefined ? "rates" : `the mean of ${printable(metric)}`;
  if (n === 0) return `no run that has ${printable(metric ?? "")}`;
  if (reached === null)
    return `${subject} ${relative ? "too near 0, or " : ""}not yet bounded: a few runs carry it, or luck has not moved it`;
  if (reached <= wanted)
    return `${subject} at ${spelt(precision, +reached.toPrecision(3))}, but too few runs to trust that against a long tail`;
  // Rounded up, so that a near miss does not read as the precision itself.
  const widest = spelt(precision, +(reached * 1.005).toPrecision(3));
  return `${subject} known to ${widest} rather than ${spelt(precision, wanted)}`;
}

export function isOutOfReach({ stoppedBy }: Precision, runs: number): boolean {
  return stoppedBy === "limit" && runs < LIMITS.runs;
}

/** A warning, if the batch stopped before it was precise enough. */
export function shortOfPrecision(precision: Precision | undefined, runs: number): string[] {
  if (!precision || precision.stoppedBy === "precision") return [];
  const limit = `the ${precision.stoppedBy === "runs" ? "cap" : "limit"} on runs stopped the batch`;
  const cause = isOutOfReach(precision, runs) ? "it is out of reach, so the batch stopped" : limit;
  return [`precision not reached: ${cause} at ${grouped(runs)}, with ${shortfallOf(precision)}`];
}

/** The plan's chunks in run order. A precision is tested after every leaf, wherever the chunks were cut. */
export async function* playPlan(
  host: Host,
  job: Job,
  compiled: Compiled,
  plan: Plan,
  fold: Fold,
): AsyncGenerator<Chunk> {
  // Nothing yet says how many runs a mean will need.
  if (!plan.aim || plan.runs < LIMITS.runs) await announceCost(host, job, compiled, plan, mostRuns(plan));
  const onPiece = (runs: number): void => {
    const done = fold.runs + runs;
    plan.onProgress?.({ done, runs: Math.max(done, fold.runs > 0 ? expectedRuns(plan, fold) : mostRuns(plan)) });
  };
  const chunks = playBatch(host, job, compiled, { ...plan, runs: mostRuns(plan), onPiece });
  const { precision, aim } = plan;
  if (precision === undefined) return yield* chunks;

  const seen: Seen = { runs: 0, counts: compiled.endings.map(() => 0), moments: new Moments(), ticks: 0 };
  for await (const chunk of chunks) {
    aim?.outputs.inspect(chunk);
    const [endings, ticks] = [columnOf(chunk, Column.Ending), columnOf(chunk, Column.Ticks)];
    const values = aim?.outputs.valuesOf(chunk, aim.metric);
    let played = 0;
    let isOver = false;
    for (; !isOver && played + LEAF_RUNS <= chunk.runs; played += LEAF_RUNS) {
      if (values) seen.moments.addAll(values.subarray(played, played + LEAF_RUNS));
      for (let row = played; row < played + LEAF_RUNS; row++) {
        seen.counts[endings[row]]++;
        seen.ticks += ticks[row] || 0;
      }
      seen.runs += LEAF_RUNS;
      isOver = standingOf(plan, precision, seen).verdict !== "short";
    }
    if (!isOver || played === chunk.runs) yield chunk;
    else {
      // A chunk holds its tallies and faults as totals, so the part of it that counts is played again.
      for await (const part of playBatch(host, job, compiled, { ...plan, firstRun: chunk.firstRun, runs: played })) {
        aim?.outputs.inspect(part);
        yield part;
      }
    }
    if (isOver) return;
  }
}
