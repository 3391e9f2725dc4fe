// The 95% interval of a mean. Student's t alone misses a long tail that the batch has barely sampled.
// The limits here were set by simulation: docs/methods.md has the coverage that they give.
import { type Interval, studentT, UNBOUNDED, wilson } from "./intervals.ts";
import type { Moments } from "./moments.ts";

/** The lean of a mean is its own skewness: about 1 / √k if k like runs carry it. Below this, t is right. */
const HARMLESS_LEAN = 0.1;
const STRETCH_PER_LEAN = 2.5;
/** Past this lean the long side is open, and past the lesser one if the short side ends within so many errors. */
const OPEN_LEAN = 0.36;
const [OPEN_LEAN_NEAR_FLOOR, NEAR_FLOOR_ERRORS] = [0.24, 10];
/** A small sample leans by chance, but cannot have a kurtosis this high. */
const HEAVY_KURTOSIS = 12;
/** Both sides are open if fewer runs than this carry the spread, and neither extreme dwarfs the other. */
const FEW_RUNS = 8;
const DWARFS = 4;

/** True if values of this size could differ so much by rounding alone. */
export function isRounding(range: number, size: number): boolean {
  return range <= 1e-13 * Math.abs(size);
}

/**
 * How many times Student's reach a mean of `n` such values needs on each side: 1 for ordinary data, and infinite
 * where a few runs carry it.
 */
export function tailFactors(moments: Moments, n: number = moments.n): Interval {
  const { mean, sd, min, max } = moments;
  if (isRounding(max - min, mean)) return { low: 1, high: 1 };
  const { skewness, kurtosis } = moments.shape;
  const [below, above] = [mean / sd - min / sd, max / sd - mean / sd].map((spreads) => spreads * Math.sqrt(n));
  const isHeavy = kurtosis > HEAVY_KURTOSIS;
  if (isHeavy && n / kurtosis < FEW_RUNS && DWARFS * Math.min(below, above) > Math.max(below, above))
    return { low: Infinity, high: Infinity };

  const factor = (lean: number, toFloor: number): number =>
    isHeavy && lean > (toFloor < NEAR_FLOOR_ERRORS ? OPEN_LEAN_NEAR_FLOOR : OPEN_LEAN)
      ? Infinity
      : 1 + STRETCH_PER_LEAN * (Math.max(0, lean - HARMLESS_LEAN) || 0);
  const lean = skewness / Math.sqrt(n);
  return { low: factor(-lean, above), high: factor(lean, below) };
}

/** Half the width of Student's interval. */
export function studentReach({ n, sd }: Moments): number {
  return n < 2 ? 0 : studentT(n - 1) * (sd / Math.sqrt(n));
}

/** `isRandom` says whether luck can move the value at all. If it can and has not yet, nothing bounds it. */
export function meanInterval(moments: Moments, isRandom: boolean): Interval {
  const { n, mean, min, max } = moments;
  if (min === max) return isRandom ? UNBOUNDED : { low: mean, high: mean };
  if (moments.isBinary) return wilson(moments.sum, n);
  const [reach, { low, high }] = [studentReach(moments), tailFactors(moments)];
  return { low: mean - low * reach, high: mean + high * reach };
}
