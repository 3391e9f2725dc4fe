// Runs the exact solver on a job, and says why when its game is too large.
import { STATE_ADDRESS } from "../generated/layout.ts";
import type { SolverPlan } from "../rules/solving.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { Instance } from "./instance.ts";
import { createYielder } from "./interruption.ts";
import type { Job } from "./job.ts";
import { surelyExceeds } from "./solver/census.ts";
import { type ChoiceRows, choiceRowsOf, type StateField } from "./solver/choice-rows.ts";
import { NodeKind, START, UNRESOLVED } from "./solver/graph.ts";
import { TooManyOutcomes } from "./solver/outcomes.ts";
import { Solver, type SolverOptions, type SolverProgress, TooManyStates } from "./solver/solver.ts";
import type { Strategy } from "./solver/strategy.ts";
import type { Failure, Summary, Totals } from "./solver/totals.ts";

export interface SolveQuery extends Partial<Omit<SolverOptions, "pause">> {
  withStrategy?: boolean;
  /** Asks for a row for each choice, with these values of its state. */
  rowFields?: readonly StateField[];
}

/** Plain data, which a worker can post. */
export interface Solved {
  states: number;
  /** Each perfect player's expected goal. */
  goals: [id: string, goal: number][];
  /** By ending. */
  ticks: (Summary | undefined)[];
  columns: Summary[];
  unresolved: number;
  failures: Failure[];
  strategy?: Strategy;
  rows?: ChoiceRows;
}

const SAMPLED_STATES = 20_000;
const NAMED = 4;
/** A game that stays below this with its counters in the state keeps them there, for their whole distributions. */
const STATES_WITH_COUNTERS = 50_000;
/** A game that passes this is sampled, to see whether it is worth going on. */
const CENSUS_STATES = 60_000;

export async function solveJob(
  job: Job,
  { withStrategy, rowFields, maxStates = LIMITS.defaultStates, ...options }: SolveQuery,
  signal?: AbortSignal,
  onProgress?: (progress: SolverProgress) => void,
): Promise<Solved> {
  const plan = job.solver as SolverPlan;
  const instance = await Instance.create(job);
  const yieldIfDue = createYielder();
  let solver!: Solver;
  // A search would make the sample slow.
  let needsCensus = plan.players.every(({ policy }) => policy !== "search");
  // Less the solver's own two.
  const states = (): number => solver.expander.graph.count - 2;

  const rest: SolverOptions["pause"] = (stage, share) =>
    yieldIfDue()?.then(() => {
      signal?.throwIfAborted();
      onProgress?.({ stage, states: states(), share });
    });
  async function takeCensus(): Promise<void> {
    needsCensus = false;
    const sampler = await Instance.create(job);
    // Each state that closes a tick brings others within the next. Half as many as so far is a cautious guess.
    const { kind, count } = solver.expander.graph;
    const closing = kind.subarray(0, count).filter((one) => one === NodeKind.Closed || one === NodeKind.Ended);
    const limit = maxStates * Math.min(1, (2 * closing.length) / count);
    if (await surelyExceeds(sampler, plan, solver.isTimed, limit, () => rest("listing states")))
      throw new TooManyStates(false);
  }
  const pause: SolverOptions["pause"] = (stage, share) =>
    needsCensus && states() > CENSUS_STATES && solver.plan === plan ? takeCensus() : rest(stage, share);
  function solve(own: SolverPlan, limit: number): Promise<Totals> {
    solver = new Solver(instance, own, { ...options, maxStates: limit, pause });
    return solver.solve(job.width);
  }

  let totals: Totals | undefined;
  try {
    if (plan.counters.length > 0 && plan.players.every(({ policy }) => policy !== "perfect")) {
      totals = await solve({ ...plan, counters: [] }, Math.min(maxStates, STATES_WITH_COUNTERS)).catch((error) => {
        if (error instanceof TooManyStates) return undefined;
        throw error;
      });
    }
    totals ??= await solve(plan, maxStates);
  } catch (error) {
    if (error instanceof TooManyOutcomes) throw tooManyOutcomes(plan, instance.runField("site"));
    if (error instanceof TooManyStates) throw tooManyStates(solver, plan, error.isOutOfMemory ? undefined : maxStates);
    throw error;
  }
  return {
    states: states(),
    ...findingsOf(solver, totals),
    strategy: withStrategy ? solver.strategy : undefined,
    rows: rowFields && (await choiceRowsOf(solver, rowFields, () => rest("adding up odds", 1))),
  };
}

function findingsOf({ leaders, sides, play }: Solver, totals: Totals): Omit<Solved, "states"> {
  return {
    goals: leaders.map(({ id, record }) => {
      const { offset = 0, sign = 1 } = sides.get(record) ?? {};
      return [id, offset + sign * (play?.values[START] ?? 0)];
    }),
    ticks: totals.ticks.map(({ summary }) => summary),
    columns: totals.columns.map(({ summary }) => summary),
    unresolved: totals.unresolved.value,
    failures: [...totals.failures.values()],
  };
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
    "Cap or coarsen those, or drop any that only a metric or a gate needs",
    ...(solver.isTimed ? ["lower run.max_ticks"] : []),
    ...(maxStates ? ["raise the limit on states"] : []),
    solver.leaders.length > 0 ? 'or use policy = "search"' : "or sample the game with run",
  ];
  return new InputError({
    message: `this game has ${size}.${culprits && ` The values that vary most: ${culprits}.`} ${remedies.join("; ")}`,
  });
}
