import type { Span } from "./histogram.ts";
import { type Interval, quantileRanks } from "./intervals.ts";
import { sortByCounting } from "./select.ts";

/** Distinct values in rising order. `counts[2i + 1]` equal value i, and `counts[2i]` lie between it and the one before. */
export interface Counted {
  values: Float64Array;
  counts: Float64Array;
}

export const NOTHING_COUNTED: Counted = { values: new Float64Array(0), counts: new Float64Array(1) };

/** The first place from `low` whose value is not below `value`, or `high` if there is none before that. */
export function placeOf(sorted: Float64Array, value: number, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place after the last value that equals the one at `first`. Its steps double, since ties may be few or many. */
function endOfTies(sorted: Float64Array, first: number): number {
  let last = first;
  let step = 1;
  for (; last + step < sorted.length && sorted[last + step] === sorted[first]; step *= 2) last += step;
  for (step >>= 1; step > 0; step >>= 1)
    if (last + step < sorted.length && sorted[last + step] === sorted[first]) last += step;
  return last + 1;
}

/** Each of `added`, which is sorted in place, must be new and lie in an empty gap. */
export function withValues({ values, counts }: Counted, added: Float64Array): Counted {
  if (!sortByCounting(added)) added.sort();
  const merged = new Float64Array(values.length + added.length);
  const mergedCounts = new Float64Array(2 * merged.length + 1);
  let length = 0;
  for (let old = 0, next = 0; old < values.length || next < added.length; length++) {
    if (next === added.length || (old < values.length && values[old] < added[next])) {
      merged[length] = values[old];
      mergedCounts[2 * length] = counts[2 * old];
      mergedCounts[2 * length + 1] = counts[2 * old++ + 1];
    } else {
      merged[length] = added[next];
      const first = next;
      next = endOfTies(added, first);
      mergedCounts[2 * length + 1] = next - first;
    }
  }
  return { values: merged.slice(0, length), counts: mergedCounts.slice(0, 2 * length + 1) };
}

/** The point this share of the way between two values, even if their difference overflows. */
function between(from: number, to: number, share: number): number {
  return Number.isFinite(to - from) ? from + share * (to - from) : from * (1 - share) + to * share;
}

/** Linear between order statistics: type 7 of Hyndman and Fan (1996), as in R and NumPy. */
export function quantileOf(valueAt: (rank: number) => number, n: number, q: number): number {
  const place = q * (n - 1);
  return between(valueAt(Math.floor(place)), valueAt(Math.ceil(place)), place % 1);
}

/** Values in order. Those that were only counted in a gap are taken to be spread evenly across it. */
export class Distribution {
  readonly n: number;
  /** NaN if there is no value. */
  readonly min: number;
  readonly max: number;
  readonly isWhole: boolean;
  readonly #values: Float64Array;
  /** The running totals of the counts. */
  readonly #totals: Float64Array;

  constructor({ values, counts }: Counted) {
    let total = 0;
    this.#values = values;
    this.#totals = new Float64Array(counts.length);
    for (let slot = 0; slot < counts.length; slot++) this.#totals[slot] = total += counts[slot];
    [this.n, this.min, this.max] = [total, values[0] ?? NaN, values.at(-1) ?? NaN];
    this.isWhole = values.every(Number.isSafeInteger);
  }

  /** NaN means missing. */
  static of(values: Float64Array): Distribution {
    return new Distribution(withValues(NOTHING_COUNTED, values.filter(Number.isFinite)));
  }

  /** Ranks count from 0. Beyond either end the value is infinite. */
  valueAt(rank: number): number {
    if (rank < 0 || rank >= this.n) return rank < 0 ? -Infinity : Infinity;
    const slot = placeOf(this.#totals, rank + 1);
    const next = this.#values[slot >> 1];
    if (slot % 2 === 1) return next;
    const [before, through] = [this.#totals[slot - 1], this.#totals[slot]];
    const value = between(this.#values[(slot >> 1) - 1], next, (rank - before + 1) / (through - before + 1));
    return this.isWhole ? Math.round(value) : value;
  }

  quantile(q: number): number {
    return quantileOf((rank) => this.valueAt(rank), this.n, q);
  }

  quantileInterval(q: number): Interval {
    const [value, { low, high }] = [this.quantile(q), quantileRanks(this.n, q)];
    return { low: Math.min(value, this.valueAt(low)), high: Math.max(value, this.valueAt(high)) };
  }

  /** For bins that lie side by side and cover every value. */
  countIn(spans: readonly Span[]): number[] {
    const edges = spans.map(({ from }) => this.#countBelow(from));
    return edges.map((below, bin) => (edges[bin + 1] ?? this.n) - below);
  }

  #countBelow(value: number): number {
    const place = placeOf(this.#values, value);
    const [from, to] = [this.#values[place - 1], this.#values[place]];
    const [before, through] = [this.#totals[2 * place - 1] ?? 0, this.#totals[2 * place]];
    if (before === through || value === to) return through;
    return before + Math.round((through - before) * ((value / 2 - from / 2) / (to / 2 - from / 2)));
  }
}
