import { expect, test } from "vitest";
import { lab, loaded } from "../support/lab.ts";
import { byPath, coverage, miscovered, oneTick, sensitivity } from "./support.ts";

const ANGLE = "uniform(-pi, pi)";
const ishigami = oneTick(
  { x1: ANGLE, x2: ANGLE, x3: ANGLE },
  { metrics: { y: "sin(x1) + 7 * sin(x2)^2 + 0.1 * x3^4 * sin(x1)" } },
);
const sobol = (source, options) => sensitivity(source, { metric: "y", method: "sobol", runs: 16_384, ...options });

function expectIndices(result, expected, tolerance) {
  expect(Object.keys(byPath(result))).toEqual(Object.keys(expected));
  for (const [path, [first, total]] of Object.entries(expected)) {
    expect(Math.abs(byPath(result)[path].first - first), path).toBeLessThan(tolerance);
    expect(Math.abs(byPath(result)[path].total - total), path).toBeLessThan(tolerance);
  }
}

test("the Ishigami function has its analytic indices within 0.02 at 65,536 runs", async () => {
  const result = await sobol(ishigami, { runs: 65_536 });
  expectIndices(result, { x1: [0.3139, 0.5576], x2: [0.4424, 0.4424], x3: [0, 0.2437], luck: [0, 0] }, 0.02);
  expect(byPath(result).luck).toMatchObject({ first: 0, total: 0, totalHigh: 0, rank: null, draw: null });
});

test("luck is every draw that is not an input, and can act together with one", async () => {
  const rules = { tick: ["y = 2 * a + a * normal(0, 1)"], late: ["y += sqrt(2) * normal(0, 1)"] };
  const source = oneTick({ a: "normal(0, 1)", idle: "uniform(0, 1)" }, { vars: { y: 0 }, rules });
  expectIndices(await sobol(source), { a: [4 / 7, 5 / 7], luck: [2 / 7, 3 / 7], idle: [0, 0] }, 0.04);
});

test("an input drawn from another is credited only with the randomness that it adds", async () => {
  const source = oneTick({ a: "normal(0, 2)", b: "a + normal(0, 1)", c: "2 * b" }, { metrics: { y: "c" } });
  const result = await sobol(source);
  expectIndices(result, { a: [0.8, 0.8], b: [0.2, 0.2], c: [0, 0], luck: [0, 0] }, 0.03);
  expect(result.warnings[0]).toBe(
    "params.b is drawn from params.a, so its indices cover only the randomness that it adds",
  );
});

test("bootstrap intervals cover the truth about 95% of the time", async () => {
  const source = oneTick({ a: "uniform(0, 2)" }, { metrics: { y: "1e9 + a + uniform(0, 1)" } });
  const scenario = await lab.loadScenario(source);
  const held = await coverage(200, async (seed) => {
    const { a, luck } = byPath(await lab.sensitivity(scenario, { metric: "y", method: "sobol", runs: 300, seed }));
    return {
      first: [a.firstLow, 0.8, a.firstHigh],
      total: [a.totalLow, 0.8, a.totalHigh],
      luckFirst: [luck.firstLow, 0.2, luck.firstHigh],
      luckTotal: [luck.totalLow, 0.2, luck.totalHigh],
    };
  });
  expect(miscovered(held)).toEqual([]);
});

test("a model's own draws are inputs, each with streams that no other has", async () => {
  const { compiled } = await loaded("conflict/frontier");
  const streams = compiled.inputs.flatMap((input) => input.streams);
  expect(compiled.inputs.filter(({ path }) => path.startsWith("technology.")).length).toBeGreaterThan(0);
  expect(streams.toSorted((a, b) => a - b)).toEqual(
    [...compiled.labels.keys()].filter((stream) => compiled.labels[stream].startsWith("uncertain:")),
  );
});
