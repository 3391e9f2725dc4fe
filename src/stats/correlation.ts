// Correlations, with 95% intervals that assume nothing about the shape of the data.
import { type Interval, studentT } from "./intervals.ts";
import { tailFactors } from "./mean.ts";
import { Moments } from "./moments.ts";
import { dot, exp } from "./portable.ts";

/** A near-perfect fit leans on its few worst runs, but stays near perfect unless a column has a long tail. */
const MAX_STRETCH = 2;

/** A column as standard scores, whose mean square is 1. */
export interface Scores {
  z: Float64Array;
  /** For ranks: the first place of each value in sorted order, and the spread of the ranks as shares of the count. */
  ranking?: { places: Uint32Array; spread: number };
}

export interface Correlation {
  r: number;
  n: number;
  /** The standard error, and the degrees of freedom that its own estimate has. */
  error: number;
  degrees: number;
  /** How many times its reach the interval needs toward 0: a longer batch would meet larger values, which could undo it. */
  stretch: number;
}

/** Undefined if the column never varies. No value may be missing. */
export function scoresOf(values: Float64Array): Scores | undefined {
  const { mean, sd, n } = new Moments().addAll(values);
  if (sd === 0) return undefined;
  const spread = sd * Math.sqrt((n - 1) / n);
  const z = new Float64Array(n);
  for (let row = 0; row < n; row++) z[row] = (values[row] - mean) / spread;
  return { z };
}

/** Ties share their average rank. */
export function rankScoresOf(values: Float64Array): Scores | undefined {
  const n = values.length;
  const sorted = values.toSorted();
  const [places, ties] = [new Uint32Array(n), new Uint32Array(n)];
  for (let row = 0; row < n; row++) {
    let low = 0;
    for (let size = n; size > 1; ) {
      const half = size >> 1;
      low += half * +(sorted[low + half - 1] < values[row]);
      size -= half;
    }
    places[row] = low;
    ties[low]++;
  }
  const shares = new Float64Array(n);
  let squares = 0;
  for (let row = 0; row < n; row++) {
    shares[row] = (places[row] + ties[places[row]] / 2) / n - 0.5;
    squares += shares[row] * shares[row];
  }
  const scores = scoresOf(shares);
  return scores && { ...scores, ranking: { places, spread: Math.sqrt(squares / n) } };
}

/** The delta method: the error comes from each pair's influence on the estimate. */
export function correlate(x: Scores, y: Scores): Correlation {
  const n = x.z.length;
  // The squares sum to n but for rounding. Using them makes a perfect correlation exactly 1.
  const r = Math.max(-1, Math.min(1, dot(x.z, y.z) / Math.sqrt(dot(x.z, x.z) * dot(y.z, y.z))));

  const influences = new Float64Array(n);
  for (let row = 0; row < n; row++)
    influences[row] = x.z[row] * y.z[row] - (r / 2) * (x.z[row] * x.z[row] + y.z[row] * y.z[row]);
  addRankInfluence(influences, x, y, r);
  addRankInfluence(influences, y, x, r);

  const moments = new Moments().addAll(influences);
  const { mean } = moments;
  let squares = 0;
  let fourths = 0;
  for (let row = 0; row < n; row++) {
    const square = (influences[row] - mean) * (influences[row] - mean);
    squares += square;
    fourths += square * square;
  }
  // Satterthwaite's rule: where a few runs carry the estimate, as with a rare ending, its error is poorly known.
  const degrees = Math.min(n - 2, (2 * squares * squares) / Math.abs(fourths - (squares * squares) / n) || n);
  const tails = [x, y].filter(hasTail);
  const { low, high } = tailFactors(moments);
  const stretch = tails.some(hasLongTail) ? Infinity : tails.length > 1 ? Math.min(r > 0 ? low : high, MAX_STRETCH) : 1;
  return { r, n, error: Math.sqrt(squares / n / Math.max(1, n - 3)), degrees, stretch };
}

/** Ranks have none, and neither does a yes or no. */
function hasTail({ z, ranking }: Scores): boolean {
  return !ranking && !new Moments().addAll(z).isTwoValued;
}

/** True if a few runs carry its variance. */
function hasLongTail({ z }: Scores): boolean {
  return tailFactors(new Moments().addAll(z.map((score) => score * score))).high === Infinity;
}

/** A value also raises the rank of every value above it, and of those that tie with it by half. */
function addRankInfluence(influences: Float64Array, { z, ranking }: Scores, other: Scores, r: number): void {
  if (!ranking) return;
  const n = z.length;
  const pulls = new Float64Array(n);
  for (let row = 0; row < n; row++) pulls[ranking.places[row]] += (other.z[row] - r * z[row]) / ranking.spread / n;
  for (let place = n - 1, above = 0; place >= 0; place--) {
    const own = pulls[place];
    pulls[place] = above + own / 2;
    above += own;
  }
  for (let row = 0; row < n; row++) influences[row] += pulls[ranking.places[row]];
}

/** Made on Fisher's scale, so it stays within -1 and 1, unless a long tail leaves it open toward 0. */
export function correlationInterval({ r, n, error, degrees, stretch }: Correlation): Interval {
  if (n < 4) return { low: -1, high: 1 };
  if (Math.abs(r) === 1) return { low: r, high: r };
  const width = (studentT(Math.max(1, Math.floor(degrees))) * error) / (1 - r * r);
  const end = (side: 1 | -1): number => {
    const factor = side * r < 0 ? stretch : 1;
    if (factor === Infinity) return side * Infinity;
    // The hyperbolic tangent, whose addition rule then saves taking its inverse.
    const reach = side * (1 - 2 / (exp(2 * Math.min(factor * width, 20)) + 1));
    return (r + reach) / (1 + r * reach);
  };
  return { low: end(-1), high: end(1) };
}
