// Cuts a batch into chunks, plays them, and hands them on in run order.
import type { Compiled } from "../rules/compile.ts";
import { type Chunk, LEAF_RUNS } from "./chunk.ts";
import type { Job } from "./job.ts";
import type { TrialQuery, Trials } from "./play/trials.ts";
import { createBreather, type Lane, laneInThisThread, type Pool, type Question } from "./pool.ts";

/** One lane leads to all of a cluster's threads. */
export interface ClusterLane extends Pick<Lane, "play" | "release"> {
  tryAnswers(query: TrialQuery): Promise<Trials>;
}

/** Other machines, which make a job again from its recipe. */
export interface Cluster {
  /** How many chunks they can play at once. It changes as they come and go. */
  readonly threads: number;
  lane(job: Job): ClusterLane;
}

/** Where batches run. */
export interface Host {
  pool: Pool;
  cores: number;
  /** False in a page, whose own thread must stay free to draw. */
  mayUseThisThread: boolean;
  /** If there is one, it plays every batch and trial, and the pool only answers questions. */
  cluster?: Cluster;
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
export const LIGHT_STEPS = 500_000_000;
/** A page plays light batch after light batch, so a few warm workers repay their start. */
const LIGHT_WORKERS = 3;
const CHUNK_MILLISECONDS = 25;
/** Long enough to repay a round trip, and short enough to lose with a worker. */
const CLUSTER_MILLISECONDS = 250;
/** Chunks come back out of order, so each thread has this many asked for. */
const CLUSTER_LOOKAHEAD = 3;
/** The most that may be waiting to be folded, however many threads there are. */
const AHEAD_VALUES = 4_000_000;
/** A chunk is folded in one go, and its memory comes back only at the next collection. */
const CHUNK_VALUES = 125_000;

/** Where one batch's chunks go, and how they should be cut. */
interface Route extends Pick<Lane, "play" | "release"> {
  /** How many chunks to have asked for at once. */
  mostAhead(): number;
  /** How many of the runs that are left to put in the next. */
  nextRuns(left: number): number;
  /** No result depends on where chunks are cut, so their size follows the speed measured so far. */
  measure(chunk: Chunk): void;
}

/** The runs that would take this long. A few quick runs are a poor guide, so it grows by steps. */
function runsIn(milliseconds: number, chunk: Chunk): number {
  return chunk.runs * Math.min(8, milliseconds / chunk.milliseconds);
}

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

async function localRoute(host: Host, job: Job, compiled: Compiled, options: PartOptions): Promise<Route> {
  const lanes = await openLanes(host, job, compiled, options);
  let size = LEAF_RUNS;
  return {
    mostAhead: () => lanes[0].lookahead * lanes.length,
    nextRuns: (left) => Math.min(size, left / lanes.length),
    measure(chunk) {
      size = runsIn(CHUNK_MILLISECONDS, chunk);
    },
    play: (firstRun, runs) => lanes.reduce((a, b) => (b.pending < a.pending ? b : a)).play(firstRun, runs),
    release() {
      for (const lane of lanes) lane.release();
    },
  };
}

/** A study's batches share their formulas, so only the first has to feel its way to a size. */
const clusterSizes = new WeakMap<WebAssembly.Module, number>();

function clusterRoute(cluster: Cluster, job: Job, { jobs = Infinity }: PartOptions): Route {
  const threads = (): number => Math.max(1, Math.min(jobs, cluster.threads));
  return {
    ...cluster.lane(job),
    mostAhead: () => CLUSTER_LOOKAHEAD * threads(),
    nextRuns(left) {
      const size = clusterSizes.get(job.formulas) ?? LEAF_RUNS;
      const share = Math.max(left / threads(), (size * CHUNK_MILLISECONDS) / CLUSTER_MILLISECONDS);
      return Math.min(size, share);
    },
    measure: (chunk) => clusterSizes.set(job.formulas, runsIn(CLUSTER_MILLISECONDS, chunk)),
  };
}

export async function* playBatch(
  host: Host,
  job: Job,
  compiled: Compiled,
  options: PartOptions,
): AsyncGenerator<Chunk> {
  const { runs, signal, firstRun = 0 } = options;
  signal?.throwIfAborted();
  const route = host.cluster
    ? clusterRoute(host.cluster, job, options)
    : await localRoute(host, job, compiled, options);
  const ahead: Promise<Chunk>[] = [];
  const breathe = createBreather();
  let next = 0;

  try {
    while (next < runs || ahead.length > 0) {
      while (next < runs && ahead.length < route.mostAhead()) {
        const mostValues = Math.min(CHUNK_VALUES, AHEAD_VALUES / route.mostAhead());
        const size = Math.min(route.nextRuns(runs - next), mostValues / job.width);
        const count = Math.min(runs - next, LEAF_RUNS * Math.ceil(size / LEAF_RUNS));
        const chunk = route.play(firstRun + next, count);
        // A failure is reported when its turn comes, or not at all if the batch has ended by then.
        chunk.catch(() => {});
        ahead.push(chunk);
        next += count;
      }
      const chunk = await unlessAborted(ahead.shift() as Promise<Chunk>, signal);
      route.measure(chunk);
      yield chunk;
      // Chunks that are already waiting would otherwise be handled in one long task.
      await breathe();
    }
  } finally {
    route.release();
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

export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
