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
