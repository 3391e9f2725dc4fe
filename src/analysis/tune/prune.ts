// Undoes changes that the gates do not need. Slopes miss these where a gate is noisy or jumps.
import type { Evaluator, Size } from "./evaluator.ts";
import type { Goal, Trial } from "./goal.ts";
import { snap, stepOfKnob, untouched } from "./knobs.ts";
import { distanceFrom, type Reading } from "./reading.ts";

/** In a gate's units: how much further off target it may be left for the sake of one change fewer. */
const TOLERANCE = 0.02;
/** A full batch costs 16 small ones, so only changes under this share of their range are retested on it. */
const SMALL_CHANGE = 0.05;
/** A change is cut down only if it can lose this share of itself. */
const FIRST_CUT = 1 / 32;
const HALVINGS = 8;

const shortfall = ({ aim, value }: Reading): number => distanceFrom(aim, value);

/** Puts each number back, the largest change first, or else as far back as it will go. */
export async function prune(evaluator: Evaluator, goal: Goal, from: Trial, size: Size): Promise<Trial> {
  const { knobs, units } = goal;
  let best = from;
  const accepts = async (index: number, value: number | null, isLenient: boolean): Promise<boolean> => {
    const next = await evaluator.try(best.point.with(index, value), size);
    const isNoWorse = from.readings.every((before, gate) => {
      const after = next.readings[gate];
      const allowance = isLenient ? before.fullNoise / 2 + (shortfall(before) > 0 ? TOLERANCE * units[gate] : 0) : 0;
      return after && after.holds >= before.holds && shortfall(after) <= shortfall(before) + allowance;
    });
    if (isNoWorse && goal.errorCost(next) <= goal.errorCost(from)) best = next;
    return best === next;
  };

  const shares = knobs.map(({ origin, width }, index) => Math.abs((from.point[index] ?? origin) - origin) / width);
  for (const index of [...knobs.keys()].sort((a, b) => shares[b] - shares[a])) {
    const [knob, value] = [knobs[index], from.point[index]];
    if (value === null || (size === "full" && shares[index] > SMALL_CHANGE)) continue;
    if ((await accepts(index, untouched(knob), true)) || size === "full") continue;

    const cutBy = (cut: number): number => snap(knob, value + cut * (knob.origin - value), shares[index] / 200);
    let [enough, tooMuch] = [
      Math.max(FIRST_CUT, knob.whole ? 1 / Math.max(1, Math.abs(value - knob.origin) / stepOfKnob(knob)) : 0),
      1,
    ];
    if (!(await accepts(index, cutBy(enough), false))) continue;
    for (let halvings = 0; halvings < HALVINGS; halvings++) {
      const cut = (enough + tooMuch) / 2;
      if (await accepts(index, cutBy(cut), false)) enough = cut;
      else tooMuch = cut;
    }
  }
  return best;
}
