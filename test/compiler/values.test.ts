import { expect, test } from "vitest";
import { replay, run, world } from "../support/lab.ts";

const SETTING = {
  run: { max_ticks: 3 },
  params: { two: 2, zero: 0 },
  vars: { count: 7, santé: 3 },
  tables: {
    steps: [
      [10, 100],
      [0, 0],
      [20, 50],
    ],
  },
};

const play = (x) => replay(world({ ...SETTING, metrics: { x } }));

test.each([
  ["1 + 2 * 3", 7],
  ["10 - 3 - 2", 5],
  ["24 / 4 / 2", 3],
  ["-2 ^ 2", -4],
  ["2 ^ 3 ^ 2", 512],
  ["2 ^ -1 * 4", 2],
  ["-two ^ 2", -4],
  ["-7 % 3", 2],
  ["7 % -3", -2],
  ["5.5 % 2", 1.5],
  ["-6 % 3", 0],
  ["1e18 % 7", 1],
  ["not 1 == 2", 1],
  ["not 0 and 0", 0],
  ["1 or 0 and 0", 1],
  ["5 and -0.1", 1],
  ["1 + 1 == 2", 1],
  ["not not 9", 1],
  ["1e12", 1e12],
  ["1_000.5", 1000.5],
  [".5", 0.5],
  ["pi", Math.PI],
  ["none", -1],
  ["true + true", 2],
  ["round(2.5)", 3],
  ["round(-2.5)", -3],
  ["floor(100 * 1.15)", 115],
  ["ceil(100 * 1.1)", 110],
  ["round(1.005 * 100)", 101],
  ["floor(-100 * 1.1) + ceil(-100 * 1.15) + round(-1.005 * 100)", -326],
  ["round(0.7 - 0.2)", 1],
  ["dice(1.005 * 100, 1)", 101],
  ["floor(1 - 1e-14) + round(0.5 - 1e-14)", 0],
  ["ceil(1e-300)", 1],
  ["floor(1e10 - 0.000002)", 1e10 - 1],
  ["ceil(1e15 + 0.125)", 1e15 + 1],
  ["round(1e15 + 0.375)", 1e15],
  ["floor(9007199254740991) - ceil(9007199254740989)", 2],
  ["round(1e300) == floor(1e300)", 1],
  ["max(0,5)", 5],
  ["min(7,5,10) + clamp(two, 0,5) + max(two,1, 3)", 10],
  ["round(4503599627370497)", 4503599627370497],
  ["floor(-1.5) + ceil(-1.5) * 10", -12],
  ["min(3, 1, 2) + max(3, 9, 2)", 10],
  ["clamp(5, 0, 3) + clamp(-5, 0, 3)", 3],
  ["abs(-2) + sqrt(16) + exp(0) + log(1) + sin(0) + cos(0)", 8],
  ["if(zero, 1 / zero, 4)", 4],
  ["zero and 1 / zero", 0],
  ["two or 1 / zero", 1],
  ["count + santé + params.two + vars.count", 19],
  ["ticks * 10 + tick", 32],
  ["tables.steps.0.1", 100],
  ["lookup(steps, 20, 9)", 50],
  ["lookup(steps, 5, 9)", 9],
  ["lookup(steps, 0, 1 / zero)", 0],
  ["interpolate(steps, 2.5)", 25],
  ["interpolate(steps, 15)", 75],
  ["interpolate(steps, -9)", 0],
  ["interpolate(steps, 99)", 50],
  ["ended(timeout) * 10 + ended(draw)", 10],
])("%s is %d", async (formula, value) => {
  expect((await play(formula)).metrics.x).toBe(value);
});

test.each([
  ["1 / zero", "division by zero"],
  ["min(1 / zero, 5)", "division by zero"],
  ["3 % zero", "division by zero"],
  ["sqrt(-two)", "not a number"],
  ["log(zero)", "infinite"],
  ["1e308 * two", "infinite"],
  ["log(zero) < 3", "infinite"],
  ["if(sqrt(-two), 1, 2)", "not a number"],
  ["chance(sqrt(-two))", "not a number"],
  ["lookup(steps, 5)", "no row"],
])("%s ends the run in error", async (formula, cause) => {
  expect(await play(formula)).toMatchObject({
    ending: "error",
    error: { formula, key: "metrics.x", message: expect.stringContaining(cause) },
  });
});

test("every price in cents at every whole percentage rounds as whole-number arithmetic does", async () => {
  const exact = (bias) => `(n * p + ${bias} - (n * p + ${bias}) % 100) / 100`;
  const wrong = Object.entries({ floor: 0, round: 50, ceil: 99 }).map(
    ([name, bias]) => `wrong += ${name}(n * (1 + (p - 100) / 100)) != ${exact(bias)}`,
  );
  const tick = ["let p = 50 + tick", "let n = 0", "repeat 2000", "n += 1", ...wrong, "end"];
  const { metrics } = await replay(world({ run: { max_ticks: 200 }, vars: { wrong: 0 }, rules: { tick } }));
  expect(metrics.wrong).toBe(0);
});

test("a gate's formula and a count of ticks round as any formula does", async () => {
  const rules = { start: ["price += 1 for 1.005 * 100"], tick: ["gold += price"] };
  const gates = { paid: { value: "floor(mean(gold) * 1.15 / 1.01)", min: 115, max: 115 } };
  const result = await run(world({ run: { max_ticks: 200 }, params: { price: 0 }, vars: { gold: 0 }, rules, gates }));
  expect(result.metrics.gold.max).toBe(101);
  expect(Object.values(result.gates)).toMatchObject([{ value: 115 }]);
});
