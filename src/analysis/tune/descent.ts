// The local search: a derivative-free trust region, on a model of each gate rather than of their total cost.
import type { Evaluator, Size } from "./evaluator.ts";
import type { Goal, Trial } from "./goal.ts";
import { sizeOfChange, stepOfKnob } from "./knobs.ts";
import { bestStep, corrected, measureSlopes, moves, predicted, type Slopes } from "./model.ts";

/** Where a descent stands. A later one may take up its slopes instead of measuring them. */
export interface Position {
  trial: Trial;
  /** How far the model is trusted, as a share of each range. */
  radius: number;
  slopes?: Slopes;
}

export const FIRST_RADIUS = 0.3;
const WIDEST_PROBE = 0.2;
const STEPS_PER_MODEL = 3;
/** `saving` is the share of the change that a further step must promise to save. */
const STOPPING = {
  small: { rounds: 24, failures: 3, saving: 0.03 },
  full: { rounds: 6, failures: 2, saving: 0.06 },
};
/** Without noise a failed round means only that the region was too large, so it is worth shrinking further. */
const FAILURES_WITHOUT_NOISE = 8;
/** Off target, a round must take this share off the miss, or this much. */
const MIN_PROGRESS = { share: 0.05, amount: 20 };

/** Moves the knobs that `isFree` allows, and that the start has not left alone. */
export async function descend(
  evaluator: Evaluator,
  goal: Goal,
  start: Position,
  size: Size,
  isFree: (index: number) => boolean = () => true,
): Promise<Position> {
  const { knobs } = goal;
  const stopping = STOPPING[size];
  let { trial: centre, radius, slopes } = start;
  let isCurrent = slopes !== undefined;
  let failures = 0;

  for (let round = 0; round < stopping.rounds; round++) {
    const probe = Math.min(WIDEST_PROBE, radius / 2);
    if (!slopes || !isCurrent) slopes = await measureSlopes(evaluator, goal, centre, probe, slopes);
    const worthwhile = stopping.saving * sizeOfChange(knobs, centre.point) * +(goal.miss(centre) === 0);
    let [from, best, model, reach, longest] = [centre, centre, slopes, radius, 0];

    // A step that misses shows the model's error, and the next corrects for it without new probes.
    for (let steps = 0; steps < STEPS_PER_MODEL; steps++) {
      const within = knobs.map((knob, index) =>
        isFree(index) && from.point[index] !== null
          ? Math.max(reach, knob.whole ? stepOfKnob(knob) / knob.width : 0)
          : 0,
      );
      const point = bestStep(model, goal, from, within);
      if (!(goal.cost(predicted(model, goal, from, point)) < goal.cost(best) - worthwhile)) break;
      const length = Math.max(...moves(knobs, from.point, point).map(Math.abs));
      longest = Math.max(longest, length);
      const next = await evaluator.try(point, size);
      best = goal.best([best, next]);
      if (goal.miss(next) === 0) break;
      if (next.readings.length === 0 || goal.errorCost(next) > goal.errorCost(from)) reach = length / 2;
      else [from, model] = [next, corrected(model, goal, from, next, probe / 2)];
    }
    if (longest === 0 && (goal.miss(centre) === 0 || !isCurrent)) break;

    const gain = goal.cost(centre) - goal.cost(best);
    const minProgress =
      goal.miss(centre) === 0 ? worthwhile : Math.min(MIN_PROGRESS.amount, MIN_PROGRESS.share * goal.miss(centre));
    const hasArrived = goal.miss(best) === 0 && goal.miss(centre) > 0;
    if (hasArrived) failures = 0;
    else if (!(gain > minProgress)) failures++;
    if (longest > 0) radius = best === centre ? Math.min(radius, longest) / 3 : Math.min(1, 2 * longest);
    // The last step to the target is short, but says nothing of how far a cheaper point may lie.
    if (hasArrived) radius = Math.max(radius, start.radius);
    // On target, old slopes are good enough to tell whether anything is left to save.
    isCurrent = hasArrived && size === "full";
    centre = best;
    if (failures >= (centre.readings.some(({ noise }) => noise > 0) ? stopping.failures : FAILURES_WITHOUT_NOISE))
      break;
  }
  return { trial: centre, radius, slopes };
}
