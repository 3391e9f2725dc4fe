// Which numbers stay whole. Flags and counts always do, and those that look whole do unless the gates need a fraction.
import { clamp, sumOf } from "../../common/numbers.ts";
import { isCount, looksWhole, mayBeCount } from "./counts.ts";
import type { Evaluator } from "./evaluator.ts";
import { countUnsafe, Goal, isOnTarget, isWithinReach, type Trial } from "./goal.ts";
import { asWhole, type Knob, type Point } from "./knobs.ts";
import type { Tracker } from "./progress.ts";
import { distanceFrom, isUnsafe } from "./reading.ts";
import { search, searchNear, settle } from "./search.ts";

/** A range of this many whole steps is unlikely to hide a target between two of them. */
const FINE_STEPS = 20;

/** Yields the best answer in whole numbers. If asked again, it yields a better one with fractions, if there is one. */
export async function* answers(
  evaluator: Evaluator,
  tracker: Tracker,
  knobs: readonly Knob[],
  start: Trial,
): AsyncGenerator<Trial> {
  tracker.begin(new Goal(knobs, start));
  if (isOnTarget(start)) yield start;
  const free = [...knobs.keys()].filter((index) => !knobs[index].whole);
  const preferred = free.filter((index) => looksWhole(knobs[index]));
  const isFraction = ({ point }: Trial, index: number): boolean => !Number.isInteger(point[index] ?? 0);
  const counts = new Set<number>();

  const findCounts = async (indices: readonly number[], { point }: Trial): Promise<boolean> => {
    const known = counts.size;
    for (const index of indices.filter((one) => !counts.has(one) && mayBeCount(knobs[one])))
      if (await isCount(evaluator, knobs[index], index, point)) counts.add(index);
    return counts.size > known;
  };
  const solve = async (whole: readonly number[], near?: Point): Promise<Trial> => {
    const goal = new Goal(
      knobs.map((knob, index) => (counts.has(index) || whole.includes(index) ? asWhole(knob) : knob)),
      start,
    );
    tracker.begin(goal);
    tracker.enter("searching");
    const found = await (near ? searchNear(evaluator, goal, near) : search(evaluator, goal));
    tracker.enter("settling");
    const answer = found ? await settle(evaluator, goal, found) : start;
    // A count may show only at the answer, where some flag has turned it on.
    const fractions = free.filter((index) => isFraction(answer, index));
    return (await findCounts(fractions, answer)) ? solve(whole) : answer;
  };

  await findCounts(
    free.filter((index) => !preferred.includes(index)),
    start,
  );
  const whole = await solve(preferred);
  yield whole;

  if (!(await mayGainByFractions(evaluator, knobs, preferred, whole))) return;
  await findCounts(preferred, start);
  if (preferred.every((index) => counts.has(index))) return;
  let best = await solve([]);
  if (countUnsafe(best) >= countUnsafe(whole)) return;
  // One fraction is often enough.
  for (const index of preferred.filter((one) => isFraction(best, one))) {
    const kept = preferred.filter((other) => other === index || !isFraction(best, other));
    const value = best.point[index] ?? knobs[index].origin;
    const nearest = Math.round(value);
    for (const next of new Set([nearest, nearest + Math.sign(value - nearest)])) {
      const rounded = await solve(kept, best.point.with(index, next));
      if (rounded.errors > best.errors || countUnsafe(rounded) > countUnsafe(best)) continue;
      best = rounded;
      break;
    }
  }
  yield best;
}

/** False if the steps are fine, and every unsafe gate is out of reach by several of them. */
async function mayGainByFractions(
  evaluator: Evaluator,
  knobs: readonly Knob[],
  whole: readonly number[],
  { point, readings }: Trial,
): Promise<boolean> {
  if (whole.some((index) => knobs[index].width < FINE_STEPS)) return true;
  const steps = whole.flatMap((index) => {
    const { origin, low, high } = knobs[index];
    return [-1, 1].map((step) => point.with(index, clamp((point[index] ?? origin) + step, low, high)));
  });
  const [centre, ...neighbours] = await evaluator.tryAll([point, ...steps], "small");
  return readings.some((reading, gate) => {
    const valueIn = (trial: Trial): number => (trial.readings[gate] ?? centre.readings[gate]).value;
    const reach = sumOf(neighbours, (neighbour) => Math.abs(valueIn(neighbour) - valueIn(centre)));
    const isFar = distanceFrom(reading.safe, reading.value) > reach + reading.noise;
    return isUnsafe(reading) && (!isFar || isWithinReach(evaluator.history(knobs), gate));
  });
}
