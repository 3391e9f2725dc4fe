// Has a job's game solved, in a worker where this thread must stay free, and keeps the strategy for its runs to follow.
import { InputError } from "../scenario/problem.ts";
import type { Host } from "./batch.ts";
import { unlessAborted } from "./interruption.ts";
import type { Job } from "./job.ts";
import type { SolverProgress } from "./solver/solver.ts";
import type { Strategy } from "./solver/strategy.ts";
import type { Solved, SolveQuery } from "./solving.ts";

export type { SolverProgress };

export interface SolveContext {
  host?: Host;
  signal?: AbortSignal;
  onSolving?(progress: SolverProgress): void;
}

const POLL_MILLISECONDS = 100;

export async function solveOn(job: Job, query: SolveQuery, { host, signal, onSolving }: SolveContext): Promise<Solved> {
  signal?.throwIfAborted();
  const unsolved = { ...job, strategies: undefined };
  if (!host || host.mayUseThisThread)
    return (await import("./solving.ts")).solveJob(unsolved, query, signal, onSolving);

  const executor = host.pool.executor(unsolved);
  const poll = setInterval(async () => {
    // If the worker has failed, the solve itself says so.
    const progress = await executor.ask((service) => service.solverProgress()).catch(() => undefined);
    if (progress && isSolving) onSolving?.(progress);
  }, POLL_MILLISECONDS);
  let isSolving = true;
  try {
    const answer = await unlessAborted(
      executor.ask<Solved | Pick<InputError, "problems">>((service) => service.solve(query)),
      signal,
    );
    if ("problems" in answer) throw new InputError(answer.problems);
    return answer;
  } finally {
    isSolving = false;
    clearInterval(poll);
    executor.release();
  }
}

interface Kept {
  strategy: Promise<Strategy>;
  listeners: Set<SolveContext["onSolving"]>;
}

/** A strategy depends on the scenario's numbers, which lie in the first two segments, and never on the seed. */
const kept = new WeakMap<object, WeakMap<object, Kept[]>>();

/** The perfect players' strategy, then the one that weighs every player's options. */
function keptFor({ placement }: Job): Kept[] {
  const [template, constants] = placement.segments;
  const byConstants = kept.get(template) ?? new WeakMap<object, Kept[]>();
  const both = byConstants.get(constants) ?? [];
  kept.set(template, byConstants.set(constants, both));
  return both;
}

export function keepStrategy(job: Job, strategy: Strategy): void {
  keptFor(job)[0] = { strategy: Promise.resolve(strategy), listeners: new Set() };
}

async function strategyOf(job: Job, weighsAll: boolean, context: SolveContext): Promise<Strategy> {
  const [both, place] = [keptFor(job), Number(weighsAll)];
  const { signal, onSolving } = context;
  const isMine = !both[place];
  if (isMine) {
    const listeners: Kept["listeners"] = new Set();
    const tellAll = (progress: SolverProgress): void => {
      for (const listener of listeners) listener?.(progress);
    };
    const solved = solveOn(job, { weighsAll, withStrategy: true }, { ...context, onSolving: tellAll });
    both[place] = { strategy: solved.then(({ strategy }) => strategy as Strategy), listeners };
    // Only a refusal would come again.
    both[place].strategy.catch((error) => error instanceof InputError || delete both[place]);
  }
  const { strategy, listeners } = both[place];
  listeners.add(onSolving);
  try {
    return await unlessAborted(strategy, signal);
  } catch (error) {
    if (isMine || signal?.aborted || error instanceof InputError) throw error;
    // Whoever began it has cancelled it.
    return strategyOf(job, weighsAll, context);
  } finally {
    listeners.delete(onSolving);
  }
}

export const playsPerfectly = ({ solver }: Pick<Job, "solver">): boolean =>
  solver?.players.some(({ policy }) => policy === "perfect") ?? false;

/** A job with perfect players needs this before it is played. Its traced build can follow the same strategies. */
export async function withStrategies(job: Job, context: SolveContext = {}): Promise<Job> {
  if (job.strategies || !playsPerfectly(job)) return job;
  return { ...job, strategies: [await strategyOf(job, false, context)] };
}

/** Adds one that weighs the scripted players' options too, and so holds the states that no script leads to. */
export async function withAllWeighed(given: Job, context: SolveContext): Promise<Job> {
  const job = await withStrategies(given, context);
  if (!job.strategies || !job.solver?.players.some(({ policy }) => policy === "best" || policy === "random"))
    return job;
  return { ...job, strategies: [...job.strategies, await strategyOf(job, true, context)] };
}
