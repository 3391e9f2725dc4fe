// The order of a search: get there, give up what cannot be met, take back what is not needed, and settle.
import type { Bench } from "./bench.ts";
import { descend, FIRST_RADIUS, type Position } from "./descent.ts";
import { bisect, explore } from "./explore.ts";
import { distanceFrom, type Goal, isNearTarget, type Trial } from "./goal.ts";
import { untouched } from "./knobs.ts";
import { takeBack } from "./thrift.ts";

const SETTLING_RADIUS = 0.2;

export const needsNothing = ({ readings, errorRate }: Trial): boolean =>
  errorRate === 0 && readings.every(isNearTarget);

const descendFrom = (bench: Bench, goal: Goal, trial: Trial, radius = FIRST_RADIUS): Promise<Position> =>
  descend(bench, goal, { trial, radius }, "small");

const better = (goal: Goal, a: Position, b: Position): Position => (goal.cost(b.trial) < goal.cost(a.trial) ? b : a);

/** The search on small batches. */
export async function search(bench: Bench, goal: Goal): Promise<Position> {
  const { knobs } = goal;
  const starts = await bench.tryAll([knobs.map(({ home }) => home), knobs.map(untouched)], "small");
  let best = await descendFrom(bench, goal, starts.find(({ readings }) => readings.length > 0) as Trial);
  best = await releaseLoose(bench, goal, best);
  if (!needsNothing(best.trial)) best = await acrossCliff(bench, goal, best);
  if (!needsNothing(best.trial)) {
    const found = await explore(
      bench,
      goal,
      knobs.map(({ home }) => home),
    );
    if (found.readings.length > 0) {
      const elsewhere = await releaseLoose(bench, goal, await descendFrom(bench, goal, found));
      best = await acrossCliff(bench, goal, better(goal, best, elsewhere));
    }
  }
  while (giveUp(bench, goal, best.trial)) best = await descendFrom(bench, goal, goal.best(bench.history("small")));
  return { ...best, trial: await takeBack(bench, goal, best.trial, "small") };
}

/** Corrects what the small batches' luck got wrong, on full ones. */
export async function settle(bench: Bench, goal: Goal, { trial, radius, slopes }: Position): Promise<Trial> {
  const start = { trial: await bench.try(trial.point, "full"), radius: Math.max(radius, SETTLING_RADIUS), slopes };
  // Short of the targets, any slope is worth following, even one that is only noise.
  const isFree = (index: number): boolean => needsNothing(trial) || trial.point[index] !== untouched(goal.knobs[index]);
  return takeBack(bench, goal, (await descend(bench, goal, start, "full", isFree)).trial, "full");
}

async function acrossCliff(bench: Bench, goal: Goal, from: Position): Promise<Position> {
  const found = await bisect(bench, goal, from.trial);
  return found ? better(goal, from, await descendFrom(bench, goal, found.trial, found.gap)) : from;
}

/** No step leads from a loose knob's range to leaving it alone, so that is tried apart: all at once, then each. */
async function releaseLoose(bench: Bench, goal: Goal, from: Position): Promise<Position> {
  const loose = [...goal.knobs.keys()].filter((index) => goal.knobs[index].isLoose);
  let best = from;
  for (const released of loose.length > 1 ? [loose, ...loose.map((index) => [index])] : [loose]) {
    if (released.every((index) => best.trial.point[index] === null)) continue;
    const trial = await bench.try(
      best.trial.point.map((value, index) => (released.includes(index) ? null : value)),
      "small",
    );
    if (trial.readings.length > 0) best = better(goal, best, await descendFrom(bench, goal, trial));
  }
  return best;
}

/** Gives up the failing gates that no candidate has met, or else the one that is furthest out. False if none fails. */
function giveUp(bench: Bench, { givenUp, units }: Goal, { readings }: Trial): boolean {
  const excess = (gate: number): number =>
    (distanceFrom(readings[gate].band, readings[gate].value) - readings[gate].noise) / units[gate];
  const failing = [...readings.keys()].filter((gate) => !givenUp.has(gate) && excess(gate) > 0);
  const hopeless = failing.filter((gate) => !bench.history("small").some((trial) => trial.readings[gate].gate.passed));
  const isWarning = (gate: number): number => +(readings[gate].gate.level === "warn");
  const furthest = failing.sort((a, b) => isWarning(a) - isWarning(b) || excess(b) - excess(a)).slice(0, 1);
  for (const gate of hopeless.length > 0 ? hopeless : furthest) givenUp.add(gate);
  return failing.length > 0;
}
