// Intervals against truths that are known in closed form.
import { expect, test } from "vitest";
import { statsText } from "../../src/report/digits.ts";
import { gateLine } from "../../src/report/gates.ts";
import { compare, coverage, oneTick, sensitivity, sweep } from "../analysis/support.ts";
import { lab, run, world } from "../support/lab.ts";

const RAID = {
  run: { max_ticks: 1 },
  vars: {
    tries: "1 + poisson(3)",
    hits: "binomial(tries, 0.25)",
    delay: "exponential(1)",
    roll: "uniform(0, 1)",
    z: "normal(0, 1)",
    winner: "dice(1, 3)",
  },
  metrics: { logged: { value: "delay", when: "roll < 0.85" }, bounty: { value: "40", when: "winner == 1" } },
};
const raid = (gates) => world({ ...RAID, gates });
const wins = [1, 2, 3].map((side) => `rate(winner == ${side})`);

test("over 400 seeds, any formula of aggregates covers its truth at least 92% of the time", async () => {
  const truths = Object.entries({
    "sum(hits) / sum(tries)": 0.25,
    "mean(tries) - mean(hits)": 3,
    "mean(logged) - mean(delay)": 0,
    "sqrt(mean((roll + 500) ^ 2) - mean(roll + 500) ^ 2)": Math.sqrt(1 / 12),
    "sum(bounty)": 40_000 / 3,
    "quantile(delay, 0.75) - quantile(delay, 0.25)": Math.log(3),
    "mean(delay) - median(delay)": 1 - Math.LN2,
    [`abs(${wins[0]} - ${wins[1]})`]: 0,
    [`max(${wins.join(", ")}) - min(${wins.join(", ")})`]: 0,
  });
  const scenario = await lab.loadScenario(
    raid(Object.fromEntries(truths.map(([value], index) => [`g${index}`, { value, min: -1 }]))),
  );
  const held = await coverage(400, async (seed) => {
    const { gates } = await lab.run(scenario, { seed });
    return Object.fromEntries(gates.map(({ low, high }, index) => [truths[index][0], [low, truths[index][1], high]]));
  });
  // The upper limit keeps an interval from passing by being wide.
  expect(Object.entries(held).filter(([, share]) => share < 0.92 || share > 0.99)).toEqual([]);
});

test("over 400 seeds, a false gate on what the batch cannot bound seldom passes unmarked", async () => {
  // The truths are ln 1000 = 6.91, 2, e^4.5 = 90.0 and its negative.
  const scenario = await lab.loadScenario(
    raid({
      quantile: { value: "quantile(delay, 0.999)", max: 6.4 },
      prize: { value: "mean(2000 * (roll < 0.001))", max: 1 },
      tail: { value: "mean(exp(3 * z))", max: 80 },
      debt: { value: "mean(-exp(3 * z))", min: -80 },
    }),
  );
  const fooled = { quantile: 0, prize: 0, tail: 0, debt: 0 };
  for (let seed = 0; seed < 400; seed++) {
    for (const { id, passed, withinNoise } of (await lab.run(scenario, { seed })).gates)
      fooled[id] += +(passed && !withinNoise);
  }
  expect(Object.entries(fooled).filter(([, count]) => count > 0.08 * 400)).toEqual([]);
});

test("a sum counts a missing value as 0, in its interval too", async () => {
  const { gates } = await run(
    raid({ a: { value: "sum(bounty)", min: 0 }, b: { value: "sum(40 * (winner == 1))", min: 0 } }),
  );
  expect({ ...gates[0], id: "b" }).toEqual(gates[1]);
  expect((gates[0].high - gates[0].low) / 2 / (1.96 * 40 * Math.sqrt((1000 * 2) / 9))).toBeCloseTo(1, 1);
});

test("an end that the batch cannot bound is null, and prints as infinite", async () => {
  const { gates } = await run(
    raid({ a: { value: "quantile(delay, 0.9999)", max: 100 }, b: { value: "mean(5 * (roll < 1e-9))", max: 100 } }),
  );
  expect(gates).toMatchObject([
    { low: expect.any(Number), high: null, passed: true, withinNoise: true },
    { value: 0, high: null, passed: true, withinNoise: true },
  ]);
  expect(gateLine(gates[0])).toMatch(/\.\.∞\), within sampling noise$/);
});

test("a value that no draw can move is exact", async () => {
  const source = world({ run: { max_ticks: 3 }, vars: { n: 7 }, gates: { g: { value: "mean(n)", min: 7, max: 7 } } });
  expect((await run(source)).gates).toMatchObject([{ low: 7, high: 7, passed: true, withinNoise: false }]);
});

test("percentiles, the histogram and quantile gates use every run of a large batch", async () => {
  const { gates, metrics, histogram, sampleSize } = await run(
    world({
      run: { max_ticks: 1, runs: 400_000 },
      vars: { x: "exponential(1)" },
      gates: { least: { value: "quantile(x, 0)", min: 0 }, most: { value: "quantile(x, 1)", min: 0 } },
    }),
  );
  expect(gates.map(({ value }) => value)).toEqual([metrics.x.min, metrics.x.max]);
  expect([histogram.counts.timeout, sampleSize]).toEqual([[400_000], 400_000]);
  expect(Math.abs(metrics.x.p50 - Math.LN2)).toBeLessThan(3 / Math.sqrt(400_000));
});

test("Pearson's interval covers the truth for a long-tailed output", async () => {
  const source = oneTick({ z: "normal(0, 1)" }, { metrics: { y: "exp(1.5 * z)" } });
  const truth = 1.5 / Math.sqrt(Math.exp(2.25) - 1);
  const held = await coverage(100, async (seed) => {
    const [input] = (await sensitivity(source, { metric: "y", seed })).inputs;
    return { r: [input.pearsonLow, truth, input.pearsonHigh] };
  });
  expect(held.r).toBeGreaterThanOrEqual(0.92);
});

const MARCH = world({
  run: { max_ticks: 80 },
  params: { desertion: 0.01 },
  vars: { miles: 0, deserted: 0, stride: "uniform(1, 4)" },
  rules: { tick: ["miles += stride", "deserted = chance(desertion)"] },
  endings: { home: { when: "miles >= 50", priority: 1 }, lost: { when: "deserted" } },
  metrics: { arrival: { value: "ticks", when: "ended(home)" } },
});

test("a change that only picks which runs have a metric has no paired effect, in compare and in sweep", async () => {
  const { arrival } = (await compare(MARCH, { set: { "params.desertion": 0.06 } })).metrics;
  expect(arrival.high).toBeLessThan(0);
  expect(arrival.paired).toMatchObject({ difference: 0, low: 0, high: 0 });

  const { points } = await sweep(MARCH, { vary: [{ path: "params.desertion", low: 0.01, high: 0.06, steps: 2 }] });
  expect(points[1].changes.metrics.arrival).toEqual({ difference: 0, low: 0, high: 0 });
});

test("sweep and compare give one interval for one change", async () => {
  const { endings, metrics } = await compare(MARCH, { set: { "params.desertion": 0.011 } });
  const { points } = await sweep(MARCH, { vary: [{ path: "params.desertion", low: 0.01, high: 0.011, steps: 2 }] });
  expect(endings.home).toMatchObject(points[1].changes.endings.home);
  expect(metrics.miles.paired).toMatchObject(points[1].changes.metrics.miles);
});

test.each([1815.5, 0.99993, 1.0007, 123_456_789.25, 3e-7])(
  "a mean of %d is printed within its reach",
  async (truth) => {
    const { metrics } = await run(world({ run: { max_ticks: 1 }, vars: { x: `${truth} * (1 + normal(0, 1e-6))` } }));
    const text = statsText(metrics.x);
    const [mean, reach] = [text.mean, text.reach].map((figure) => Number(figure.replaceAll(",", "")));
    expect(Math.abs(mean - metrics.x.mean)).toBeLessThan(reach / 10);
    expect(new Set([metrics.x.p10, metrics.x.p50, metrics.x.p90].map(text.format)).size).toBe(3);
  },
);
