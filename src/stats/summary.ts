import { meanInterval } from "./intervals.ts";
import type { Moments } from "./moments.ts";
import { settleRanks, sortByCounting } from "./select.ts";

/** `low` and `high` bound a 95% interval for the mean. */
export interface Stats {
  n: number;
  mean: number;
  low: number;
  high: number;
  sd: number;
  min: number;
  p10: number;
  p25: number;
  p50: number;
  p75: number;
  p90: number;
  max: number;
}

/** Linear between order statistics: type 7 of Hyndman and Fan (1996), as in R and NumPy. */
export function quantile(sorted: ArrayLike<number>, q: number): number {
  const place = q * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

const PERCENTILES = [0.1, 0.25, 0.5, 0.75, 0.9];

export type Percentiles = Pick<Stats, "p10" | "p25" | "p50" | "p75" | "p90">;

export function percentilesOf(sorted: ArrayLike<number>): Percentiles {
  const [p10, p25, p50, p75, p90] = PERCENTILES.map((q) => quantile(sorted, q));
  return { p10, p25, p50, p75, p90 };
}

/** Percentiles come from `kept`, which may hold only the first of the values. It is reordered. */
export function summarise(moments: Moments, kept: Float64Array): Stats | null {
  if (moments.n === 0) return null;
  const { n, mean, sd, min, max } = moments;
  const places = PERCENTILES.map((q) => q * (kept.length - 1));
  if (!sortByCounting(kept, min, max)) settleRanks(kept, [...places.map(Math.floor), ...places.map(Math.ceil)]);
  return { n, mean, ...meanInterval(moments), sd, min, ...percentilesOf(kept), max };
}
