// Runs the exact solver on a job, and says why when its game is too large.
import { STATE_ADDRESS } from "../generated/layout.ts";
import type { SolverPlan } from "../rules/solving.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { Instance } from "./instance.ts";
import { createYielder } from "./interruption.ts";
import type { Job } from "./job.ts";
import { UNRESOLVED } from "./solver/graph.ts";
import { TooManyOutcomes } from "./solver/outcomes.ts";
import { Solver, type SolverOptions, type SolverProgress, TooManyStates } from "./solver/solver.ts";
import type { Totals } from "./solver/totals.ts";

export interface SolveOptions extends Partial<Omit<SolverOptions, "pause">> {
  signal?: AbortSignal;
  onProgress?(progress: SolverProgress): void;
}

export interface Solved {
  solver: Solver;
  totals: Totals;
  instance: Instance;
}

const SAMPLED_STATES = 20_000;
const NAMED = 4;

export async function solveJob(job: Job, { signal, onProgress, ...options }: SolveOptions): Promise<Solved> {
  const plan = job.solver as SolverPlan;
  const { maxStates = LIMITS.defaultStates } = options;
  const instance = await Instance.create({ ...job, strategies: [] });
  const yieldIfDue = createYielder();
  const pause: SolverOptions["pause"] = (progress) =>
    yieldIfDue()?.then(() => {
      signal?.throwIfAborted();
      onProgress?.(progress());
    });
  const solver = new Solver(instance, plan, { ...options, maxStates, pause });
  try {
    return { solver, totals: await solver.solve(job.width), instance };
  } catch (error) {
    if (error instanceof TooManyOutcomes) throw tooManyOutcomes(plan, instance.runField("site"));
    if (error instanceof TooManyStates) throw tooManyStates(solver, plan, error.isOutOfMemory ? undefined : maxStates);
    throw error;
  }
}

function tooManyOutcomes({ sites }: SolverPlan, site: number): InputError {
  const [key, text] = sites[site] ?? [];
  const advice = "draw less in one formula, give each draw a statement of its own, or sample the game with run";
  return new InputError({
    key: key || undefined,
    message: `${text ? `"${text}"` : "one step of a tick"} has too many outcomes to list, at a limit of ${grouped(LIMITS.outcomes)}; ${advice}`,
  });
}

function tooManyStates(solver: Solver, plan: SolverPlan, maxStates: number | undefined): InputError {
  const { graph, keys } = solver.expander;
  const seen = plan.parts.map(() => new Set<number>());
  const step = Math.max(
    1,
    Math.floor((graph.count * plan.parts.length) / (50 * SAMPLED_STATES)),
    Math.floor(graph.count / SAMPLED_STATES),
  );
  for (let node = UNRESOLVED + 1; node < graph.count; node += step) {
    keys.decode(graph.keyBytes, graph.keyStart[node]);
    for (const [place, { address, bytes }] of plan.parts.entries()) {
      const first = (address - STATE_ADDRESS) >> 2;
      seen[place].add(
        keys.words
          .subarray(first, first + (bytes >> 2))
          .reduce((hash, word) => Math.imul(hash ^ word, 0x9e3779b1) ^ (hash >>> 15), 1),
      );
    }
  }
  const widest = plan.parts
    .map(({ name }, place) => ({ name, count: seen[place].size }))
    .filter(({ name, count }) => count > 1 && (solver.isTimed || name !== "ticks"))
    .sort((a, b) => b.count - a.count)
    .slice(0, NAMED);
  const size = maxStates
    ? `more than ${grouped(maxStates)} states`
    : `more states than fit in memory, past ${grouped(graph.count)}`;
  const culprits = widest
    .map(({ name, count }) => `${name} (${grouped(count)}${step > 1 ? " or more" : ""})`)
    .join(", ");
  const remedies = [
    "Cap or coarsen those, or set record = false on a counter that no rule reads",
    ...(solver.isTimed ? ["lower run.max_ticks"] : []),
    ...(maxStates ? ["raise the limit on states"] : []),
    solver.leaders.length > 0 ? 'or use policy = "search"' : "or sample the game with run",
  ];
  return new InputError({
    message: `this game has ${size}.${culprits && ` The values that vary most: ${culprits}.`} ${remedies.join("; ")}`,
  });
}
