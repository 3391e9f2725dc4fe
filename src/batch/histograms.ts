// Histograms of runs. Batches that are drawn together get the same bins.
import { sum } from "../common/numbers.ts";
import type { Distribution } from "../stats/distribution.ts";
import { type Binning, type Extent, evenBins, extentOf, logarithmicBins } from "../stats/histogram.ts";

const MAX_BINS = 40;
/** With more than this share of the values in the first of its even bins, a histogram shows nothing. */
const HEAPED = 0.75;

/** True for a range that a logarithmic scale can show, and shows better. */
export function isVast(min: number, max: number): boolean {
  return min > 1e-300 && max >= 1000 * min;
}

/** Distributions counted in the same bins. One that is missing counts nothing. */
export interface Histograms extends Binning {
  counts: number[][];
}

function histogramsIn(binning: Binning, distributions: readonly (Distribution | undefined)[]): Histograms {
  return { ...binning, counts: distributions.map((one) => one?.countIn(binning.spans) ?? binning.spans.map(() => 0)) };
}

function extentAmong(distributions: readonly (Distribution | undefined)[]): Extent | undefined {
  return extentOf(distributions.flatMap((one) => (one?.n ? [one] : [])));
}

/** At least one of them must have a value. */
export function lengthHistograms(lengths: readonly (Distribution | undefined)[]): Histograms {
  return histogramsIn(evenBins(extentAmong(lengths) as Extent, MAX_BINS), lengths);
}

/** Undefined if none has a value. */
export function valueHistograms(distributions: readonly (Distribution | undefined)[]): Histograms | undefined {
  const extent = extentAmong(distributions);
  if (!extent) return undefined;
  const even = histogramsIn(evenBins(extent, MAX_BINS), distributions);
  const isHeaped = even.counts.some((counts) => counts[0] > HEAPED * sum(counts));
  return isHeaped && isVast(extent.min, extent.max)
    ? histogramsIn(logarithmicBins(extent, MAX_BINS), distributions)
    : even;
}
