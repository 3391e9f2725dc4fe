import { describe, expect, test } from "vitest";
import { expectContinuous, expectCounts, expectRate, mean, sum } from "../support/fit.ts";
import { columns, run, world } from "../support/lab.ts";

const RUNS = 40_000;

async function draw(formula, runs = RUNS) {
  return (await columns(world({ run: { max_ticks: 1 }, metrics: { x: formula } }), { runs })).x;
}

/** By the series for the integral of the density, which converges everywhere. */
function normalCdf(z) {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let total = z;
  for (let term = z, n = 3; Math.abs(term) > 1e-17 * Math.abs(total); n += 2) {
    term *= (z * z) / n;
    total += term;
  }
  return 0.5 + (total * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

const triangle = (low, mode, high) => (x) =>
  x < mode ? (x - low) ** 2 / ((high - low) * (mode - low)) : 1 - (high - x) ** 2 / ((high - low) * (high - mode));

/** Pools neighbouring outcomes until each bin expects 200 or more. `masses[k]` is proportional to the chance of k. */
function expectMasses(values, masses) {
  const total = sum(masses);
  const chances = [0];
  const binOf = masses.map((mass) => {
    if (chances.at(-1) * values.length >= 200) chances.push(0);
    chances[chances.length - 1] += mass / total;
    return chances.length - 1;
  });
  if (chances.at(-1) * values.length < 5) chances.push(chances.pop() + chances.pop());
  const counts = chances.map(() => 0);
  expect(values.every((value) => masses[value] > 0)).toBe(true);
  for (const value of values) counts[Math.min(binOf[value], chances.length - 1)]++;
  expectCounts(counts, chances);
}

/** Masses from the ratio of each to the one before, in logarithms so that none overflows. */
function massesByRatio(last, ratio) {
  const logs = [0];
  for (let k = 1; k <= last; k++) logs.push(logs[k - 1] + Math.log(ratio(k)));
  const peak = logs.reduce((a, b) => Math.max(a, b));
  return logs.map((log) => Math.exp(log - peak));
}

function diceMasses(count, sides) {
  let masses = [1];
  for (let die = 0; die < count; die++) {
    const previous = masses;
    masses = Array.from(
      { length: previous.length + sides },
      (_, total) => sum(previous.slice(Math.max(0, total - sides), total)) / sides,
    );
  }
  return masses;
}

describe("continuous draws follow their CDF", () => {
  test.each([
    ["uniform(-3, 5)", (x) => (x + 3) / 8],
    ["uniform(-1e300, 1e300)", (x) => (x + 1e300) / 2e300],
    ["normal(10, 2)", (x) => normalCdf((x - 10) / 2)],
    ["normal(1e9, 1e-3)", (x) => normalCdf((x - 1e9) / 1e-3)],
    ["lognormal(1, 0.5)", (x) => normalCdf((Math.log(x) - 1) / 0.5)],
    ["lognormal(-50, 60)", (x) => normalCdf((Math.log(x) + 50) / 60)],
    ["exponential(4)", (x) => 1 - Math.exp(-x / 4)],
    ["exponential(1e-200)", (x) => 1 - Math.exp(-x / 1e-200)],
    ["triangular(1, 2, 6)", triangle(1, 2, 6)],
    ["triangular(0, 0, 1)", triangle(0, 0, 1)],
    ["triangular(0, 1, 1)", triangle(0, 1, 1)],
  ])("%s", async (formula, cdf) => expectContinuous(await draw(formula), cdf));

  test("the normal's tails are as heavy as they should be", async () => {
    const beyond = await draw("abs(normal(0, 1)) > 3.5", 400_000);
    expectRate(sum(beyond), beyond.length, 2 * normalCdf(-3.5));
  });
});

describe("discrete draws follow their masses", () => {
  test.each([0.002, 0.7, 9, 39.9, 40, 250, 30_000])("poisson(%d)", async (rate) => {
    expectMasses(
      await draw(`poisson(${rate})`),
      massesByRatio(2 * rate + 60, (k) => rate / k),
    );
  });

  test.each([
    [1, 0.5],
    [10, 0.3],
    [79, 0.5],
    [80, 0.5],
    [60, 0.98],
    [5000, 0.9],
    [100_000, 0.01],
    [1e9, 3e-9],
    [1e12, 1e-10],
  ])("binomial(%d, %d)", async (n, p) => {
    const masses = massesByRatio(Math.min(n, Math.ceil(2 * n * p + 60)), (k) => ((n - k + 1) * p) / (k * (1 - p)));
    expectMasses(await draw(`binomial(${n}, ${p})`), masses);
  });

  test.each([
    [1, 6],
    [2, 6],
    [1, 100],
    [9, 6],
    [3, 1000],
    [40, 20],
    [300, 2],
    [257, 7],
  ])("dice(%i, %i)", async (count, sides) => {
    expectMasses(await draw(`dice(${count}, ${sides})`), diceMasses(count, sides));
  });

  test.each([
    ["poisson(1e9)", 1e9, 1e9],
    ["poisson(1e15)", 1e15, 1e15],
    ["binomial(1e15, 0.3)", 3e14, 2.1e14],
    ["dice(1e9, 6)", 3.5e9, (35 / 12) * 1e9],
  ])("%s is normal, as so large a sum must be", async (formula, centre, variance) => {
    expectContinuous(await draw(formula), (x) => normalCdf((x - centre) / Math.sqrt(variance)));
  });

  test("a die with more faces than a word has values is even, down to its last digit", async () => {
    const faces = await draw("dice(1, 1e12)", 10_000);
    expectContinuous(faces, (x) => x / 1e12);
    expectMasses(
      faces.map((face) => face % 10),
      Array(10).fill(1),
    );
  });

  test.each([0.0005, 0.3, 0.9995])("chance(%d)", async (p) => expectRate(sum(await draw(`chance(${p})`)), RUNS, p));

  test.each([[[1, 0, 3, 6]], [[1e-300, 2e-300]], [[1e300, 3e300, 1]]])("pick over %j", async (weights) => {
    expectMasses(await draw(`pick(${weights.join(", ")})`), weights);
  });
});

test("one die falls the same whether or not its numbers are written out", async () => {
  expect(await draw("dice(1, 6)", 2000)).toEqual(await draw("dice(0 + 1, 6)", 2000));
});

test.each([
  ["chance(0)", 0],
  ["chance(1)", 1],
  ["chance(1 + 1)", 1],
  ["uniform(3, 3)", 3],
  ["normal(4, 0)", 4],
  ["triangular(2, 2, 2)", 2],
  ["exponential(0)", 0],
  ["poisson(0)", 0],
  ["binomial(7, 0)", 0],
  ["binomial(7, 1)", 7],
  ["binomial(0, 0.5)", 0],
  ["dice(0, 6)", 0],
  ["dice(5, 1)", 5],
  ["dice(1000, 1)", 1000],
  ["pick(0, 0)", -1],
  ["pick(-2, 1)", 1],
])("%s is always %d", async (formula, value) => {
  expect(new Set(await draw(formula, 500))).toEqual(new Set([value]));
});

test.each([
  "normal(0, k)",
  "poisson(k)",
  "binomial(k, 0.5)",
  "dice(1, k)",
  "dice(k, 6)",
  "exponential(k)",
  "triangular(0, k, 1)",
])("%s with a negative k ends the run in error", async (x) => {
  const { errors } = await run(world({ params: { k: -1 }, metrics: { x } }), { runs: 3 });
  expect(errors).toMatchObject([{ count: 3, formula: x, message: expect.stringContaining("outside its range") }]);
});

test.each([
  ["two draws in one formula", { rules: { tick: ["x = uniform(0, 1) + uniform(0, 1)"] } }, 2],
  ["two statements on one var", { rules: { tick: ["x += uniform(0, 1)", "x += uniform(0, 1)"] } }, 2],
  ["nested repeats", { rules: { tick: ["repeat 3", "repeat 4", "x += uniform(0, 1)", "end", "end"] } }, 12],
  ["an aggregate", { rules: { tick: ["x = total(a, uniform(0, 1))"] } }, 3],
  ["nested aggregates", { rules: { tick: ["x = total(a, total(a, uniform(0, 1)))"] } }, 9],
  ["an aggregate over an inner kind", { rules: { tick: ["x = total(a, total(a, total(b, uniform(0, 1))))"] } }, 18],
  [
    "each inside an entity's list",
    { kinds: { a: { tick: ["each a", "x += uniform(0, 1)", "end"] }, b: { within: "a" } } },
    9,
  ],
  [
    "two resolutions in one tick",
    {
      rules: { start: ["start i"], late: ["start i", "resolve i"] },
      incidents: { i: { on_resolve: ["x += uniform(0, 1)"] } },
    },
    2,
  ],
])("each evaluation is a fresh draw: %s", async (_, rules, draws) => {
  const entities = { one: { kind: "a", count: 3 }, two: { kind: "b", within: "one", count: 2 } };
  const scenario = world({
    run: { max_ticks: 1 },
    vars: { x: 0 },
    kinds: { a: {}, b: { within: "a" } },
    entities,
    ...rules,
  });
  const { x } = await columns(scenario, { runs: 20_000 });
  // A single reused draw would raise the variance by 2 / draws of itself.
  expect(mean(x.map((value) => (value - draws / 2) ** 2)) / (draws / 12)).toBeCloseTo(1, 1);
});
