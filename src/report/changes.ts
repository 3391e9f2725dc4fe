// A difference as the terminal and the charts both print it.
import type { Change, MetricChange } from "../batch/changes.ts";
import { type Estimate, estimateOf } from "../stats/intervals.ts";
import { type Format, figure, figuresTo, percentsWithin, reachOf } from "./digits.ts";

/** How to print a change's two sides, and the size of their difference or of an end of its interval. */
export interface ChangeFormats {
  level: Format;
  size: Format;
}

export function estimateOfChange({ difference, low, high }: Change): Estimate | undefined {
  return estimateOf(difference, low, high);
}

/** True if the sides' means are over different runs, so that their difference need not be an effect. */
export function isOfOtherRuns({ n, difference }: MetricChange): boolean {
  return difference !== null && n.both < Math.max(n.a, n.b);
}

/** The difference is in percentage points. */
export function rateFormats(found: Estimate | undefined): ChangeFormats {
  const level = percentsWithin(found ?? { low: 0, high: 1 });
  return { level, size: (size) => level(size).replace("%", "") };
}

export function meanFormats(found: Estimate | undefined): ChangeFormats {
  if (!found) return { level: figure, size: figure };
  const [size, reach] = [Math.abs(found.value), reachOf(found.value, found)];
  // A difference deserves a digit less than the figures that it comes from, unless its interval is narrow.
  const isNarrow = reach > 0 && reach < size / 20;
  return {
    level: figuresTo(size / 10 || Infinity),
    size: isNarrow ? figuresTo(reach / 2) : (one) => figure(one >= 1000 ? one : +one.toPrecision(3)),
  };
}
