// When a batch knows a figure well enough to stop. docs/tuning.md has the coverage that these limits give.
import { type Interval, wilson, Z_95 } from "./intervals.ts";
import { isRounding, meanInterval, studentReach } from "./mean.ts";
import type { Moments } from "./moments.ts";

export interface Standing {
  verdict: "met" | "short" | "out of reach";
  /** The furthest that an end of the interval lies from its figure. Infinite if it is open. */
  reach: number;
  /** A guess at the runs that it takes in all. */
  needed: number;
}

export interface MeanTarget {
  /** Played so far. Some may lack the value. */
  runs: number;
  wanted: number;
  relative: boolean;
  /** A rate is known beforehand to be 0 or 1, and so has no tail. Luck cannot move an exact value. */
  nature: "rate" | "random" | "exact";
  /** The least chance, in one run, of the rare events that are known of. */
  rarest: number;
  mostRuns: number;
}

/** Neither end of Wilson's interval is ever further from the rate than this, divided by √n. */
export const WIDEST_REACH = 0.98;

/**
 * A narrow interval is likeliest in just those samples that have missed a rare large value. This many runs meet one
 * that comes once in 1,000 with a chance of 98%.
 */
const FEWEST_RUNS = 4096;
/** The same chance of meeting a rarer event, if it is known of. */
const EXPECTED_MEETINGS = 4;
const FEWEST_VALUES = 256;
/** n / kurtosis is about the number of runs that carry the spread. With fewer, the spread itself is in doubt. */
const FEWEST_CARRYING = 30;
/** After this many runs, a value that has not varied, or that would need more than the most there can be, is given up. */
const PATIENCE = 2 ** 20;
/** After this many, so is one that a few runs still carry: its variance may well be infinite. */
const PATIENCE_WITH_TAILS = 2 ** 24;

const squared = (value: number): number => value * value;
const reachOf = (value: number, { low, high }: Interval): number => Math.max(value - low, high - value);

export function judgeRates(counts: readonly number[], runs: number, wanted: number): Standing {
  const reach = counts.reduce((widest, count) => Math.max(widest, reachOf(count / runs, wilson(count, runs))), 0);
  return { verdict: reach <= wanted ? "met" : "short", reach, needed: runs * squared(reach / wanted) };
}

export function judgeMean(
  moments: Moments,
  { runs, wanted, relative, nature, rarest, mostRuns }: MeanTarget,
): Standing {
  const { n, mean, min, max } = moments;
  const isPatient = runs < PATIENCE;
  const hasVaried = n > 0 && (nature === "exact" || !isRounding(max - min, mean));
  if (n === 0 || (!hasVaried && (nature === "random" || (relative && mean === 0))))
    return { verdict: isPatient ? "short" : "out of reach", reach: Infinity, needed: PATIENCE };

  const interval = nature === "rate" ? wilson(moments.sum, n) : meanInterval(moments, nature === "random");
  const width = reachOf(mean, interval);
  const reach = relative && width > 0 ? width / Math.abs(mean) : width;
  const kurtosis = nature === "random" ? moments.shape.kurtosis : 1;
  // The upper end of the spread's own interval, so that a sample which is calm by luck does not stop early.
  const margin = Math.sqrt(1 + Z_95 * Math.sqrt(Math.max(0, kurtosis - 1) / n));
  const fewest =
    nature === "random"
      ? Math.max(
          FEWEST_RUNS,
          Math.min(PATIENCE, EXPECTED_MEETINGS / rarest),
          (runs / n) * Math.max(FEWEST_VALUES, FEWEST_CARRYING * kurtosis),
        )
      : 0;
  if (reach * margin <= wanted && runs >= fewest) return { verdict: "met", reach, needed: runs };

  const plain = studentReach(moments);
  const atBest = runs * squared(plain / wanted / (relative ? Math.abs(mean) + plain : 1));
  const needed = Math.max(fewest, Number.isFinite(reach) ? runs * squared((reach * margin) / wanted) : atBest);
  const isHopeless = (!isPatient && atBest > mostRuns) || (runs >= PATIENCE_WITH_TAILS && runs < fewest);
  return { verdict: isHopeless ? "out of reach" : "short", reach, needed };
}
