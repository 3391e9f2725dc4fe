// Histograms of runs. Batches that are drawn together get the same bins.
import { sum } from "../common/numbers.ts";
import { type Binning, countInSpans, type Extent, evenBins, extentOf, logarithmicBins } from "../stats/histogram.ts";

const MOST_BINS = 40;
/** With more than this share of the values in the first of its even bins, a histogram shows nothing. */
const HEAPED = 0.75;

/** True for a range that a logarithmic scale can show, and shows better. */
export function isVast(min: number, max: number): boolean {
  return min > 1e-300 && max >= 1000 * min;
}

export interface Lengths {
  /** What the numbers in `endings` stand for. */
  ids: readonly string[];
  endings: Float64Array;
  ticks: Float64Array;
}

/** For each batch, the counts of each of its endings. */
export function lengthHistograms(batches: readonly Lengths[]): Binning & { counts: Map<string, number[]>[] } {
  const lengths = batches.map(({ ticks }) => ticks);
  const binning = evenBins(extentOf(lengths) as Extent, MOST_BINS);
  const counts = batches.map(({ ids, endings, ticks }) => {
    const byEnding = ids.map((): number[] => []);
    for (let run = 0; run < endings.length; run++) byEnding[endings[run]].push(ticks[run]);
    return new Map(ids.map((id, index) => [id, countInSpans(byEnding[index], binning.spans)]));
  });
  return { ...binning, counts };
}

/** The counts of each column. Undefined if none has a value. */
export function valueHistograms(columns: readonly Float64Array[]): (Binning & { counts: number[][] }) | undefined {
  const extent = extentOf(columns);
  if (!extent) return undefined;
  const count = (binning: Binning) => ({
    ...binning,
    counts: columns.map((values) => countInSpans(values, binning.spans)),
  });
  const even = count(evenBins(extent, MOST_BINS));
  const isHeaped = even.counts.some((counts) => counts[0] > HEAPED * sum(counts));
  return isHeaped && isVast(extent.min, extent.max) ? count(logarithmicBins(extent, MOST_BINS)) : even;
}
