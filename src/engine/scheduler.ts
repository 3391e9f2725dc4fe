// Where a batch's chunks are played, and how large they are: in this thread, in workers, or on a cluster.
import type { Compiled } from "../rules/compile.ts";
import type { Cluster, Host, PartOptions } from "./batch.ts";
import { type Chunk, LEAF_RUNS } from "./chunk.ts";
import type { Job } from "./job.ts";
import { grainOf, searches } from "./pieces.ts";
import { type Executor, executorInThisThread, leastBusy } from "./pool.ts";
import type { SpecialisedModule } from "./runner.ts";
import { Specialiser } from "./specialiser.ts";

/** Roughly what one core does in the time that a worker takes to start. */
export const LIGHT_STEPS = 500_000_000;
/** A page plays light batch after light batch, so a few warm workers repay their start. */
const LIGHT_WORKERS = 3;
/** Each thread takes memory, so from this size on their number must not depend on the batch's. */
const LARGE_RUNS = 1_000_000;
const FIRST_RUNS = 1024;
const CHUNK_MILLISECONDS = 25;
/** Long enough to repay a round trip, and short enough to lose with a worker. */
const CLUSTER_MILLISECONDS = 250;
/** Chunks come back out of order, so each thread has this many asked for. */
const CLUSTER_LOOKAHEAD = 3;

/** Where one batch's chunks go, and how they should be cut. */
interface Scheduler extends Pick<Executor, "play" | "release"> {
  /** How many chunks to have asked for at once. */
  maxAhead(): number;
  /** How many of the runs that are left to put in the next. */
  nextRuns(left: number): number;
  /** No result depends on where chunks are cut, so their size follows the speed measured so far. */
  measure(chunk: Chunk): unknown;
}

/** The runs that would take this long. A few quick runs are a poor guide, so it grows by steps. */
function runsIn(milliseconds: number, chunk: Chunk): number {
  return chunk.runs * Math.min(8, milliseconds / chunk.milliseconds);
}

function isSmall({ stepsPerRun }: Compiled, runs: number): boolean {
  return runs < LARGE_RUNS && runs * stepsPerRun <= LIGHT_STEPS;
}

function openExecutors(
  host: Host,
  job: Job,
  compiled: Compiled,
  { runs, jobs, totalRuns = runs, mayLendColumns }: PartOptions,
): Executor[] {
  const { stepsPerRun } = compiled;
  const forLight = host.mayUseThisThread ? 1 : Math.min(host.cores, LIGHT_WORKERS);
  const usual = isSmall(compiled, totalRuns) ? forLight : host.cores;
  const wanted = Math.min(jobs ?? usual, Math.ceil(runs / grainOf(compiled)));
  // A heavy chunk here could not be interrupted.
  const isLight = Math.min(runs, LEAF_RUNS) * stepsPerRun <= LIGHT_STEPS;
  // The pieces of a search wait for the rest of their leaf.
  const lendsColumns = mayLendColumns && !searches(compiled);
  if (wanted === 1 && isLight && host.mayUseThisThread) return [executorInThisThread(job, lendsColumns)];
  return Array.from({ length: wanted }, () => host.pool.executor(job));
}

async function localScheduler(host: Host, job: Job, compiled: Compiled, options: PartOptions): Promise<Scheduler> {
  const specialiser = await Specialiser.open(job, compiled, options.runs);
  const executors = openExecutors(host, job, compiled, options);
  let given: SpecialisedModule | undefined;
  let ready: Promise<unknown> | undefined;
  const maxAhead = executors[0].lookahead * executors.length;
  // A page's small batch is over before its speed is known, so its first runs are dealt out at once.
  const isDealt = !host.mayUseThisThread && isSmall(compiled, options.runs);
  let size = Math.max(grainOf(compiled), isDealt ? Math.min(options.runs, FIRST_RUNS) / maxAhead : 0);
  return {
    maxAhead: () => maxAhead,
    nextRuns: (left) => Math.min(size, left / executors.length),
    measure(chunk) {
      size = runsIn(CHUNK_MILLISECONDS, chunk);
      return specialiser?.measure(chunk);
    },
    async play(firstRun, runs) {
      const module = specialiser?.module;
      if (module && module !== given) ready = Promise.all(executors.map((executor) => executor.specialise(module)));
      given = module;
      if (ready) await ready;
      return leastBusy(executors).play(firstRun, runs);
    },
    release() {
      for (const executor of executors) executor.release();
    },
  };
}

/** A study's batches share their formulas, so only the first has to find a good size. */
const clusterSizes = new WeakMap<WebAssembly.Module, number>();

function clusterScheduler(cluster: Cluster, job: Job, compiled: Compiled, { jobs = Infinity }: PartOptions): Scheduler {
  const threads = (): number => Math.max(1, Math.min(jobs, cluster.threads));
  return {
    ...cluster.executor(job),
    maxAhead: () => CLUSTER_LOOKAHEAD * threads(),
    nextRuns(left) {
      const size = clusterSizes.get(job.formulas) ?? grainOf(compiled);
      const share = Math.max(left / threads(), (size * CHUNK_MILLISECONDS) / CLUSTER_MILLISECONDS);
      return Math.min(size, share);
    },
    measure: (chunk) => clusterSizes.set(job.formulas, runsIn(CLUSTER_MILLISECONDS, chunk)),
  };
}

export async function openScheduler(
  host: Host,
  job: Job,
  compiled: Compiled,
  options: PartOptions,
): Promise<Scheduler> {
  return host.cluster
    ? clusterScheduler(host.cluster, job, compiled, options)
    : localScheduler(host, job, compiled, options);
}
