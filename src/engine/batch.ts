// Cuts a batch into chunks, plays them, and hands them on in run order.
import type { Compiled } from "../rules/compile.ts";
import { type Chunk, LEAF_RUNS } from "./chunk.ts";
import type { Job } from "./job.ts";
import { createBreather, type Lane, laneInThisThread, type Pool, type Question } from "./pool.ts";

/** Where batches run. */
export interface Host {
  pool: Pool;
  cores: number;
  /** False in a page, whose own thread must stay free to draw. */
  mayUseThisThread: boolean;
}

export interface BatchOptions {
  runs: number;
  jobs?: number;
  signal?: AbortSignal;
}

/** For a batch that is one of many. */
export interface PartOptions extends BatchOptions {
  /** Where its runs start: a multiple of `LEAF_RUNS`. */
  firstRun?: number;
  /** The runs of all the parts together, which decide whether workers repay their start. */
  totalRuns?: number;
}

/** Roughly what one core does in the time that a worker takes to start. */
const LIGHT_STEPS = 500_000_000;
/** A page plays light batch after light batch, so a few warm workers repay their start. */
const LIGHT_WORKERS = 3;
const CHUNK_MILLISECONDS = 25;
/** A chunk is folded in one go, so a page takes smaller ones. */
const CHUNK_VALUES = { command: 1_000_000, page: 250_000 };

async function openLanes(
  host: Host,
  job: Job,
  { stepsPerRun }: Compiled,
  { runs, jobs, totalRuns = runs }: PartOptions,
): Promise<Lane[]> {
  const forLight = host.mayUseThisThread ? 1 : Math.min(host.cores, LIGHT_WORKERS);
  const wanted = Math.min(
    jobs ?? (totalRuns * stepsPerRun <= LIGHT_STEPS ? forLight : host.cores),
    Math.ceil(runs / LEAF_RUNS),
  );
  // A heavy chunk here could not be interrupted.
  const isLight = Math.min(runs, LEAF_RUNS) * stepsPerRun <= LIGHT_STEPS;
  if (wanted === 1 && isLight && host.mayUseThisThread) return [await laneInThisThread(job)];
  return Array.from({ length: wanted }, () => host.pool.lane(job));
}

/** No result depends on where chunks are cut, so their size follows the speed measured so far. */
export async function* playBatch(
  host: Host,
  job: Job,
  compiled: Compiled,
  options: PartOptions,
): AsyncGenerator<Chunk> {
  const { runs, signal, firstRun = 0 } = options;
  signal?.throwIfAborted();
  const lanes = await openLanes(host, job, compiled, options);
  const ahead: Promise<Chunk>[] = [];
  const mostAhead = lanes[0].lookahead * lanes.length;
  const mostRuns = CHUNK_VALUES[host.mayUseThisThread ? "command" : "page"] / job.width;
  const breathe = createBreather();
  let next = 0;
  let size = LEAF_RUNS;

  try {
    while (next < runs || ahead.length > 0) {
      while (next < runs && ahead.length < mostAhead) {
        const fairShare = (runs - next) / lanes.length;
        const count = Math.min(runs - next, LEAF_RUNS * Math.ceil(Math.min(size, fairShare, mostRuns) / LEAF_RUNS));
        const chunk = lanes.reduce((a, b) => (b.pending < a.pending ? b : a)).play(firstRun + next, count);
        // A failure is reported when its turn comes, or not at all if the batch has ended by then.
        chunk.catch(() => {});
        ahead.push(chunk);
        next += count;
      }
      const chunk = await unlessAborted(ahead.shift() as Promise<Chunk>, signal);
      size = chunk.runs * Math.min(8, CHUNK_MILLISECONDS / chunk.milliseconds);
      yield chunk;
      // Chunks that are already waiting would otherwise be handled in one long task.
      await breathe();
    }
  } finally {
    for (const lane of lanes) lane.release();
  }
}

/** Puts one question to a worker that holds this job. */
export async function askWorker<T>(host: Host, job: Job, question: Question<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const lane = host.pool.lane(job);
  try {
    return await unlessAborted(lane.ask(question), signal);
  } finally {
    lane.release();
  }
}

function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
