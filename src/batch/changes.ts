// How one batch differs from another on the same luck. `compare` and `sweep` both judge noise by these.
import { type Bounds, boundsOf, type Estimate, pairedRateInterval } from "../stats/intervals.ts";
import type { EndingPairs } from "./flips.ts";

/** B less A, and its 95% interval, whose open ends are null. All three are null if it cannot be worked out. */
export interface Difference extends Bounds {
  difference: number | null;
}

export function differenceOf(found: Estimate | undefined): Difference {
  return found ? { difference: found.value, ...boundsOf(found) } : { difference: null, low: null, high: null };
}

/** Seeing no flip leaves room for a rare one, unless the two are one scenario. */
export function endingDifference(pairs: EndingPairs, ending: string, isSame: boolean): Difference {
  const counts = pairs.countsOf(ending);
  const runs = counts.both + counts.firstOnly + counts.secondOnly + counts.neither;
  const interval = isSame ? { low: 0, high: 0 } : pairedRateInterval(counts);
  return { difference: (counts.firstOnly - counts.secondOnly) / runs, ...interval };
}

/** A figure on each side, or null on one that lacks it. */
export interface Change extends Difference {
  a: number | null;
  b: number | null;
}

/** Means, each over the runs that have a value. */
export interface MetricChange extends Change {
  /** The number of runs that have a value on each side, and on both. */
  n: { a: number; b: number; both: number };
  /** Over the runs that have both. Only this shows an effect on a run, rather than on which runs have a value. */
  paired: Change;
  /** True if every run has the same value on both sides, or none on either. */
  unchanged: boolean;
}
