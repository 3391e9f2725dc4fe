import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { correlate, rankScoresOf, scoresOf } from "../src/stats/correlation.ts";
import { evenBins } from "../src/stats/histogram.ts";
import { pairedRateInterval, quantileRanks, studentT, wilson } from "../src/stats/intervals.ts";
import { Sample } from "../src/stats/sample.ts";
import { sum } from "./support/fit.ts";

function sampleOf(values, capacity = values.length) {
  const sample = new Sample(capacity);
  sample.addAll(Float64Array.from(values));
  return sample;
}

const statsOf = (values, capacity) => sampleOf(values, capacity).stats(false);
const coefficient = (score) => (x, y) => correlate(score(Float64Array.from(x)), score(Float64Array.from(y))).r;
const [pearson, spearman] = [scoresOf, rankScoresOf].map(coefficient);

// NIST StRD, univariate summary statistics: one central value, then 500 pairs on either side of it.
const numAcc = (centre, below, above) => [centre, ...Array.from({ length: 500 }, () => [below, above]).flat()];

test.each([
  ["NumAcc1", [10000001, 10000003, 10000002], 10000002, 1],
  ["NumAcc2", numAcc(1.2, 1.1, 1.3), 1.2, 0.1],
  ["NumAcc3", numAcc(1000000.2, 1000000.1, 1000000.3), 1000000.2, 0.1],
  ["NumAcc4", numAcc(10000000.2, 10000000.1, 10000000.3), 10000000.2, 0.1],
])("the mean and spread match NIST's %s", (_, values, mean, sd) => {
  const stats = statsOf(values);
  expect(Math.abs(stats.mean / mean - 1)).toBeLessThan(1e-15);
  expect(Math.abs(stats.sd / sd - 1)).toBeLessThan(1e-8);
});

// Anscombe (1973). The published correlation is 0.816; the exact figures are SciPy's.
describe.each([
  {
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5],
    y: [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68],
    r: 0.8164205163448395,
    rho: 0.8181818181818182,
  },
  {
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5],
    y: [9.14, 8.14, 8.74, 8.77, 9.26, 8.1, 6.13, 3.1, 9.13, 7.26, 4.74],
    r: 0.8162365060002426,
    rho: 0.690909090909091,
  },
  {
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5],
    y: [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73],
    r: 0.816286739489598,
    rho: 0.990909090909091,
  },
  {
    x: [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8],
    y: [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
    r: 0.8165214368885028,
    rho: 0.5,
  },
])("Anscombe's set %#", ({ x, y, r, rho }) => {
  test("has the published moments", () => {
    expect(statsOf(x).mean).toBe(9);
    expect(statsOf(x).sd ** 2).toBeCloseTo(11, 12);
    expect(statsOf(y).mean).toBeCloseTo(7.5, 2);
  });

  test("has its correlations", () => {
    expect(pearson(x, y)).toBeCloseTo(r, 12);
    expect(spearman(x, y)).toBeCloseTo(rho, 12);
  });
});

test("a constant has no scores to correlate", () => {
  expect([scoresOf, rankScoresOf].map((score) => score(Float64Array.of(4, 4, 4)))).toEqual([undefined, undefined]);
});

// Newcombe (1998), Statistics in Medicine 17, pages 857 and 2635, as transcribed in the tests of R's ratesci.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i", (count, n, low, high) => {
  const found = wilson(count, n);
  expect(Math.max(Math.abs(found.low - low), Math.abs(found.high - high))).toBeLessThan(1e-4);
});

test.each([
  [36, 12, 2, 0, 0.0569, 0.3404],
  [20, 12, 2, 16, 0.0562, 0.3292],
  [18, 12, 2, 18, 0.0562, 0.329],
  [36, 14, 0, 0, 0.1528, 0.4167],
  [35, 14, 0, 1, 0.1461, 0.4175],
  [18, 14, 0, 18, 0.1441, 0.3963],
  [2, 97, 1, 0, 0.8721, 0.9854],
  [1, 97, 1, 1, 0.8736, 0.985],
  [0, 29, 1, 0, 0.6666, 0.9882],
  [2, 98, 0, 0, 0.9178, 0.9945],
  [1, 98, 0, 1, 0.9171, 0.9916],
  [0, 30, 0, 0, 0.8395, 1],
  [54, 0, 0, 0, -0.0664, 0.0664],
  [53, 0, 0, 1, -0.0729, 0.0729],
  [30, 0, 0, 24, -0.0358, 0.0358],
])("Newcombe's paired interval for %i, %i, %i, %i", (both, firstOnly, secondOnly, neither, low, high) => {
  const found = pairedRateInterval({ both, firstOnly, secondOnly, neither });
  expect(Math.max(Math.abs(found.low - low), Math.abs(found.high - high))).toBeLessThan(1e-4);
});

// Any printed table of Student's t.
test.each([
  [1, 12.706],
  [4, 2.776],
  [10, 2.228],
  [11, 2.201],
  [30, 2.042],
  [120, 1.98],
])("t for %i degrees of freedom", (degrees, t) => {
  expect(studentT(degrees)).toBeCloseTo(t, 3);
});

test("percentiles are those of a full sort", () => {
  const small = fc.integer({ min: -3, max: 9 });
  const kinds = [small, small.map((whole) => whole / 2), fc.oneof(small, fc.integer())];
  const values = fc.oneof(...kinds.map((kind) => fc.array(kind, { minLength: 1, maxLength: 300, size: "max" })));
  fc.assert(
    fc.property(values, (list) => {
      const sorted = list.toSorted((a, b) => a - b);
      const stats = statsOf(list);
      for (const percent of [10, 25, 50, 75, 90]) {
        const place = (percent / 100) * (list.length - 1);
        const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
        expect(stats[`p${percent}`]).toBeCloseTo(below + (above - below) * (place - Math.floor(place)), 4);
      }
    }),
    { seed: 1 },
  );
});

test("past its capacity a sample still counts and ranks every value", () => {
  expect(statsOf([1, Number.NaN, 2, 3, 100, 200], 3)).toMatchObject({ n: 5, mean: 61.2, max: 200, p50: 3 });
});

describe("a sample of 300,000 values that may keep 20,000", () => {
  const n = 300_000;
  // Every rank once, so that a value's true rank is known.
  const shuffled = (rank) => (rank * 104_729) % n;
  const exponential = (rank) => -Math.log(1 - (rank + 0.5) / n);

  test.each([
    ["in no order", shuffled],
    ["falling", (index) => n - 1 - index],
  ])("places each quantile within a tenth of its standard error, %s", (_, rankAt) => {
    const values = Array.from({ length: n }, (_, index) => exponential(rankAt(index)));
    const distribution = sampleOf(values, 20_000).distribution();
    for (const q of [0.0001, 0.01, 0.1, 0.5, 0.9, 0.999, 0.99999]) {
      const rank = (1 - Math.exp(-distribution.quantile(q))) * n - 0.5;
      expect(Math.abs(rank - q * (n - 1)), `${q}`).toBeLessThan(0.1 * Math.sqrt(n * q * (1 - q)));
    }
    expect([distribution.quantile(0), distribution.quantile(1)]).toEqual([exponential(0), exponential(n - 1)]);
  });

  test("gives the same digits however the values are cut", () => {
    const values = Float64Array.from({ length: n }, (_, index) => exponential(shuffled(index)));
    const pieces = new Sample(20_000);
    for (let from = 0; from < n; from += 7001) pieces.addAll(values.subarray(from, from + 7001));
    expect(pieces.stats(false)).toEqual(statsOf(values, 20_000));
  });
});

test("a quantile is bounded by the binomial's order statistics, or by nothing", () => {
  // The 40th and 61st of 100 bound a median. All of 1,000 values lie below the 0.999 quantile with chance 0.37.
  expect(quantileRanks(100, 0.5)).toEqual({ low: 39, high: 60 });
  expect(quantileRanks(1000, 0.999).high).toBe(1000);
  expect(quantileRanks(5, 0.5)).toEqual({ low: -1, high: 5 });
});

test("the mean of the largest numbers of both signs is 0", () => {
  const values = [...Array(500).fill(1e308), ...Array(500).fill(-1e308)];
  expect(Math.abs(statsOf(values).mean)).toBeLessThan(1e294);
});

test.each([1e-300, 1e-170, 1e160, 5e307])("values of size %d keep their mean and spread", (unit) => {
  const { mean, sd } = statsOf([1, 3, 2].map((value) => value * unit));
  expect([mean / unit, sd / unit]).toEqual([expect.closeTo(2, 12), expect.closeTo(1, 12)]);
});

test("how values are cut into batches changes no digit", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1e9, max: 1e9 }), { minLength: 2 }), fc.nat(), (list, cut) => {
      const values = Float64Array.from(list);
      const pieces = new Sample(list.length);
      pieces.addAll(values.subarray(0, cut % list.length));
      pieces.addAll(values.subarray(cut % list.length));
      expect(pieces.stats(false)).toEqual(statsOf(list));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("whole numbers that are counted in bulk give the digits of adding them one by one", () => {
  const stretch = fc.record({
    least: fc.constantFrom(-3, 0, 0, 0, 0, 0, 0.25, 2 ** 31 - 3, -(2 ** 31)),
    span: fc.constantFrom(1, 2, 6, 300),
    offsets: fc.array(fc.option(fc.nat(), { nil: Number.NaN, freq: 100 }), { maxLength: 700, size: "max" }),
  });
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 6 }), fc.integer({ min: 1, max: 2000 }), (stretches, capacity) => {
      const chunks = stretches.map(({ least, span, offsets }) => offsets.map((offset) => least + (offset % span)));
      const pieces = new Sample(capacity);
      for (const chunk of chunks) pieces.addAll(Float64Array.from(chunk));
      const whole = sampleOf(chunks.flat(), capacity);
      expect([pieces.stats(true), pieces.moments.shape]).toEqual([whole.stats(true), whole.moments.shape]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("whole numbers too far apart for exact fourth powers give the same digits however they are cut", () => {
  const values = Float64Array.from({ length: 120_000 }, (_, index) => (index * 7919) % 20_011);
  const pieces = new Sample(1000);
  for (let from = 0; from < values.length; from += 30_000) pieces.addAll(values.subarray(from, from + 30_000));
  expect(pieces.moments.shape).toEqual(sampleOf(values).moments.shape);
});

test("a constant has exactly its value as mean, and no spread", () => {
  expect(statsOf(Array(1000).fill(0.1))).toMatchObject({ mean: 0.1, sd: 0, low: 0.1, high: 0.1 });
  expect(statsOf([Number.NaN])).toBeNull();
});

test("bins hold every value", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(10_000_000), { minLength: 1 }), (values) => {
      const distribution = sampleOf(values).distribution();
      const counts = distribution.countIn(evenBins(distribution, 40).spans);
      expect(counts.length).toBeLessThanOrEqual(40);
      expect(sum(counts)).toBe(values.length);
    }),
    { seed: 1 },
  );
});
