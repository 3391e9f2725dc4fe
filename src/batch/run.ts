import type { BatchOptions, Host } from "../engine/batch.ts";
import type { Chunk } from "../engine/chunk.ts";
import { createJob } from "../engine/job.ts";
import type { Loaded } from "../engine/load.ts";
import type { SolverProgress } from "../engine/strategies.ts";
import { Fold } from "./fold.ts";
import { type Aim, expectedRuns, mostRuns, playPlan, precisionOf } from "./precision.ts";
import { type Result, resultOf } from "./result.ts";

/** Roughly what searching will take. */
export interface Cost {
  rollouts: number;
  seconds: number;
}

export interface Progress {
  done: number;
  runs: number;
  /** While the exact solver works, for `solve` or for a perfect player. */
  solving?: SolverProgress;
  /** Given before the runs begin, if a player searches. */
  estimate?: Cost;
}

export interface Plan extends BatchOptions {
  seed: string;
  /** Stops the batch once every ending's rate is known to within this much. `runs` is then a cap. */
  precision?: number;
  /** Has that precision asked of one mean instead. The batch must be of the scenario that its outputs have. */
  aim?: Aim;
  onProgress?(progress: Progress): void;
}

/** The seed as the text that keys the streams. It is the scenario's own unless one is given. */
export function seedOf({ document }: Loaded, given?: number | string): string {
  return `${given ?? document.run.seed}`.normalize();
}

/** `onChunk` sees every chunk in run order, and the batch waits for it. It must keep no columns. */
export async function runBatch(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  onChunk?: (chunk: Chunk) => Promise<void>,
): Promise<Result> {
  const job = await createJob(loaded.compiled, plan.seed);
  const fold = new Fold(loaded.compiled, mostRuns(plan));
  for await (const chunk of playPlan(host, job, loaded.compiled, { ...plan, mayLendColumns: true }, fold)) {
    fold.add(chunk);
    await onChunk?.(chunk);
    plan.onProgress?.({ done: fold.runs, runs: expectedRuns(plan, fold) });
  }
  return resultOf(loaded, plan.seed, job, fold, precisionOf(plan, fold));
}
