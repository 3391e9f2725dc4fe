// Cuts a batch into chunks, plays them, and hands them on in run order.
import type { Compiled } from "../rules/compile.ts";
import { type Chunk, LEAF_RUNS } from "./chunk.ts";
import { createYielder, unlessAborted } from "./interruption.ts";
import type { Job } from "./job.ts";
import { grainOf, Joiner } from "./pieces.ts";
import type { Executor, Pool, WorkerRequest } from "./pool.ts";
import { openScheduler } from "./scheduler.ts";
import { type SolveContext, withStrategies } from "./strategies.ts";
import type { TrialQuery, Trials } from "./trials.ts";

/** One executor leads to all of a cluster's threads. */
export interface ClusterExecutor extends Pick<Executor, "play" | "release"> {
  tryAnswers(query: TrialQuery): Promise<Trials>;
}

/** Other machines, which make a job again from its recipe. */
export interface Cluster {
  /** How many chunks they can play at once. It changes as they come and go. */
  readonly threads: number;
  executor(job: Job): ClusterExecutor;
}

/** Where batches run. */
export interface Host {
  pool: Pool;
  cores: number;
  /** False in a page, whose own thread must stay free to draw. */
  mayUseThisThread: boolean;
  /** If there is one, it plays every batch and trial, and the pool only serves other requests. */
  cluster?: Cluster;
}

export interface BatchOptions extends Pick<SolveContext, "onSolving"> {
  runs: number;
  jobs?: number;
  signal?: AbortSignal;
  /** For a caller that is done with each chunk when it asks for the next. It spares a copy, and collecting that. */
  mayLendColumns?: boolean;
}

/** For a batch that is one of many. */
export interface PartOptions extends BatchOptions {
  /** Where its runs start: a multiple of `LEAF_RUNS`. */
  firstRun?: number;
  /** The runs of all the parts together, which decide whether workers repay their start. */
  totalRuns?: number;
  /** Hears how many runs have been played of a leaf that is not yet whole. */
  onPiece?(runs: number): void;
}

/** The most that may be waiting to be folded, however many threads there are. */
const AHEAD_VALUES = 4_000_000;
/** A chunk is folded in one go, and its memory comes back only at the next collection. */
const CHUNK_VALUES = 125_000;

export async function* playBatch(
  host: Host,
  job: Job,
  compiled: Compiled,
  options: PartOptions,
): AsyncGenerator<Chunk> {
  const { runs, signal, onSolving, firstRun = 0 } = options;
  signal?.throwIfAborted();
  const scheduler = await openScheduler(
    host,
    await withStrategies(job, { host, signal, onSolving }),
    compiled,
    options,
  );
  const ahead: Promise<Chunk>[] = [];
  const yieldIfDue = createYielder();
  const grain = grainOf(compiled);
  const joiner = new Joiner(compiled, firstRun + runs);
  let next = 0;

  try {
    while (next < runs || ahead.length > 0) {
      while (next < runs && ahead.length < scheduler.maxAhead()) {
        const maxValues = Math.min(CHUNK_VALUES, AHEAD_VALUES / scheduler.maxAhead());
        const size = Math.min(scheduler.nextRuns(runs - next), maxValues / job.width);
        const room = LEAF_RUNS - (next % LEAF_RUNS);
        const isPiece = room < LEAF_RUNS || size < LEAF_RUNS;
        const cut = isPiece ? Math.min(room, grain * Math.ceil(size / grain)) : LEAF_RUNS * Math.ceil(size / LEAF_RUNS);
        const count = Math.min(runs - next, cut);
        const chunk = scheduler.play(firstRun + next, count);
        // A failure is reported when its turn comes, or not at all if the batch has ended by then.
        chunk.catch(() => {});
        ahead.push(chunk);
        next += count;
      }
      const chunk = await unlessAborted(ahead.shift() as Promise<Chunk>, signal);
      await scheduler.measure(chunk);
      const whole = joiner.add(chunk);
      if (whole) yield whole;
      else options.onPiece?.(joiner.runs);
      // Chunks that are already waiting would otherwise be handled in one long task.
      await yieldIfDue();
    }
  } finally {
    scheduler.release();
  }
}

/** Sends one request to a worker that holds this job. */
export async function askWorker<T>(host: Host, job: Job, request: WorkerRequest<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const executor = host.pool.executor(await withStrategies(job, { host, signal }));
  try {
    return await unlessAborted(executor.ask(request), signal);
  } finally {
    executor.release();
  }
}
