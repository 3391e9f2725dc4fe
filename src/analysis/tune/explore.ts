// For when slopes lead nowhere: on a plateau, at a cliff, or in the wrong valley.
import { sumOf } from "../../common/numbers.ts";
import { cmaEs } from "../../stats/cma.ts";
import type { Evaluator } from "./evaluator.ts";
import { aimOf, distanceFrom, type Goal, type Trial } from "./goal.ts";
import { type Point, snap } from "./knobs.ts";
import { moves } from "./model.ts";

const SPREAD = 0.4;
const POPULATION = 12;
const MAX_GENERATIONS = 30;
/** It stops after this many generations in which its own best has not come a tenth nearer. */
const IDLE_GENERATIONS = 4;
const RESOLUTION = 0.002;
const HALVINGS = 24;

/** The best that CMA-ES finds over the whole of the ranges. The size of the change plays no part yet. */
export async function explore(evaluator: Evaluator, goal: Goal, from: Point): Promise<Trial> {
  const { knobs } = goal;
  const free = [...from.keys()].filter((index) => from[index] !== null);
  const pointAt = (shares: number[]): Point =>
    knobs.map((knob, index) =>
      from[index] === null ? null : snap(knob, knob.low + shares[free.indexOf(index)] * knob.width, RESOLUTION),
    );
  const outside = (shares: number[]): number => sumOf(shares, (share) => distanceFrom([0, 1], share));

  const strategy = cmaEs(
    free.map(() => 0.5),
    SPREAD,
    evaluator.subjects[0].seed,
    POPULATION,
  );
  const found: Trial[] = [];
  let order: number[] = [];
  for (
    let generation = 0, idle = 0, least = Infinity;
    generation < MAX_GENERATIONS && idle < IDLE_GENERATIONS && least > 0;
    generation++
  ) {
    const children = strategy.next(order).value;
    const trials = await evaluator.tryAll(children.map(pointAt), "small");
    const misses = trials.map((trial) => goal.miss(trial));
    order = [...trials.keys()].sort((a, b) => misses[a] - misses[b] || outside(children[a]) - outside(children[b]));
    found.push(...trials);
    idle = misses[order[0]] < 0.9 * least ? 0 : idle + 1;
    least = Math.min(least, misses[order[0]]);
  }
  return goal.best(found);
}

/** If some candidate lay on the far side of the target that this one misses most, halves the way between them. */
export async function bisect(
  evaluator: Evaluator,
  goal: Goal,
  from: Trial,
): Promise<{ trial: Trial; gap: number } | undefined> {
  const { knobs, units, givenUp } = goal;
  const misses = from.readings.map((one, gate) =>
    givenUp.has(gate) ? 0 : distanceFrom(aimOf(one), one.value) / units[gate],
  );
  const gate = misses.indexOf(Math.max(...misses));
  const sideOf = ({ readings }: Trial): number => {
    const [low, high] = aimOf(readings[gate]);
    return +(readings[gate].value > high) - +(readings[gate].value < low);
  };
  const gapBetween = (a: Trial, b: Trial): number => Math.max(...moves(knobs, a.point, b.point).map(Math.abs));
  const side = sideOf(from);
  const beyond = evaluator
    .history("small")
    .filter(
      (trial) =>
        sideOf(trial) === -side &&
        trial.point.every((value, index) => (value === null) === (from.point[index] === null)),
    )
    .sort((a, b) => gapBetween(from, a) - gapBetween(from, b));
  if (side === 0 || beyond.length === 0) return undefined;

  let [near, far] = [from, beyond[0]];
  for (let halvings = 0; halvings < HALVINGS; halvings++) {
    const gap = gapBetween(near, far);
    const point = near.point.map((value, index) => {
      const other = far.point[index];
      return value === null || other === null || value === other
        ? value
        : snap(knobs[index], (value + other) / 2, gap / 8);
    });
    const middle = await evaluator.try(point, "small");
    if (middle.readings.length === 0 || middle === near || middle === far) break;
    if (sideOf(middle) === 0) return { trial: middle, gap };
    if (sideOf(middle) === side) near = middle;
    else far = middle;
  }
  return { trial: goal.best([near, far]), gap: gapBetween(near, far) };
}
