// A first look at the whole of the ranges, and the hills that it shows.
import { normals } from "../../stats/portable.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Trial } from "./goal.ts";
import { between, type Knob, type Point, snap, stepOfKnob } from "./knobs.ts";
import { type ObjectiveGoal, scoreIn } from "./objective-goal.ts";

/** Whole numbers with no more combinations than this are all tried. */
const SMALL_LATTICE = 200;
const SCATTER = { least: 24, perKnob: 2 };
/** While nearly every candidate scores alike, it scatters again, up to this many times. */
const SCATTERS_ON_A_PLATEAU = 12;
/** This many of the best candidates are tested for standing on a hill of their own. */
const RIVALS = 6;

const valuesOf = (knob: Knob): number =>
  knob.whole ? Math.round((knob.high - knob.low) / stepOfKnob(knob)) + 1 : Infinity;

export const isSmallLattice = (knobs: readonly Knob[]): boolean =>
  knobs.reduce((size, knob) => size * valuesOf(knob), 1) <= SMALL_LATTICE;

function latticeOf(knobs: readonly Knob[]): Point[] {
  return knobs.reduce<Point[]>(
    (points, knob) =>
      points.flatMap((point) =>
        Array.from({ length: valuesOf(knob) }, (_, step) => [
          ...point,
          snap(knob, knob.low + step * stepOfKnob(knob), 0),
        ]),
      ),
    [[]],
  );
}

/** A Latin hypercube: each knob takes each of `count` evenly spaced values once, its ends included. */
function scatter(knobs: readonly Knob[], count: number, normal: () => number): Point[] {
  const columns = knobs.map((knob) => {
    const shift = normal() / 4;
    const values = Array.from({ length: count }, (_, rank) => ({ share: (rank + shift) / (count - 1), key: normal() }));
    return values.sort((a, b) => a.key - b.key).map(({ share }) => snap(knob, knob.low + share * knob.width, 0.002));
  });
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

/** Best first. It also measures the goal's `spread`. */
export async function survey(evaluator: Evaluator, goal: ObjectiveGoal): Promise<Trial[]> {
  const { knobs, start } = goal;
  const origin = knobs.map((knob) => knob.origin);
  // A game's holes often lie at the end of a range.
  const ends = knobs.flatMap(({ low, high }, index) => [origin.with(index, low), origin.with(index, high)]);
  const corners = [knobs.map(({ low }) => low), knobs.map(({ high }) => high)];
  const isComplete = isSmallLattice(knobs);
  const trials = await evaluator.tryAll([origin, ...(isComplete ? latticeOf(knobs) : [...ends, ...corners])], "small");

  const normal = normals(`${evaluator.subjects[0].seed}:survey`);
  const count = Math.max(SCATTER.least, SCATTER.perKnob * knobs.length);
  const scores = (): number[] => trials.map(scoreIn).filter(Number.isFinite);
  for (let round = 0; round < SCATTERS_ON_A_PLATEAU && !isComplete; round++) {
    trials.push(...(await evaluator.tryAll(scatter(knobs, count, normal), "small")));
    if (new Set(scores()).size > 3) break;
  }

  const distinct = [...new Set(scores())].sort((a, b) => a - b);
  goal.spread = distinct[distinct.length - 1] - distinct[distinct.length >> 1] || 0;
  goal.toleratesErrors = start.errors > 0 && trials.every(({ runs, errors }) => runs === 0 || errors > 0);
  return goal.ranked([...new Set(trials)]);
}

/** The best candidate that a dip parts from each of these summits, if there is one. */
export async function anotherHill(
  evaluator: Evaluator,
  goal: ObjectiveGoal,
  ranked: readonly Trial[],
  summits: readonly Trial[],
): Promise<Trial | undefined> {
  const isParted = async (rival: Trial, summit: Trial): Promise<boolean> => {
    const floor = Math.min(scoreIn(rival), scoreIn(summit)) - (rival.score?.noise ?? 0) - goal.tolerance(rival);
    const middle = await evaluator.try(between(goal.knobs, rival.point, summit.point, 0.5), "small");
    return !(scoreIn(middle) >= floor) || middle.readings.some(({ holds }, at) => !holds && summit.readings[at].holds);
  };
  for (const rival of ranked.slice(0, RIVALS * summits.length).filter((trial) => goal.miss(trial) === 0)) {
    let isApart = !summits.includes(rival);
    for (const summit of summits) isApart &&= await isParted(rival, summit);
    if (isApart) return rival;
  }
  return undefined;
}
