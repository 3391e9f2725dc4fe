import { expect, test } from "vitest";
import { comparisonCsv, comparisonReport } from "../../src/analysis/compare/report.ts";
import { columns, lab, run } from "../support/lab.ts";
import { compare, coverage, miscovered, oneTick, plain } from "./support.ts";

const coin = oneTick(
  { u: "uniform(0, 1)" },
  {
    params: { p: 0.3 },
    endings: { win: { when: "u < p" } },
    metrics: { y: "p * normal(10, 3)", prize: { value: "u", when: "ended(win)" } },
  },
);
const report = (result) =>
  comparisonReport(result, { paint: plain, sources: ["a", "b"], replayCommands: ["replay a", "replay b"] });

test.each([["journey/classic-balanced"], ["conflict/skirmish"], ["world/boss-fight"], [coin]])(
  "comparing %s with itself gives exactly zero",
  async (source) => {
    const result = await compare(source, { runs: 64 });
    const known = [...Object.values(result.endings), ...Object.values(result.metrics)].filter(({ a }) => a !== null);
    expect(new Set(known.flatMap(({ difference, low, high }) => [difference, low, high]))).toEqual(new Set([0]));
    expect(result.flips).toEqual([]);
    expect(report(result)).toContain("No difference");
  },
);

test("each side is what run gives, and the flips are the runs that differ", async () => {
  const options = { runs: 1500, seed: "x", set: { "params.p": 0.5 } };
  const result = await compare(coin, options);
  const [a, b] = [await run(coin, { ...options, set: {} }), await run(coin, options)];
  expect([result.a.digest, result.b.digest]).toEqual([a.digest, b.digest]);
  expect(result.endings.win).toMatchObject({ a: a.endings.win.rate, b: b.endings.win.rate });
  const [was, now] = [a.metrics.prize, b.metrics.prize];
  expect(result.metrics.prize).toMatchObject({ a: was.mean, b: now.mean, n: { a: was.n, b: now.n, both: was.n } });

  const draws = (await columns(coin, options))["params.u"];
  const flipped = [...draws.keys()].filter((index) => draws[index] >= 0.3 && draws[index] < 0.5);
  expect(result.flips).toEqual([{ from: "timeout", to: "win", count: flipped.length, runs: flipped.slice(0, 200) }]);
  expect(report(result)).toContain(`replay a ${flipped[0]}\nreplay b ${flipped[0]}`);
});

// Newcombe (1998), Statistics in Medicine 17, page 2635, table III.
test.each([
  [36, 12, 2, 0.0569, 0.3404],
  [20, 12, 2, 0.0562, 0.3292],
  [18, 14, 0, 0.1441, 0.3963],
])("of 50 runs, %i wins in both, %i in B alone and %i in A alone have Newcombe's interval", async (...row) => {
  const [both, onlyB, onlyA, low, high] = row;
  const sorted = (await columns(coin, { runs: 50 }))["params.u"].sort((x, y) => x - y);
  const below = (count) => `u < ${sorted[count] ?? 1}`;
  const [a, b] = [below(both + onlyA), `not ${below(onlyA)} and ${below(both + onlyA + onlyB)}`].map((when) =>
    oneTick({ u: "uniform(0, 1)" }, { endings: { win: { when } } }),
  );
  const { win } = (await compare(a, { b, runs: 50 })).endings;
  expect(win.difference).toBe((onlyB - onlyA) / 50);
  expect(Math.max(Math.abs(win.low - low), Math.abs(win.high - high))).toBeLessThan(1e-4);
});

test("95% intervals cover the truth about 95% of the time, also for a metric that some runs lack", async () => {
  const [a, b] = await Promise.all([0.3, 0.4].map((p) => lab.loadScenario(coin, { set: { "params.p": p } })));
  const held = await coverage(200, async (seed) => {
    const { endings, metrics } = await lab.compare(a, b, { runs: 300, seed });
    const around = ({ low, high }, truth) => [low, truth, high];
    return { rate: around(endings.win, 0.1), mean: around(metrics.y, 1), partial: around(metrics.prize, 0.05) };
  });
  expect(miscovered(held)).toEqual([]);
});

test("runs stay paired across the stretches that bound memory", async () => {
  const metrics = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`m${index}`, "u + p"]));
  const wide = oneTick({ u: "uniform(0, 100)" }, { params: { p: 0 }, metrics });
  const options = { runs: 2300, set: { "params.p": 1 } };
  const result = await compare(wide, options);
  expect(result.metrics.m999.high - result.metrics.m999.low).toBeLessThan(1e-12);
  expect(result.b.digest).toBe((await run(wide, options)).digest);
});

test("what one side lacks is null there", async () => {
  const result = await compare(coin, { b: "journey/classic-balanced", runs: 64, metrics: ["-y", "miles", "ticks"] });
  const unknown = { difference: null, low: null, high: null };
  expect(result.endings.win).toEqual({ a: expect.any(Number), b: null, ...unknown });
  expect(result.endings.boss_win).toEqual({ a: null, b: expect.any(Number), ...unknown });
  expect(result.metrics.miles).toMatchObject({ a: null, ...unknown, n: { a: 0, b: 64, both: 0 } });
  expect(result.metrics.ticks.low).toBeGreaterThan(100);
  expect(comparisonCsv(result)).toMatch(/^metric,'-y,-[\d.]+,,,,$/m);
  expect(report(result)).toMatch(/^miles +none +[\d,]+$/m);
  await expect(compare(coin, { metrics: ["prise"] })).rejects.toThrow('did you mean "prize"?');
});

test("B's own seed gives way to A's, and its errors are its own", async () => {
  const result = await compare(coin, { runs: 200, set: { "run.seed": 9, "metrics.y": "sqrt(u - 0.1)" } });
  expect(result.warnings).toEqual(["B has a seed of its own, but is played with A's"]);
  expect(result.a.errors).toEqual([]);
  expect(result.flips).toMatchObject([{ from: "win", to: "error", count: result.b.errors[0].count }]);
  expect(report(result)).toMatch(/In B, \d+ runs ended in error/);
});

test.each(["win", "ended(win)"])("%s as a metric has the interval of that ending", async (metric) => {
  const { endings, metrics } = await compare(coin, { set: { "params.p": 0.3001 }, metrics: [metric], runs: 100 });
  expect(metrics[metric]).toMatchObject(endings.win);
  expect(metrics[metric].high).toBeGreaterThan(0);
});
