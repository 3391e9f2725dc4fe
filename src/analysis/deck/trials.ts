// Shares a deck's trials among threads, and hands them on in run order.

import type { Plan } from "../../batch/run.ts";
import { sumOf } from "../../common/numbers.ts";
import type { ClusterExecutor, Host } from "../../engine/batch.ts";
import { Instance } from "../../engine/instance.ts";
import { createYielder, unlessAborted } from "../../engine/interruption.ts";
import { createJob, type Job } from "../../engine/job.ts";
import { leastBusy } from "../../engine/pool.ts";
import type { Build } from "../../engine/recipe.ts";
import { LIGHT_STEPS } from "../../engine/scheduler.ts";
import { withStrategies } from "../../engine/strategies.ts";
import { type TrialQuery, type Trials, tryAnswers } from "../../engine/trials.ts";

/** A card to try in the runs from `from` to before `until`, and the forks that it is expected to add to each. */
export interface Quota {
  tally: number;
  from: number;
  until: number;
  forksPerRun: number;
}

interface Piece {
  query: Pick<TrialQuery, "firstRun" | "runs" | "cards">;
  /** In runs and forks. */
  work: number;
}

const WORK_PER_PIECE = 128;
const PIECES_AHEAD = 3;

export function workOf(quotas: readonly Quota[]): number {
  return Math.ceil(sumOf([...piecesOf(quotas)], ({ work }) => work));
}

function* piecesOf(quotas: readonly Quota[]): Generator<Piece> {
  const edges = [...new Set(quotas.flatMap(({ from, until }) => [from, until]))].sort((a, b) => a - b);
  for (const [index, end] of edges.slice(1).entries()) {
    const cards = quotas.filter(({ from, until }) => from <= edges[index] && until >= end);
    const perRun = 1 + sumOf(cards, ({ forksPerRun }) => forksPerRun);
    const most = Math.ceil(WORK_PER_PIECE / perRun);
    for (let firstRun = edges[index]; cards.length > 0 && firstRun < end; firstRun += most) {
      const runs = Math.min(end - firstRun, most);
      yield { query: { firstRun, runs, cards }, work: runs * perRun };
    }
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
  hasOwnRuns: boolean,
  { seed, jobs, signal, onSolving }: Plan,
): AsyncGenerator<Trials & Pick<Piece, "work">> {
  const job = await withStrategies(await createJob(compiled, seed), { host, signal, onSolving });
  const pieces = piecesOf(quotas);
  const common = { row: compiled.row, hasOwnRuns };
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
      yield { ...tryAnswers(instance, { ...query, ...common }), work };
    }
    return;
  }

  const threads = Math.min(jobs ?? host.cores, Math.ceil(workOf(quotas) / WORK_PER_PIECE));
  const executor = host.cluster?.executor(job) ?? sharedLane(host, job, threads);
  const ahead: Promise<Trials & Pick<Piece, "work">>[] = [];
  try {
    for (const { query, work } of pieces) {
      const answer = executor.tryAnswers({ ...query, ...common }).then((trials) => ({ ...trials, work }));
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
