// Checks of samples against known answers. Seeds are fixed, and each bound is one that chance passes 1 time in 10,000.
import { expect } from "vitest";

const Z = 3.9;

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

export function expectRate(count, trials, chance, sigmas = Z) {
  expect(Math.abs(count - trials * chance)).toBeLessThanOrEqual(sigmas * Math.sqrt(trials * chance * (1 - chance)));
}

/** For a metric's stats. */
export function expectMean({ mean: found, sd, n }, expected) {
  expect(Math.abs(found - expected)).toBeLessThanOrEqual((Z * sd) / Math.sqrt(n));
}

/** Pearson's chi-square, against the Wilson-Hilferty approximation of its upper quantile. */
export function expectCounts(counts, chances) {
  const total = sum(counts);
  const statistic = sum(counts.map((count, bin) => (count - total * chances[bin]) ** 2 / (total * chances[bin])));
  const spread = 2 / (9 * (counts.length - 1));
  expect(statistic).toBeLessThan((counts.length - 1) * (1 - spread + Z * Math.sqrt(spread)) ** 3);
}

/** Kolmogorov-Smirnov. */
export function expectContinuous(values, cdf) {
  const sorted = Float64Array.from(values).sort();
  const { length } = sorted;
  const gap = sorted.reduce(
    (worst, x, rank) => Math.max(worst, cdf(x) - rank / length, (rank + 1) / length - cdf(x)),
    0,
  );
  expect(gap * Math.sqrt(length)).toBeLessThan(2.23);
}
