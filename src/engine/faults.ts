import { actorId } from "../compiler/ir/rosters.ts";
import { Fault, MAX_DISCRETE_STRENGTH, MAX_REPLIES } from "../generated/layout.ts";
import { dotted } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { locatorOf } from "../scenario/locate.ts";
import type { Problem } from "../scenario/problem.ts";
import type { Chunk } from "./chunk.ts";
import type { RunFault } from "./instance.ts";
import type { Loaded } from "./load.ts";

/** Why a run ended in `error`, and where in the scenario. */
export interface RunError extends Problem {
  run: number;
  /** -1 before the first tick. */
  tick: number;
  formula: string | null;
  entity: string | null;
  /** Set if it was only a rollout of a search that failed. A count is then of rollouts. */
  inRollout?: true;
}

const CAUSES: Record<number, string> = {
  [Fault.NotFinite]: "a value was infinite or not a number",
  [Fault.DivisionByZero]: "division by zero",
  [Fault.BadIndex]: "an index named no entity",
  [Fault.BadDraw]: "a draw had an argument outside its range, or an infinite result",
  [Fault.TooManyUnits]: `a force of more than ${grouped(MAX_DISCRETE_STRENGTH)} fought with discrete losses`,
  [Fault.TooManyPasses]: "a loop made more passes than run.max_passes allows; see that it can end, or raise that",
  [Fault.NotListed]: "a value with of was given a number that is neither in its list nor none",
  [Fault.TooManyCards]: `a pile passed its limit of ${grouped(LIMITS.cards)} cards, or of ${grouped(LIMITS.sortedCards)} for each with by`,
  [Fault.TooManyChoices]: `more than ${grouped(MAX_REPLIES)} choices of one tick were searched or put to a person`,
  [Fault.NoRoom]: "a spawn would pass the capacity of its kind; raise that, or count the kind first",
  [Fault.Unsolved]: "a perfect player met a state that the scenario's own rules and policies do not lead to",
  [Fault.NoSuchRow]: "lookup found no row with that key, and has no fallback",
};

export async function explainFaults(faults: readonly RunFault[], { compiled, layers }: Loaded): Promise<RunError[]> {
  const placeOf = await locatorOf(
    faults.map(({ site }) => compiled.sites[site].path),
    layers,
  );
  const overflow = `more than ${grouped(compiled.maxEffects)} effects were pending at once; raise run.max_effects`;
  const errors: RunError[] = [];
  for (const { fault, site, actor, run, tick, inRollout } of faults) {
    const { path, text, owner } = compiled.sites[site];
    errors.push({
      run,
      tick,
      message: CAUSES[fault] ?? overflow,
      formula: text || null,
      entity: owner.parent ? actorId(owner, actor) : null,
      ...(inRollout && { inRollout }),
      ...(path.length > 0 && { key: dotted(path), ...placeOf(path) }),
    });
  }
  return errors;
}

/** The same for a batch's faults, each with the number of runs that it ended. */
export async function explainCounted(
  faults: Chunk["faults"],
  loaded: Loaded,
): Promise<(RunError & { count: number })[]> {
  const errors = await explainFaults(faults, loaded);
  return errors.map((error, index) => ({ count: faults[index].count, ...error }));
}
