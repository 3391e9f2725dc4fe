// Solves a job's game once for its perfect players, so that its runs can follow their strategy.
import { InputError } from "../scenario/problem.ts";
import type { Job } from "./job.ts";
import type { Strategy } from "./solver/strategy.ts";

/** A strategy depends on the scenario's numbers, which lie in the first two segments, and never on the seed. */
const solved = new WeakMap<object, WeakMap<object, Promise<Strategy[]>>>();

export async function withStrategies(job: Job, signal?: AbortSignal): Promise<Job> {
  if (job.strategies || !job.solver?.players.some(({ policy }) => policy === "perfect")) return job;
  const [template, constants] = job.placement.segments;
  const byConstants = solved.get(template) ?? new WeakMap<object, Promise<Strategy[]>>();
  solved.set(template, byConstants);
  const known = byConstants.get(constants);
  // Whoever began it may have cancelled it since.
  const strategies = known?.catch(() => solve(job, signal)) ?? solve(job, signal);
  byConstants.set(constants, strategies);
  return { ...job, strategies: await strategies };
}

async function solve(job: Job, signal: AbortSignal | undefined): Promise<Strategy[]> {
  const { solveJob } = await import("./solving.ts");
  const strategies = [(await solveJob(job, { signal })).solver.strategy];
  const hasScripts = job.solver?.players.some(({ policy }) => policy === "best" || policy === "random");
  if (!job.solver?.isTraced || !hasScripts) return strategies;
  // A replay also weighs the scripted players' options, unless trying them all makes the game too large.
  try {
    return [...strategies, (await solveJob(job, { signal, weighsAll: true })).solver.strategy];
  } catch (error) {
    if (error instanceof InputError) return strategies;
    throw error;
  }
}
