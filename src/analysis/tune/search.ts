// The order of a search: descend, explore, give up what cannot be met, prune, and settle on full batches.

import { descend, FIRST_RADIUS, type Position } from "./descent.ts";
import type { Evaluator } from "./evaluator.ts";
import { bisect, explore } from "./explore.ts";
import { distanceFrom, type Goal, isNearTarget, type Trial } from "./goal.ts";
import { untouched } from "./knobs.ts";
import { prune } from "./prune.ts";

const SETTLING_RADIUS = 0.2;

export const isOnTarget = ({ readings, errorRate }: Trial): boolean => errorRate === 0 && readings.every(isNearTarget);

const descendFrom = (evaluator: Evaluator, goal: Goal, trial: Trial, radius = FIRST_RADIUS): Promise<Position> =>
  descend(evaluator, goal, { trial, radius }, "small");

const better = (goal: Goal, a: Position, b: Position): Position => (goal.cost(b.trial) < goal.cost(a.trial) ? b : a);

/** The search on small batches. */
export async function search(evaluator: Evaluator, goal: Goal): Promise<Position> {
  const { knobs } = goal;
  const starts = await evaluator.tryAll([knobs.map(({ origin }) => origin), knobs.map(untouched)], "small");
  let best = await descendFrom(evaluator, goal, starts.find(({ readings }) => readings.length > 0) as Trial);
  best = await releaseOptional(evaluator, goal, best);
  if (!isOnTarget(best.trial)) best = await acrossCliff(evaluator, goal, best);
  if (!isOnTarget(best.trial)) {
    const found = await explore(
      evaluator,
      goal,
      knobs.map(({ origin }) => origin),
    );
    if (found.readings.length > 0) {
      const elsewhere = await releaseOptional(evaluator, goal, await descendFrom(evaluator, goal, found));
      best = await acrossCliff(evaluator, goal, better(goal, best, elsewhere));
    }
  }
  while (giveUp(evaluator, goal, best.trial))
    best = await descendFrom(evaluator, goal, goal.best(evaluator.history("small")));
  return { ...best, trial: await prune(evaluator, goal, best.trial, "small") };
}

/** Corrects for the sampling error of the small batches, on full ones. */
export async function settle(evaluator: Evaluator, goal: Goal, { trial, radius, slopes }: Position): Promise<Trial> {
  const start = { trial: await evaluator.try(trial.point, "full"), radius: Math.max(radius, SETTLING_RADIUS), slopes };
  // Short of the targets, any slope is worth following, even one that is only noise.
  const isFree = (index: number): boolean => isOnTarget(trial) || trial.point[index] !== untouched(goal.knobs[index]);
  return prune(evaluator, goal, (await descend(evaluator, goal, start, "full", isFree)).trial, "full");
}

async function acrossCliff(evaluator: Evaluator, goal: Goal, from: Position): Promise<Position> {
  const found = await bisect(evaluator, goal, from.trial);
  return found ? better(goal, from, await descendFrom(evaluator, goal, found.trial, found.gap)) : from;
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

/** Gives up the failing gates that no candidate has met, or else the one that is furthest out. False if none fails. */
function giveUp(evaluator: Evaluator, { givenUp, units }: Goal, { readings }: Trial): boolean {
  const excess = (gate: number): number =>
    (distanceFrom(readings[gate].band, readings[gate].value) - readings[gate].noise) / units[gate];
  const failing = [...readings.keys()].filter((gate) => !givenUp.has(gate) && excess(gate) > 0);
  const unreachable = failing.filter(
    (gate) => !evaluator.history("small").some((trial) => trial.readings[gate].gate.passed),
  );
  const isWarning = (gate: number): number => +(readings[gate].gate.level === "warn");
  const furthest = failing.sort((a, b) => isWarning(a) - isWarning(b) || excess(b) - excess(a)).slice(0, 1);
  for (const gate of unreachable.length > 0 ? unreachable : furthest) givenUp.add(gate);
  return failing.length > 0;
}
