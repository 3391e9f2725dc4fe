// 95% confidence intervals.
import { sum } from "../common/numbers.ts";

/** An end is infinite where the runs cannot bound the figure. */
export interface Interval {
  low: number;
  high: number;
}

/** A figure with its interval. */
export interface Estimate extends Interval {
  value: number;
}

/** An interval as results hold it, where an open end is null. */
export interface Bounds {
  low: number | null;
  high: number | null;
}

export const UNBOUNDED: Interval = { low: -Infinity, high: Infinity };

export function boundsOf({ low, high }: Interval): Bounds {
  return { low: Number.isFinite(low) ? low : null, high: Number.isFinite(high) ? high : null };
}

export function intervalOf({ low, high }: Bounds): Interval {
  return { low: low ?? -Infinity, high: high ?? Infinity };
}

/** Undefined if there is no value. */
export function estimateOf(value: number | null, low: number | null, high: number | null): Estimate | undefined {
  return value === null ? undefined : { value, ...intervalOf({ low, high }) };
}

export function isOpen({ low, high }: Interval): boolean {
  return high - low === Infinity;
}

/** True if chance alone is an unlikely cause of this difference. */
export function excludesZero({ low, high }: Interval): boolean {
  return low > 0 || high < 0;
}

export const Z_95 = 1.959963984540054;

/** Wilson's score interval (1927) for `count` successes in `n` trials. */
export function wilson(count: number, n: number): Interval {
  const square = Z_95 * Z_95;
  const centre = (count + square / 2) / (n + square);
  const reach = (Z_95 * Math.sqrt((count * (n - count)) / n + square / 4)) / (n + square);
  return { low: count === 0 ? 0 : centre - reach, high: count === n ? 1 : centre + reach };
}

const SMALL_T = [
  12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119, 2.3646243, 2.3060041, 2.2621572, 2.2281389,
];

/** Student's t at 97.5%. Beyond the table, the series of Abramowitz and Stegun 26.7.5 is good to 1e-5. */
export function studentT(degrees: number): number {
  return degrees <= SMALL_T.length ? SMALL_T[degrees - 1] : studentTAt(Z_95, degrees);
}

/** By that series, the t that leaves as much in its tails as the normal does beyond `z`. */
export function studentTAt(z: number, degrees: number): number {
  const s = z * z;
  const terms = [
    (s + 1) / 4,
    ((5 * s + 16) * s + 3) / 96,
    (((3 * s + 19) * s + 17) * s - 15) / 384,
    ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160,
  ];
  return z * (1 + terms.reduceRight((sum, term) => (sum + term) / degrees, 0));
}

/** The share of a normal distribution within `z` of its mean, by its Taylor series. Good to 1e-10 up to 6. */
function normalWithin(z: number): number {
  let sum = 0;
  for (let n = 0, term = z; Math.abs(term) > 1e-17; n++, term *= (-z * z) / (2 * n)) sum += term / (2 * n + 1);
  return sum * Math.sqrt(2 / Math.PI);
}

/** How many standard errors it takes for `count` estimates to stay within them all together, by Bonferroni's bound. */
export function jointZ(count: number): number {
  let [low, high] = [0, 6];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (normalWithin(middle) < 1 - 0.05 / count) low = middle;
    else high = middle;
  }
  return high;
}

/**
 * The ranks, from 0, of the two values that bound quantile `q` of what `n` values were drawn from. How many fall below
 * it is binomial. A rank of -1 or `n` lies beyond the values, which then cannot bound that side.
 */
export function quantileRanks(n: number, q: number): Interval {
  const mode = Math.min(n, Math.floor((n + 1) * q));
  // Each mass as a share of the mode's, so that no factorial is needed.
  const masses = (step: 1 | -1): number[] => {
    const found = [1];
    for (let k = mode, mass = 1; k !== (step > 0 ? n : 0) && mass > 1e-12; k += step) {
      mass *= step > 0 ? ((n - k) * q) / ((k + 1) * (1 - q)) : (k * (1 - q)) / ((n - k + 1) * q);
      found.push(mass);
    }
    return found;
  };
  const [down, up] = [masses(-1), masses(1)];
  const tail = 0.025 * (sum(down) + sum(up) - 1);
  const stepsWithin = (side: number[]): number => {
    let steps = side.length - 1;
    for (let beyond = side[steps]; beyond <= tail && steps > 0; beyond += side[steps]) steps--;
    return steps;
  };
  return { low: mode - stepsWithin(down) - 1, high: mode + stepsWithin(up) };
}

/** How the pairs of two yes-or-no outcomes fell. */
export interface PairedCounts {
  both: number;
  firstOnly: number;
  secondOnly: number;
  neither: number;
}

/** For the first rate less the second, on the same runs: method 10 of Newcombe (1998). */
export function pairedRateInterval({ both, firstOnly, secondOnly, neither }: PairedCounts): Interval {
  const n = both + firstOnly + secondOnly + neither;
  const [first, second] = [both + firstOnly, both + secondOnly];
  const association = both * neither - firstOnly * secondOnly;
  const corrected = association > 0 ? Math.max(association - n / 2, 0) : association;
  const phi = corrected === 0 ? 0 : corrected / Math.sqrt(first * (n - first) * second * (n - second));

  const [a, b] = [wilson(first, n), wilson(second, n)];
  const reach = (x: number, y: number): number => Math.sqrt(x * x - 2 * phi * x * y + y * y);
  const difference = (first - second) / n;
  return {
    low: difference - reach(first / n - a.low, b.high - second / n),
    high: difference + reach(a.high - first / n, second / n - b.low),
  };
}
