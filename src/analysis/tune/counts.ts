// Which knobs look like whole numbers, and which the game proves to be flags or counts.
import { differ, isSpike, isUserDefined, jumps, NEARLY_HALF, nudgeFor } from "../../batch/discrete.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Knob, Point } from "./knobs.ts";

const hasWholeEnds = ({ low, high }: Knob): boolean => Number.isInteger(low) && Number.isInteger(high);
/** A range of one step, like [0, 1], is as likely to be that of a chance. */
export const looksWhole = (knob: Knob): boolean => knob.startsWhole && hasWholeEnds(knob) && knob.width >= 2;
export const mayBeCount = ({ path, startsWhole, low, high }: Knob): boolean =>
  startsWhole && isUserDefined(path) && Math.ceil(low) < Math.floor(high);

/** True if, between the whole numbers around this point, the game jumps at one of them or only rounds to them. */
export async function isCount(
  evaluator: Evaluator,
  knob: Knob,
  index: number,
  point: Point,
  maxRuns = Infinity,
): Promise<boolean> {
  const value = point[index] ?? knob.origin;
  const floors = [...new Set([Math.ceil(value) - 1, Math.floor(value)])];
  for (const low of floors.filter((floor) => floor >= knob.low && floor + 1 <= knob.high)) {
    const [high, nudge] = [low + 1, nudgeFor(low)];
    const values = [low, high].flatMap((end) => [end, end - nudge, end + nudge]);
    const points = [...values, low + NEARLY_HALF, high - NEARLY_HALF].map((one) => point.with(index, one));
    for (const subject of evaluator.subjects.keys()) {
      const played = await evaluator.columnsOf(subject, points, maxRuns);
      if (!played) continue;
      const [atLow, underLow, overLow, atHigh, underHigh, overHigh, underHalf, overHalf] = played;
      const isRounded = !differ(atLow, underHalf) && !differ(atHigh, overHalf) && differ(atLow, atHigh);
      if (isRounded) return true;
      // A range with a fraction at its end asks for fractions, so there a jump counts only if nothing else moves.
      const isJump = (columns: boolean[]): boolean =>
        columns.includes(true) && (hasWholeEnds(knob) || !columns.includes(false));
      if (isJump(jumps(atLow, overLow, underHalf)) || isJump(jumps(atHigh, underHigh, overHalf))) return true;
      if (hasWholeEnds(knob) && (isSpike(atLow, underLow, overLow) || isSpike(atHigh, underHigh, overHigh)))
        return true;
    }
  }
  return false;
}
