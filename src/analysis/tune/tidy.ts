// Makes an optimum plain to read: numbers that do not matter go back, and digits that do not matter go.
import { looksWhole } from "./counts.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Trial } from "./goal.ts";
import { type Point, snap, untouched } from "./knobs.ts";
import { type ObjectiveGoal, scoreIn } from "./objective-goal.ts";

/** Shares of each range, coarsest first. */
const ROUNDINGS = [0.1, 0.01, 0.001, 0.0001];

export async function tidy(evaluator: Evaluator, goal: ObjectiveGoal, from: Trial): Promise<Trial> {
  const { knobs } = goal;
  let best = from;
  const accepts = async (point: Point): Promise<boolean> => {
    const next = await evaluator.try(point, "small");
    const gain = scoreIn(next) - scoreIn(from);
    // A gain within noise may be luck that hides a loss.
    const isHarmless = Math.abs(gain) <= goal.tolerance(from) || gain > (from.score?.noise ?? 0);
    if (isHarmless && goal.miss(next) <= goal.miss(from)) best = next;
    return best === next;
  };

  for (const [index, knob] of knobs.entries()) {
    const value = best.point[index];
    if (value === null || (await accepts(best.point.with(index, untouched(knob))))) continue;
    if (!knob.whole && looksWhole(knob)) await accepts(best.point.with(index, Math.round(value)));
  }
  for (const share of ROUNDINGS)
    if (
      await accepts(
        best.point.map((value, index) =>
          value === null || knobs[index].whole ? value : snap(knobs[index], value, share),
        ),
      )
    )
      break;
  return best;
}
