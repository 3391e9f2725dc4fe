// Rounding a good point seldom gives the best whole one: 7a + 11b = 100 has one answer, far from its near misses.
import { FIRST_RADIUS, type Position } from "./descent.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Goal, isOnTarget, isWithinReach, type Trial } from "./goal.ts";
import { onStep, type Point, stepOfKnob } from "./knobs.ts";

/** The most candidates to try with one whole knob, with two, and with more. */
const BUDGETS = [0, 128, 500, 1500];
/** Once every gate holds, this many more for each knob, to find a point on target. */
const EXTRA = 24;

const holds = ({ readings, runs, errors }: Trial): boolean =>
  errors === 0 && runs > 0 && readings.every((one) => one.holds);

/** A best-first search in single steps, which tries every point of a small lattice. */
export async function searchLattice(
  evaluator: Evaluator,
  goal: Goal,
  from: Trial,
  isFound: (trial: Trial) => boolean = isOnTarget,
): Promise<Position | undefined> {
  const { knobs } = goal;
  const whole = [...knobs.keys()].filter((index) => knobs[index].whole);
  let budget = BUDGETS[Math.min(whole.length, BUDGETS.length - 1)];
  const size = whole.reduce((product, index) => product * (knobs[index].width / stepOfKnob(knobs[index]) + 1), 1);
  if (size > budget && !from.readings.every((_, gate) => isWithinReach(evaluator.history(knobs), gate)))
    return undefined;

  const neighboursOf = (point: Point): Point[] =>
    whole.flatMap((index) => {
      const { origin, low, high } = knobs[index];
      const value = point[index] ?? origin;
      return [-1, 1]
        .map((sign) => onStep(knobs[index], value + sign * stepOfKnob(knobs[index])))
        .filter((next) => next >= low && next <= high)
        .map((next) => point.with(index, next));
    });
  const seen = new Map([[`${from.point}`, from]]);
  const frontier = [{ point: from.point, cost: 0 }];
  while (frontier.length > 0 && seen.size < budget) {
    const { point } = frontier.sort((a, b) => b.cost - a.cost).pop() as { point: Point };
    const fresh = neighboursOf(point).filter((next) => !seen.has(`${next}`));
    const trials = await evaluator.tryAll(fresh, "small");
    for (const trial of trials) {
      seen.set(`${trial.point}`, trial);
      frontier.push({ point: trial.point, cost: Math.min(goal.cost(trial), Number.MAX_VALUE) });
    }
    if (trials.some((trial) => holds(trial) && isFound(trial))) break;
    if ([from, ...trials].some(holds)) budget = Math.min(budget, seen.size + EXTRA * whole.length);
  }
  const best = goal.best([...seen.values()]);
  return best === from ? undefined : { trial: best, radius: FIRST_RADIUS };
}
