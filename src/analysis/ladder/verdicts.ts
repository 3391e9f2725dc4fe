// From goals on the same luck to what they mean.
import { type Estimate, type Interval, isOpen, wilson } from "../../stats/intervals.ts";
import { meanInterval } from "../../stats/mean.ts";
import { Moments } from "../../stats/moments.ts";
import { Pairs } from "../../stats/paired.ts";
import type { OptionResult, OptionVerdict, PlayerResult, Rung } from "./result.ts";

/** A goal in each run, and whether luck can move it. */
export interface Goals {
  goals: Float64Array;
  isRandom: boolean;
}

export interface Gain extends Estimate {
  /** What a verdict goes by: the interval or, if that is open only because every run gave the same, that value. */
  judged: Interval;
  /** The larger of the two goals' standard deviations. */
  spread: number;
}

/** Cohen's small effect (1988), in standard deviations. It is ten points of an even chance. */
const SMALL_EFFECT = 0.2;
/** A search strays now and then by chance, so "never" and "always" allow for this share of the times. */
const STRAYS = 0.02;
/** By the rule of three, an option refused this often is right less than a tenth of the time. */
const FEWEST_CONTESTS = 30;

export function levelOf({ goals, isRandom }: Goals): Estimate | undefined {
  const moments = new Moments().addAll(goals);
  const { n, mean: value, min, max } = moments;
  if (n === 0) return undefined;
  const isCertainty = isRandom && min === max && (value === 0 || value === 1);
  return { value, ...(isCertainty ? wilson(value * n, n) : meanInterval(moments, isRandom)) };
}

/** The second less the first, over the runs that have both. */
export function gainOf(from: Goals, to: Goals): Gain | undefined {
  const pairs = new Pairs().addAll(from.goals, to.goals);
  const found = pairs.difference([from.isRandom, to.isRandom]);
  if (!found) return undefined;
  const { n, min, max } = pairs.changes;
  const isSteady = isOpen(found) && min === max && n * STRAYS >= 1;
  return { ...found, judged: isSteady ? { low: min, high: max } : found, spread: Math.max(pairs.a.sd, pairs.b.sd) };
}

export const isClear = (gain: Gain | undefined): boolean => gain !== undefined && gain.judged.low > 0;

export function skillVerdict(overRandom: Gain | undefined): PlayerResult["skill"] {
  if (!overRandom) return "unclear";
  const { low, high } = overRandom.judged;
  if (high < 0) return "misleads";
  if (high <= SMALL_EFFECT * overRandom.spread) return "hardly matters";
  return low > 0 ? "matters" : "unclear";
}

export function optionVerdict(
  { contested, chosen }: Pick<OptionResult, "contested" | "chosen">,
  loss: Pick<Gain, "judged"> | undefined,
  { policy }: Rung,
  isRandom: boolean,
): OptionVerdict {
  if (contested === 0) return "no choice";
  if (!loss) return "unmeasured";
  if (loss.judged.high < 0 && policy !== "perfect") return "harmful";
  const isRare = isRandom && contested < FEWEST_CONTESTS;
  if (loss.judged.low > 0) return !isRare && chosen >= (1 - STRAYS) * contested ? "always" : "needed";
  if (isRare) return "rare";
  return chosen <= STRAYS * contested ? "never" : "dispensable";
}
