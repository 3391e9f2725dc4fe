import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";
import { lab } from "../support/lab.ts";
import { noisyToy, toy, tune, unmet } from "./support.ts";

const XY = { x: [1, 0, 10], y: [1, 0, 10] };

test("it finds the top of a hill without gates, and leaves alone what does not matter", async () => {
  const found = await tune(toy({ ...XY, idle: [0.3, 0, 1] }, {}), {
    maximize: "mean(9 - (x - 3.7) * (x - 3.7) - (y - x - 2) * (y - x - 2) + 0 * idle)",
  });
  expect(found.to).toEqual({ x: 3.7, y: 5.7 });
  expect(found).toMatchObject({ passed: true, gates: [], objective: { before: expect.closeTo(-2.29), value: 9 } });
});

test("a gate that binds is kept at its edge, not in the middle of its band", async () => {
  const fence = await tune(toy(XY, { fence: ["mean(x + 2 * y)", 0, 10] }), { maximize: "mean(x * y)" });
  expect(fence.to).toEqual({ x: 5, y: 2.5 });
  // The start fails this one. The nearest point of xy = 12 is at x = y = √12.
  const area = await tune(toy(XY, { area: ["mean(x * y)", 12] }), { minimize: "mean(x + y)" });
  expect(area.passed).toBe(true);
  expect(area.objective.value).toBeCloseTo(2 * Math.sqrt(12), 2);
});

test("it follows a ridge, crosses a valley to a higher hill, and finds a peak on a plateau", async () => {
  const ridge = await tune(toy(XY, {}), { maximize: "mean(min(x, 2 * y, 12.3 - x - y))" });
  expect(ridge.objective.value).toBeCloseTo(4.92, 2);
  const hills = await tune(toy(XY, {}), {
    maximize: "mean(max(5 - abs(x - 1) - abs(y - 1), 6 - (x - 8) * (x - 8) / 2 - (y - 7) * (y - 7) / 2))",
  });
  expect(hills.to).toEqual({ x: 8, y: 7 });
  const peak = await tune(toy(XY, {}), { maximize: "mean(max(0, 1 - (x - 8) * (x - 8) - (y - 3) * (y - 3)))" });
  expect(peak.to).toEqual({ x: 8, y: 3 });
});

test("counts stay whole, at the best point of the lattice and not the rounded best fraction", async () => {
  const rules = { vars: { weight: "6 * round(a) + 5 * round(b) + 9 * round(c)" } };
  const bag = toy({ a: [0, 0, 9], b: [0, 0, 9], c: [0, 0, 9] }, { weight: ["mean(weight)", undefined, 28] }, rules);
  // By hand: 3 × 6 + 2 × 5 = 28 is worth 37, where four of the densest are worth 32.
  const found = await tune(bag, { maximize: "mean(8 * round(a) + 6.5 * round(b) + 11 * round(c))" });
  expect(found.to).toEqual({ a: 3, b: 2 });
});

test("a param keeps to its step, and a range of one value pins a number", async () => {
  const params = { x: { value: 1, min: 0, max: 10, step: 0.25 }, y: 1 };
  const maximize = "mean(y - (x - 3.7) * (x - 3.7))";
  expect((await tune(toy(XY, {}, { params }), { maximize })).to).toEqual({ x: 3.75, y: 10 });
  expect((await tune(toy({ ...XY, y: [1, 1, 1] }, {}, { params }), { maximize })).to).toEqual({ x: 3.75 });
});

test("a noisy gate is kept on other seeds, within a few standard errors of its edge", async () => {
  for (const seed of [1, 2, 3]) {
    const game = noisyToy({ p: [0.1, 0, 1] }, { risk: ["rate(u < p * p)", undefined, 0.25] }, 4000);
    const found = await tune(game, { maximize: "mean(p + z / 10)", seed });
    expect(found.passed).toBe(true);
    expect(found.to.p).toBeGreaterThan(0.47);
    expect(found.to.p).toBeLessThan(0.5);
  }
});

test("twelve noisy shares of a budget come within 2% of the best, in few candidates", async () => {
  // Σ wᵢ √xᵢ with Σ xᵢ ≤ 12 is at most √(12 Σ wᵢ²), by Cauchy and Schwarz. The noise changes with every number.
  const weights = [1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4];
  const names = weights.map((_, index) => `x${index}`);
  const worth = names.map((name, index) => `${weights[index]} * sqrt(${name})`).join(" + ");
  const scramble = `u * 1e5 * (${names.map((name, index) => `${index + 1.37} * ${name}`).join(" + ")})`;
  const numbers = Object.fromEntries(names.map((name) => [name, [0.5, 0, 3]]));
  const game = noisyToy(numbers, { spent: [`mean(${names.join(" + ")})`, undefined, 12] });
  const found = await tune(game, { maximize: `mean(${worth} + 6 * (${scramble} - floor(${scramble}) - 0.5))` });
  const reached = names.reduce((sum, name, index) => sum + weights[index] * Math.sqrt(found.to[name] ?? 0.5), 0);
  expect(found.passed).toBe(true);
  expect(reached / Math.sqrt(12 * 90)).toBeGreaterThan(0.98);
  expect(found.candidates).toBeLessThan(500);
});

test("the objective is what a run with the overlay finds on the fresh seed", async () => {
  const formula = "rate(u < 4 * p * (1 - p) - 0.2)";
  const game = noisyToy({ p: [0.1, 0, 1] }, {});
  const { objective, to, scenarios } = await tune(game, { maximize: formula });
  const [{ checkSeed: seed, runs, hash, digest }] = scenarios;
  const play = async (p) =>
    lab.run(await lab.loadScenario(noisyToy({ p: [p, 0, 1] }, { it: [formula, 0] })), { seed, runs });
  const [before, after] = [await play(0.1), await play(to.p)];
  const { value, low, high } = after.gates[0];
  expect(objective).toEqual({ direction: "maximize", formula, before: before.gates[0].value, value, low, high });
  expect(to.p).toBeCloseTo(0.5, 1);
  expect([hash, digest]).toEqual([(await lab.loadScenario(game)).hash, after.digest]);
});

test("several scenarios share their mean, and a start that is the best already is kept", async () => {
  const aimedAt = (aim) => toy({ x: [1, 0, 10] }, {}, { vars: { miss: `(x - ${aim}) * (x - ${aim})` } });
  const both = await tune([aimedAt(2), aimedAt(7)], { minimize: "mean(miss)" });
  expect(both).toMatchObject({ to: { x: 4.5 }, objective: { before: 18.5, value: 6.25 } });
  expect((await tune(aimedAt(1), { minimize: "mean(miss)" })).changes).toEqual([]);
});

test("it stops short of errors, names a gate that cannot hold, and fails an objective without a value", async () => {
  const cliff = await tune(toy({ x: [1, 0, 10] }, {}, { vars: { root: "sqrt(6.5 - x)" } }), { maximize: "mean(x)" });
  expect(cliff).toMatchObject({ passed: true, to: { x: expect.closeTo(6.5, 1) } });
  const far = await tune(toy(XY, { far: ["mean(y)", 20] }), { maximize: "mean(x)" });
  expect([unmet(far), far.to.x]).toEqual([["far"], 10]);
  const none = await tune(toy(XY, {}), { maximize: "mean(x) / mean(0 * y)" });
  expect(none).toMatchObject({ passed: false, changes: [], objective: { value: null } });
});

test("the command reports and writes the objective, whatever the number of threads", async () => {
  const cwd = folder({ "game.json": noisyToy({ p: [0.1, 0, 1] }, { risk: ["rate(u < p)", 0, 0.6] }).text });
  const flags = ["tune", "game.json", "--maximize", "mean(p + z)"];
  const { stdout } = await cli([...flags, "--out", "best.toml", "--csv", "best.csv", "--jobs", "2"], cwd);
  expect(stdout).toMatch(/^Maximized mean\(p \+ z\): 0\.\d+ -> 0\.[56]\d+ \(95% interval /m);
  expect(readFileSync(join(cwd, "best.csv"), "utf8")).toContain("maximize,,mean(p + z),");
  expect((await cliJson([...flags, "--jobs", "1"], cwd)).overlay).toBe(readFileSync(join(cwd, "best.toml"), "utf8"));
});

test.each([
  [{ maximize: "x" }, /maximize "x".*write mean\(x\)/],
  [{ minimize: "mean(xx)" }, /minimize "mean\(xx\)".*unknown name/],
  [{ maximize: "3" }, /does not depend on the runs/],
  [{ maximize: "mean(x)", minimize: "mean(y)" }, /not both/],
])("%j is refused", async (options, message) => {
  await expect(tune(toy(XY, {}), options)).rejects.toThrow(message);
});
