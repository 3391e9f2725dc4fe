// For when slopes lead nowhere: on a plateau, at a cliff, or in a valley that curves.
import { sumOf } from "../../common/numbers.ts";
import { cmaEs } from "../../stats/cma.ts";
import { FIRST_RADIUS, type Position } from "./descent.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Goal, Trial } from "./goal.ts";
import { between, type Point, snap } from "./knobs.ts";
import { bestStep, measureSlopes, moves, predicted, probesAround } from "./model.ts";
import { distanceFrom, type Reading } from "./reading.ts";

/** CMA-ES stops after `idle` generations in which its best has not come nearer by the share `progress`. */
interface Strategy {
  spread: number;
  generations: number;
  idle: number;
  progress: number;
}

const POPULATION = 12;
const GLOBAL: Strategy = { spread: 0.4, generations: 30, idle: 4, progress: 0.1 };
/** It takes longer to learn a valley's direction in more dimensions. */
const inValley = (dimensions: number, spread: number): Strategy => ({
  spread,
  generations: 60 * dimensions,
  idle: 4 + 12 * Math.min(3, dimensions - 1),
  progress: 0.01,
});
/** As shares of each range. */
const VALLEY = { probe: 0.05, nearSpread: 0.05, restartSpread: 0.25 };
const VALLEY_ATTEMPTS = 4;
/** Values are rounded to this share of a generation's extent. */
const RESOLUTION = 0.002;
const HALVINGS = 24;

/** It fails, or a full batch may find that it does. */
const mayFail = ({ safe: [low, high], aim, value, noise }: Reading): boolean =>
  distanceFrom(aim, value) > 0 && distanceFrom([low + noise, high - noise], value) > 0;

/** CMA-ES over the whole of the ranges. */
export async function explore(evaluator: Evaluator, goal: Goal): Promise<Position> {
  const middle = goal.knobs.map(({ low, width }) => low + width / 2);
  return { trial: (await evolve(evaluator, goal, middle, [...middle.keys()], GLOBAL)).trial, radius: FIRST_RADIUS };
}

/** CMA-ES on the knobs that take fractions. It goes on from each point that it gains, and else starts afresh. */
export async function followValley(evaluator: Evaluator, goal: Goal, from: Trial): Promise<Position | undefined> {
  const { knobs } = goal;
  const free = [...knobs.keys()].filter((index) => from.point[index] !== null && !knobs[index].whole);
  const middle = from.point.map((value, at) => (free.includes(at) ? knobs[at].low + knobs[at].width / 2 : value));
  let best: Position = { trial: from, radius: VALLEY.probe };
  let isStalled = false;
  for (let attempt = 0; attempt < (free.length > 1 ? VALLEY_ATTEMPTS : free.length); attempt++) {
    if (!(await isInValley(evaluator, goal, best.trial, free))) break;
    const strategy = inValley(free.length, isStalled ? VALLEY.restartSpread : VALLEY.nearSpread);
    const found = await evolve(evaluator, goal, isStalled ? middle : best.trial.point, free, strategy, attempt + 1);
    const hasGained: boolean = goal.miss(found.trial) < 0.9 * goal.miss(best.trial);
    if (goal.cost(found.trial) < goal.cost(best.trial)) best = found;
    if (isStalled && !hasGained) break;
    isStalled = !hasGained;
  }
  return best.trial === from ? undefined : best;
}

/** True if a gate is unsafe, and walls rise on both sides of this point or slopes promise more than steps gave. */
async function isInValley(evaluator: Evaluator, goal: Goal, from: Trial, free: readonly number[]): Promise<boolean> {
  if (!from.readings.some(mayFail)) return false;
  const probes = await evaluator.tryAll(probesAround(goal, from, VALLEY.probe), "small");
  const hasWalls = from.readings.some(({ safe, value, noise }, gate) =>
    free.some((index) => {
      const sides = probes.slice(2 * index, 2 * index + 2).map(({ readings }) => readings[gate]?.value ?? value);
      // A straight slope through a narrow band leaves it on both sides too, but in opposite directions.
      const isCurved = (sides[0] - value) * (sides[1] - value) > 0;
      return isCurved && sides.every((side) => distanceFrom(safe, side) > distanceFrom(safe, value) + noise);
    }),
  );
  if (hasWalls) return true;
  const slopes = await measureSlopes(evaluator, goal, from, VALLEY.probe);
  const reach = from.point.map((_, index) => +free.includes(index));
  return goal.miss(predicted(slopes, goal, from, bestStep(slopes, goal, from, reach))) < goal.miss(from) / 2;
}

/** CMA-ES on the `free` knobs, without end. `extent` is the widest that a generation spreads, as a share of a range. */
export async function* generationsFrom(
  evaluator: Evaluator,
  { knobs }: Goal,
  centre: Point,
  free: readonly number[],
  spread: number,
  salt: string,
  costOf: (trial: Trial) => number,
): AsyncGenerator<{ trials: Trial[]; extent: number }> {
  const start = free.map((index) => ((centre[index] as number) - knobs[index].low) / knobs[index].width);
  const generations = cmaEs(start, spread, `${evaluator.subjects[0].seed}${salt}`, POPULATION);
  const outside = (shares: number[]): number => sumOf(shares, (share) => distanceFrom([0, 1], share));
  let order: number[] = [];
  while (true) {
    const children = generations.next(order).value;
    const extents = free.map((_, axis) => extentOf(children.map((child) => child[axis])));
    const pointAt = (shares: number[]): Point =>
      knobs.map((knob, index) => {
        const axis = free.indexOf(index);
        return axis < 0
          ? centre[index]
          : snap(knob, knob.low + shares[axis] * knob.width, RESOLUTION * Math.min(1, extents[axis]));
      });
    const trials = await evaluator.tryAll(children.map(pointAt), "small");
    const costs = trials.map(costOf);
    order = [...trials.keys()].sort((a, b) => costs[a] - costs[b] || outside(children[a]) - outside(children[b]));
    yield { trials, extent: Math.max(...extents) };
  }
}

/** Moves the `free` knobs. The size of the change plays no part in the evolution. */
async function evolve(
  evaluator: Evaluator,
  goal: Goal,
  centre: Point,
  free: readonly number[],
  strategy: Strategy,
  attempt = 0,
): Promise<Position> {
  const missOf = (trial: Trial): number => goal.miss(trial);
  const generations = generationsFrom(evaluator, goal, centre, free, strategy.spread, `${attempt || ""}`, missOf);
  const found: Trial[] = [];
  let [radius, count, idle, least] = [strategy.spread, 0, 0, Infinity];
  for await (const { trials, extent } of generations) {
    const miss = Math.min(...trials.map(missOf));
    found.push(...trials);
    radius = Math.min(FIRST_RADIUS, extent);
    idle = miss < (1 - strategy.progress) * least ? 0 : idle + 1;
    least = Math.min(least, miss);
    if (least === 0 || ++count >= strategy.generations || idle >= strategy.idle) break;
  }
  return { trial: goal.best(found), radius };
}

const extentOf = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);

/** If some candidate lay on the far side of the target that this one misses most, halves the way between them. */
export async function bisect(evaluator: Evaluator, goal: Goal, from: Trial): Promise<Position | undefined> {
  const { knobs, units } = goal;
  const misses = from.readings.map(({ aim, value }, gate) => distanceFrom(aim, value) / units[gate]);
  const gate = misses.indexOf(Math.max(...misses));
  const sideOf = ({ readings }: Trial): number => {
    const { aim, value } = readings[gate];
    return +(value > aim[1]) - +(value < aim[0]);
  };
  const gapBetween = (a: Trial, b: Trial): number => Math.max(...moves(knobs, a.point, b.point).map(Math.abs));
  const side = sideOf(from);
  const beyond = evaluator
    .history(knobs)
    .filter(
      (trial) =>
        sideOf(trial) === -side &&
        trial.point.every((value, index) => (value === null) === (from.point[index] === null)),
    )
    .sort((a, b) => gapBetween(from, a) - gapBetween(from, b));
  if (side === 0 || beyond.length === 0) return undefined;

  let [near, far] = [from, beyond[0]];
  for (let halvings = 0; halvings < HALVINGS; halvings++) {
    const middle = await evaluator.try(between(knobs, near.point, far.point, 0.5), "small");
    if (middle.readings.length === 0 || middle === near || middle === far) break;
    if (sideOf(middle) === 0) return { trial: middle, radius: gapBetween(near, far) };
    if (sideOf(middle) === side) near = middle;
    else far = middle;
  }
  return { trial: goal.best([near, far]), radius: gapBetween(near, far) };
}
