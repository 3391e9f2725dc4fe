import { expect, test } from "vitest";
import { mean, sum } from "../support/fit.ts";
import { columns, refusal, run, world } from "../support/lab.ts";

const BODY = {
  run: { max_ticks: 1, runs: 401 },
  params: { edge: 0 },
  vars: { tries: "1 + poisson(3)", hits: "binomial(tries, 0.25)", u: "uniform(0, 1)" },
  endings: { hit: { when: "hits > 0" } },
  metrics: { late: { value: "u", when: "ended(hit)" } },
  uncertain: { "params.edge": "uniform(0, 2)" },
};
const gated = (value, bounds = { min: 0 }) => world({ ...BODY, gates: { g: { value, ...bounds } } });
const judge = async (...args) => (await run(gated(...args))).gates[0];

test("aggregates agree with the rows", async () => {
  const rows = await columns(world(BODY));
  const sorted = rows.u.toSorted((a, b) => a - b);
  for (const [formula, value] of [
    ["mean(hits / tries)", mean(rows.hits.map((hits, index) => hits / rows.tries[index]))],
    ["sum(hits) / sum(tries)", sum(rows.hits) / sum(rows.tries)],
    ["median(u)", sorted[200]],
    ["quantile(u, 0.9) - quantile(u, 0)", sorted[360] - sorted[0]],
    ["100 * rate(ended(hit))", (100 * rows.ending.filter((ending) => ending === "hit").length) / 401],
    ["rate(hits)", mean(rows.hits.map((hits) => +(hits > 0)))],
    ["mean(late)", mean(rows.late.filter((late) => !Number.isNaN(late)))],
    ["mean(params.edge)", mean(rows["params.edge"])],
  ]) {
    expect((await judge(formula)).value, formula).toBeCloseTo(value, 10);
  }
});

test("a lone rate has its ending's interval, and a lone mean its metric's", async () => {
  const { gates, endings, metrics } = await run(
    world({ ...BODY, gates: { a: { value: "rate(ended(hit))", min: 0 }, b: { value: "mean(u)", min: 0 } } }),
  );
  for (const [gate, { low, high }] of [
    [gates[0], endings.hit],
    [gates[1], metrics.u],
  ]) {
    expect([gate.low, gate.high]).toEqual([expect.closeTo(low, 12), expect.closeTo(high, 12)]);
  }
});

test("bounds are inclusive", async () => {
  expect(await judge("mean(ticks)", { min: 1, max: 1 })).toMatchObject({ passed: true, level: "error" });
  expect(await judge("mean(ticks)", { max: 0.999, level: "warn" })).toMatchObject({
    passed: false,
    level: "warn",
    min: null,
  });
});

test.each(["1 / sum(0)", "mean(1 / hits)", "max(1, median(1 / hits))"])(
  "%s has no value, so it fails and no run does",
  async (formula) => {
    const { gates, errors } = await run(gated(formula));
    expect([gates[0].value, gates[0].passed, errors]).toEqual([null, false, []]);
  },
);

test.each([
  ["hits", "write mean(hits)"],
  ["ended(hit)", "write rate(ended(...))"],
  ["mean(hist)", 'did you mean "hits"?'],
  ["rate(ended(hti))", 'did you mean "hit"?'],
  ["maen(hits)", 'did you mean "mean"?'],
  ["quantile(u, 90)", "from 0 to 1"],
  ["mean(uniform(0, 1))", "cannot be random"],
  ["mean(mean(u))", "outer level"],
])("the gate %s is refused", async (formula, cause) => {
  expect(await refusal(gated(formula))).toEqual([expect.stringContaining(cause)]);
});

test("a gate needs a band that something could fall in", async () => {
  expect(await refusal(gated("mean(u)", {}))).toEqual([expect.stringContaining("needs a min, a max or both")]);
  expect(await refusal(gated("mean(u)", { min: 2, max: 1 }))).toEqual([expect.stringContaining("must not be above")]);
});
