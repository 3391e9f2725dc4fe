import { expect, test } from "vitest";
import { sensitivityReport } from "../../src/analysis/sensitivity/report.ts";
import { studySensitivity } from "../../src/analysis/sensitivity/sensitivity.ts";
import { correlate, scoresOf } from "../../src/stats/correlation.ts";
import { jointZ } from "../../src/stats/intervals.ts";
import { columns, host, lab, loaded } from "../support/lab.ts";
import { byPath, coverage, miscovered, oneTick, plain, sensitivity } from "./support.ts";

const pearson = (...sides) => correlate(...sides.map((values) => scoresOf(Float64Array.from(values)))).r;
const NORMALS = { a: "normal(0, 1)", b: "normal(0, 1)", c: "normal(0, 1)" };
const linear = oneTick(NORMALS, { metrics: { y: "3 * a - 4 * b" } });
/** Of two normal variables with correlation r (Pearson, 1907). */
const rankCorrelation = (r) => (6 / Math.PI) * Math.asin(r / 2);

test("a linear output has its closed-form correlations, strongest first", async () => {
  const result = await sensitivity(linear, { metric: "y", runs: 10_000 });
  expect(result.inputs.map(({ path, rank }) => [path, rank])).toEqual([
    ["params.b", 1],
    ["params.a", 2],
    ["params.c", null],
  ]);
  for (const [index, r] of [-0.8, 0.6, 0].entries()) {
    expect(Math.abs(result.inputs[index].pearson - r)).toBeLessThan(0.025);
    expect(Math.abs(result.inputs[index].spearman - rankCorrelation(r))).toBeLessThan(0.025);
  }
  expect(sensitivityReport(result, plain)).toMatch(/1 +params\.b .* █{12}│\n +2 +params\.a .* │█{9}/);
});

test("Anscombe's third set, played as runs, has SciPy's correlations", async () => {
  const x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5];
  const y = [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73];
  const source = oneTick({ x: "3 + dice(1, 11)" }, { tables: { y: x.map((key, row) => [key, y[row]]) } });
  // The metric has a value in only the first run that draws each x.
  const drawn = (await columns(source, { runs: 100 }))["params.x"];
  const isFirst = x.map((key) => `(run == ${drawn.indexOf(key)})`).join(" + ");
  const { inputs, output } = await sensitivity(source, { metric: `lookup(y, x) / (${isFirst})`, runs: 100 });
  expect(output.n).toBe(11);
  expect(inputs[0].pearson).toBeCloseTo(0.816286739489598, 12);
  expect(inputs[0].spearman).toBeCloseTo(0.990909090909091, 12);
});

test("95% intervals cover the truth about 95% of the time, for normal data and for a yes or no", async () => {
  const smooth = await lab.loadScenario(linear);
  const ending = await lab.loadScenario(oneTick({ x: "uniform(0, 1)" }, { metrics: { won: "chance(x)" } }));
  const held = await coverage(200, async (seed) => {
    const { b } = byPath(await lab.sensitivity(smooth, { metric: "y", runs: 200, seed }));
    const { x } = byPath(await lab.sensitivity(ending, { metric: "won", runs: 200, seed }));
    return {
      pearson: [b.pearsonLow, -0.8, b.pearsonHigh],
      spearman: [b.spearmanLow, rankCorrelation(-0.8), b.spearmanHigh],
      endingPearson: [x.pearsonLow, Math.sqrt(1 / 3), x.pearsonHigh],
      endingSpearman: [x.spearmanLow, Math.sqrt(1 / 3), x.spearmanHigh],
    };
  });
  expect(miscovered(held)).toEqual([]);
});

test("of fifty inputs with no effect, none is ranked in about 95% of seeds", async () => {
  const draws = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`x${index}`, "uniform(0, 1)"]));
  const scenario = await lab.loadScenario(oneTick(draws, { metrics: { y: "exponential(1)" } }));
  const results = [];
  for (let seed = 0; seed < 30; seed++) results.push(await lab.sensitivity(scenario, { metric: "y", runs: 128, seed }));
  const quiet = results.filter(({ verdict }) => verdict === "within noise");
  expect(quiet.length).toBeGreaterThanOrEqual(26);
  expect(sensitivityReport(quiet[0], plain)).toContain("This ranking is within noise");
});

test("the joint threshold is the normal quantile", () => {
  expect([1, 5, 50, 500].map((count) => +jointZ(count).toFixed(4))).toEqual([1.96, 2.5758, 3.2905, 3.8906]);
});

test("inputs of equal strength share a rank", async () => {
  const result = await sensitivity(linear, { metric: "a - b + c / 3", runs: 2000 });
  expect(result.inputs.map(({ rank }) => rank)).toEqual([1, 1, 3]);
  expect(sensitivityReport(result, plain)).toContain("their order is within noise");
});

test("beyond the sample, Pearson's correlation still uses every run, even of vast values", async () => {
  const source = oneTick({ a: "uniform(0, 1)" }, { metrics: { y: "1e200 * (a + uniform(0, 1))" } });
  const all = await columns(source, { runs: 120_000 });
  const { inputs, warnings } = await sensitivity(source, { metric: "y", runs: 120_000 });
  expect(inputs[0].pearson).toBeCloseTo(pearson(all["params.a"], all.y), 11);
  expect(warnings).toEqual(["Spearman's correlation uses the first 100,000 values"]);
});

test("the scatter holds the first runs that have a value", async () => {
  const source = oneTick(NORMALS, { metrics: { y: { value: "a + b", when: "c > 0" } } });
  const plan = { runs: 3000, seed: "1" };
  const { scatter, result } = await studySensitivity(
    await loaded(source),
    { metric: "y" },
    { host, planFor: () => plan },
  );
  const all = await columns(source, { runs: 3000 });
  const present = [...all.y.keys()].filter((run) => all["params.c"][run] > 0);
  expect([...scatter.runs]).toEqual(present.slice(0, 1000));
  expect([...scatter.inputs[1]]).toEqual(present.slice(0, 1000).map((run) => all["params.b"][run]));
  expect([...scatter.output]).toEqual(present.slice(0, 1000).map((run) => all.y[run]));
  expect(result.output.n).toBe(present.length);
});
