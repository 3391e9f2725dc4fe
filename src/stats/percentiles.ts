import { quantileOf } from "./distribution.ts";
import { settleRanks, sortByCounting } from "./select.ts";

export type Percentiles = Record<"p10" | "p25" | "p50" | "p75" | "p90", number>;

const SHARES = [0.1, 0.25, 0.5, 0.75, 0.9];

export function percentilesBy(quantile: (q: number) => number): Percentiles {
  const [p10, p25, p50, p75, p90] = SHARES.map(quantile);
  return { p10, p25, p50, p75, p90 };
}

/** The built-in sort is the quicker until V8 has optimised ours, and a short command never has more values than this. */
const COLD_VALUES = 100_000;
let valuesSeen = 0;

/** Reorders the values, none of which may be missing. */
export function selectPercentiles(values: Float64Array): Percentiles {
  const places = SHARES.map((q) => q * (values.length - 1));
  valuesSeen += values.length;
  if (valuesSeen < COLD_VALUES) values.sort();
  else if (!sortByCounting(values)) settleRanks(values, [...places.map(Math.floor), ...places.map(Math.ceil)]);
  return percentilesBy((q) => quantileOf((rank) => values[rank], values.length, q));
}
