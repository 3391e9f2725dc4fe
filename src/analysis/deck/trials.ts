// Shares a deck's trials among threads, and hands them on in run order.

import type { Plan } from "../../batch/run.ts";
import type { ClusterExecutor, Host } from "../../engine/batch.ts";
import { Instance } from "../../engine/instance.ts";
import { createYielder, unlessAborted } from "../../engine/interruption.ts";
import { createJob, type Job } from "../../engine/job.ts";
import { leastBusy } from "../../engine/pool.ts";
import type { Build } from "../../engine/recipe.ts";
import { LIGHT_STEPS } from "../../engine/scheduler.ts";
import { type TrialQuery, type Trials, tryAnswers } from "../../engine/trials.ts";

/** A card to try in the runs before `until`, and the forks that it is expected to add to each. */
export interface Quota {
  tally: number;
  until: number;
  forksPerRun: number;
}

interface Piece {
  query: TrialQuery;
  /** In runs and forks. */
  work: number;
}

const WORK_PER_PIECE = 128;
const PIECES_AHEAD = 3;

export function workOf(quotas: readonly Quota[]): number {
  const runs = quotas.reduce((most, { until }) => Math.max(most, until), 0);
  return Math.ceil(quotas.reduce((sum, { until, forksPerRun }) => sum + until * forksPerRun, runs));
}

function* piecesOf(quotas: readonly Quota[], row: number): Generator<Piece> {
  let [firstRun, cards] = [0, quotas];
  while (cards.length > 0) {
    const perRun = cards.reduce((sum, { forksPerRun }) => sum + forksPerRun, 1);
    const next = cards.reduce((least, { until }) => Math.min(least, until), Infinity);
    const runs = Math.min(next - firstRun, Math.ceil(WORK_PER_PIECE / perRun));
    yield { query: { firstRun, runs, cards: [...cards], row }, work: runs * perRun };
    firstRun += runs;
    cards = cards.filter(({ until }) => until > firstRun);
  }
}

/** This machine's threads, as one. */
function sharedLane({ pool }: Host, job: Job, threads: number): Omit<ClusterExecutor, "play"> {
  const executors = Array.from({ length: threads }, () => pool.executor(job));
  return {
    tryAnswers: (query) => leastBusy(executors).ask((service) => service.tryAnswers(query)),
    release() {
      for (const executor of executors) executor.release();
    },
  };
}

export async function* playTrials(
  host: Host,
  compiled: Build,
  quotas: readonly Quota[],
  { seed, jobs, signal }: Plan,
): AsyncGenerator<Trials & Pick<Piece, "work">> {
  const job = await createJob(compiled, seed);
  const pieces = piecesOf(quotas, compiled.row);
  const yieldIfDue = createYielder();
  if (
    !host.cluster &&
    host.mayUseThisThread &&
    (jobs ?? 1) === 1 &&
    workOf(quotas) * compiled.stepsPerRun <= LIGHT_STEPS
  ) {
    const instance = await Instance.create(job);
    for (const { query, work } of pieces) {
      await yieldIfDue();
      signal?.throwIfAborted();
      yield { ...tryAnswers(instance, query), work };
    }
    return;
  }

  const threads = Math.min(jobs ?? host.cores, Math.ceil(workOf(quotas) / WORK_PER_PIECE));
  const executor = host.cluster?.executor(job) ?? sharedLane(host, job, threads);
  const ahead: Promise<Trials & Pick<Piece, "work">>[] = [];
  try {
    for (const { query, work } of pieces) {
      const answer = executor.tryAnswers(query).then((trials) => ({ ...trials, work }));
      // A failure is reported when its turn comes.
      answer.catch(() => {});
      if (ahead.push(answer) > PIECES_AHEAD * threads)
        yield await unlessAborted(ahead.shift() as typeof answer, signal);
    }
    for (const answer of ahead) yield await unlessAborted(answer, signal);
  } finally {
    executor.release();
  }
}
