// The order of a search: descend, explore, give up what cannot be met, prune, and settle on full batches.
import { descend, FIRST_RADIUS, type Position } from "./descent.ts";
import type { Evaluator } from "./evaluator.ts";
import { bisect, explore, followValley } from "./explore.ts";
import { countUnsafe, type Goal, isOnTarget, type Trial } from "./goal.ts";
import { between, type Point, untouched } from "./knobs.ts";
import { searchLattice } from "./lattice.ts";
import { prune } from "./prune.ts";
import { distanceFrom } from "./reading.ts";

type Method = (evaluator: Evaluator, goal: Goal, from: Trial) => Promise<Position | undefined>;

const SETTLING_RADIUS = 0.2;
const FIRST_RETREAT = 1 / 256;
const RUNNERS_UP = 5;

const descendFrom = (evaluator: Evaluator, goal: Goal, trial: Trial, radius = FIRST_RADIUS): Promise<Position> =>
  descend(evaluator, goal, { trial, radius }, "small");

const better = (goal: Goal, a: Position, b: Position): Position => (goal.cost(b.trial) < goal.cost(a.trial) ? b : a);

/** The search on small batches. */
export async function search(evaluator: Evaluator, goal: Goal): Promise<Position> {
  const { knobs } = goal;
  const starts = await evaluator.tryAll([knobs.map(({ origin }) => origin), knobs.map(untouched)], "small");
  let best = await descendFrom(evaluator, goal, starts.find(({ readings }) => readings.length > 0) as Trial);
  best = await releaseOptional(evaluator, goal, best);
  best = await tryInTurn(evaluator, goal, best, [bisect, explore, bisect, searchLattice, followValley]);
  while (giveUp(evaluator, goal, best.trial))
    best = await descendFrom(evaluator, goal, goal.best(evaluator.history(knobs)));
  return { ...best, trial: await prune(evaluator, goal, best.trial, "small") };
}

/** A local search from one point, for gates that are known to be within reach. */
export async function searchNear(evaluator: Evaluator, goal: Goal, point: Point): Promise<Position | undefined> {
  const trial = await evaluator.try(point, "small");
  if (trial.readings.length === 0) return undefined;
  const best = await tryInTurn(evaluator, goal, await descendFrom(evaluator, goal, trial), [bisect, followValley]);
  return { ...best, trial: await prune(evaluator, goal, best.trial, "small") };
}

/** Descends from what each method finds, until the gates are on target. */
async function tryInTurn(evaluator: Evaluator, goal: Goal, from: Position, methods: Method[]): Promise<Position> {
  let best = from;
  for (const method of methods) {
    const found = isOnTarget(best.trial) ? undefined : await method(evaluator, goal, best.trial);
    if (!found || found.trial.readings.length === 0) continue;
    const descended = await descendFrom(evaluator, goal, found.trial, found.radius);
    best = better(goal, best, await releaseOptional(evaluator, goal, descended));
  }
  return best;
}

/** Corrects for the sampling error of the small batches, on full ones. It returns nothing worse than the start. */
export async function settle(evaluator: Evaluator, goal: Goal, from: Position): Promise<Trial> {
  let found = await refine(evaluator, goal, from);
  // The small batches were too hopeful, and the search stopped early.
  const isShort = (): boolean => countUnsafe(found) > 0 && goal.givenUp.size === 0;
  if (isShort()) await evaluator.calibrateAt(from.trial.point);
  if (isShort() && goal.knobs.some(({ whole }) => whole))
    found = goal.best([found, ...(await runnersUp(evaluator, goal, from.trial))]);
  const further = isShort() && (await followValley(evaluator, goal, from.trial));
  if (further) found = goal.best([found, await refine(evaluator, goal, further)]);
  return goal.isWorseThanStart(found) ? goal.start : goal.best([goal.start, found]);
}

/** The descent again, on full batches. */
async function refine(evaluator: Evaluator, goal: Goal, { trial, radius, slopes }: Position): Promise<Trial> {
  const first = await evaluator.try(trial.point, "full");
  // Errors too rare for a small batch to show.
  if (first.errors > 0 && goal.start.errors > 0) goal.toleratesErrors = true;
  if (goal.errorCost(first) > 0) return retreat(evaluator, goal, first);
  // Short of the targets, any slope is worth following, even one that is only noise.
  const isFree = (index: number): boolean => isOnTarget(trial) || trial.point[index] !== untouched(goal.knobs[index]);
  const from = { trial: first, radius: Math.max(radius, SETTLING_RADIUS), slopes };
  return prune(evaluator, goal, (await descend(evaluator, goal, from, "full", isFree)).trial, "full");
}

/** Whole numbers cannot creep off an edge, so the next best points of the lattice get a full batch too. */
async function runnersUp(evaluator: Evaluator, goal: Goal, from: Trial): Promise<Trial[]> {
  await searchLattice(evaluator, goal, from, () => false);
  const ranked = evaluator.history(goal.knobs).map((trial) => ({ point: trial.point, cost: goal.cost(trial) }));
  const points = ranked.sort((a, b) => a.cost - b.cost).map(({ point }) => point);
  return evaluator.tryAll(points.slice(0, RUNNERS_UP), "full");
}

/** Steps back toward the start until no run errs, and then once more, for a margin, if that loses no gate. */
async function retreat(evaluator: Evaluator, goal: Goal, from: Trial): Promise<Trial> {
  let clear: Trial | undefined;
  for (let share = FIRST_RETREAT; share < 1; share *= 2) {
    const next = await evaluator.try(between(goal.knobs, from.point, goal.start.point, share), "full");
    if (next.readings.length === 0 || goal.errorCost(next) > 0) continue;
    if (clear) return clear.readings.every(({ holds }, gate) => !holds || next.readings[gate].holds) ? next : clear;
    clear = next;
  }
  return clear ?? goal.start;
}

/** No step leads from an optional knob's range to leaving it alone, so that is tried apart: all at once, then each. */
async function releaseOptional(evaluator: Evaluator, goal: Goal, from: Position): Promise<Position> {
  const optional = [...goal.knobs.keys()].filter((index) => goal.knobs[index].isOptional);
  let best = from;
  for (const released of optional.length > 1 ? [optional, ...optional.map((index) => [index])] : [optional]) {
    if (released.every((index) => best.trial.point[index] === null)) continue;
    const trial = await evaluator.try(
      best.trial.point.map((value, index) => (released.includes(index) ? null : value)),
      "small",
    );
    if (trial.readings.length > 0) best = better(goal, best, await descendFrom(evaluator, goal, trial));
  }
  return best;
}

/**
 * Gives up on ending the start's errors, or else on the failing gates that no candidate has met, or else on the one
 * that is furthest out. False if there is nothing left to give up.
 */
function giveUp(evaluator: Evaluator, goal: Goal, trial: Trial): boolean {
  const { givenUp, units, start, knobs } = goal;
  const { readings } = trial;
  const excess = (gate: number): number =>
    (distanceFrom(readings[gate].band, readings[gate].value) - readings[gate].noise) / units[gate];
  const failing = [...readings.keys()].filter((gate) => !givenUp.has(gate) && excess(gate) > 0);
  if (!goal.toleratesErrors && start.errors > 0) {
    goal.toleratesErrors = trial.errors > 0 || (failing.length > 0 && goal.isWorseThanStart(trial));
    if (goal.toleratesErrors) return true;
  }
  const history = evaluator.history(knobs);
  const unreachable = failing.filter((gate) => !history.some((one) => one.readings[gate].holds));
  const turn = (gate: number): number => 2 * +start.readings[gate].holds + +(readings[gate].gate.level === "warn");
  const furthest = failing.sort((a, b) => turn(a) - turn(b) || excess(b) - excess(a)).slice(0, 1);
  for (const gate of unreachable.length > 0 ? unreachable : furthest) givenUp.add(gate);
  return failing.length > 0;
}
