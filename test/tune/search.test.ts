// Each answer here can be worked out by hand.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectWithin, forAll } from "../journey/support.ts";
import { journey, lab } from "../support/lab.ts";
import { noisyToy, offTarget, toy, tune, unmet } from "./support.ts";

const OPEN = undefined;

describe("the smallest change", () => {
  test("moves only the number with most effect, and only to the near edge of the middle half", async () => {
    const { to, passed, gates } = await tune(
      toy({ a: [1, 0, 10.5], b: [1, 0, 10.5], c: [5, 0, 10.5] }, { g: ["mean(a + 2 * b)", 10, 14] }),
    );
    expect(Object.keys(to)).toEqual(["b"]);
    expectWithin(to.b, 5, 5.05);
    expect(passed).toBe(true);
    expect(gates).toMatchObject([{ id: "g", before: 3, target: { min: 11, max: 13 }, onTarget: true }]);
  });

  test("is measured as a share of each range", async () => {
    const { to } = await tune(toy({ a: [1, 0, 100], b: [1, 0, 10] }, { g: ["mean(a + 2 * b)", 10, 14] }));
    expect(Object.keys(to)).toEqual(["a"]);
  });

  test("is none where the gates are on target, even for a number outside its range", async () => {
    const result = await tune(toy({ a: [12, 0, 10] }, { g: ["mean(a)", 10, 14] }));
    expect(result).toMatchObject({ passed: true, changes: [], candidates: 1 });
  });

  test("centres a gate that only just holds", async () => {
    expectWithin((await tune(toy({ a: [10.1, 0, 20] }, { g: ["mean(a)", 10, 14] }))).to.a, 11, 11.1);
  });

  test("is no larger than one that is known to meet random linear gates", () =>
    forAll(
      {
        answer: fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 3, maxLength: 3 }),
        rows: fc.array(fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 3, maxLength: 3 }), {
          minLength: 1,
          maxLength: 4,
        }),
      },
      async ({ answer, rows }) => {
        const gates = rows.map(([a, b, c]) => {
          const value = a * answer[0] + b * answer[1] + c * answer[2];
          return [`mean(${a} * a + ${b} * b + ${c} * c)`, value - 1, value + 1];
        });
        const result = await tune(toy({ a: [5, 0, 10.5], b: [5, 0, 10.5], c: [5, 0, 10.5] }, { ...gates }));
        const size = (values) => values.reduce((sum, value) => sum + Math.abs(value - 5), 0);
        expect(offTarget(result)).toEqual([]);
        expect(size(Object.values(result.to))).toBeLessThanOrEqual(1.05 * size(answer));
      },
      8,
    ));
});

test.each([
  [
    "a curved valley",
    { a: [-1.2, -2, 2], b: [1, -2, 2] },
    ["mean(100 * (b - a^2)^2 + (1 - a)^2)", OPEN, 0.25],
    0.975,
    1.025,
  ],
  ["a step", { a: [10, 0, 100], b: [1, 0, 5] }, ["rate(a > 62.5)", 1, OPEN], 62.5, 63.5],
  ["a narrow cliff", { a: [10, 0, 1000] }, ["mean(clamp(a - 700, 0, 1))", 0.4, 0.6], 700.45, 700.55],
  ["a false summit", { a: [1, 0, 10] }, ["mean(exp(-(a - 1)^2) / 2 + exp(-(a - 8)^2))", 0.8, 1.2], 7.67, 8],
  ["an island", { a: [1, 0, 10], b: [1, 0, 10] }, ["rate((a - 7)^2 + (b - 6)^2 < 4)", 1, OPEN], 5, 7],
  ["runaway growth", { a: [1.5, 1, 2] }, ["mean(a^200)", 1e6, 2e6], 1.0727, 1.0746],
  ["a range far too wide", { a: [1.5, 0, 1e6] }, ["mean(a * a)", 100, 104], 10.04, 10.15],
  ["a gate with no value at first", { a: [0, 0, 10.5] }, ["1 / mean(a)", 0.2, 0.3], 3.63, 3.8],
])("it finds its way over %s", async (_, numbers, gate, low, high) => {
  const result = await tune(toy(numbers, { g: gate }));
  expect(offTarget(result)).toEqual([]);
  expectWithin(result.to.a, low, high);
});

test("it leaves numbers at which runs end in error", async () => {
  const result = await tune(toy({ a: [-1.5, -5, 10] }, { g: ["mean(root)", 2, 3] }, { metrics: { root: "sqrt(a)" } }));
  expect(result).toMatchObject({ passed: true, scenarios: [{ errors: [] }] });
  expectWithin(result.to.a, 5.06, 5.3);
});

describe("gates that pull apart", () => {
  test("share the shortfall while both can hold", async () => {
    const result = await tune(toy({ a: [0, 0, 1] }, { low: ["mean(a)", 0, 0.5], high: ["mean(a)", 0.4, 0.9] }));
    expect([result.passed, offTarget(result)]).toEqual([true, ["high", "low"]]);
    expectWithin(result.to.a, 0.44, 0.46);
  });

  test("both hold, though one is narrow and the other wide", async () => {
    const result = await tune(toy({ a: [0, 0, 10] }, { narrow: ["mean(a)", 4, 5], wide: ["mean(a)", 4.9, 90] }));
    expect(unmet(result)).toEqual([]);
  });

  test.each(["low", "high"])("give way to an error gate: here %s is a warning", async (warning) => {
    const level = (id) => (id === warning ? "warn" : "error");
    const gates = { low: ["mean(a)", 0.1, 0.2, level("low")], high: ["mean(a)", 0.7, 0.9, level("high")] };
    const result = await tune(toy({ a: [0.5, 0, 1] }, gates));
    expect([result.passed, unmet(result), offTarget(result)]).toEqual([false, [warning], [warning]]);
  });

  test("one out of reach comes as near as it can without costing the others", async () => {
    const result = await tune(
      toy({ a: [5, 0, 10], b: [1, 0, 10] }, { far: ["mean(a + b)", 100, 101], near: ["mean(b)", 2, 4] }),
    );
    expect([unmet(result), offTarget(result), result.to.a]).toEqual([["far"], ["far"], 10]);
    expect(result.overlay).toContain("NOT MET far");
  });

  test("one that no number affects changes nothing", async () => {
    expect(await tune(toy({ a: [5, 0, 10] }, { g: ["mean(ticks)", 2, 3] }))).toMatchObject({
      passed: false,
      changes: [],
    });
  });
});

describe("with luck", () => {
  test.each([1, 2, 3])("the true rate lands just inside the middle half, on seed %d", async (seed) => {
    const { to, scenarios } = await tune(noisyToy({ p: [0.1, 0, 1], q: [1, 0, 2] }, { g: ["rate(u < p)", 0.4, 0.6] }), {
      seed,
    });
    expect(Object.keys(to)).toEqual(["p"]);
    expectWithin(to.p, 0.45, 0.5);
    expect(scenarios).toMatchObject([{ seed: `${seed}`, checkSeed: `${seed}-check`, runs: 4000 }]);
  });

  test("one bound is cleared by three standard errors of the scenario's own batch", async () => {
    const { to } = await tune(noisyToy({ p: [0.1, 0, 1] }, { g: ["rate(u < p)", 0.5, OPEN] }));
    expectWithin((to.p - 0.5) / Math.sqrt(0.25 / 400), 2.8, 5);
  });

  test("a gate of never is met, and no more", async () => {
    const result = await tune(noisyToy({ p: [0.5, 0, 1] }, { g: ["rate(u < p - 0.2)", OPEN, 0] }));
    expect(offTarget(result)).toEqual([]);
    expectWithin(result.to.p, 0.19, 0.201);
  });

  test("a sum is that of the scenario's own batch", async () => {
    expectWithin((await tune(noisyToy({ p: [0.1, 0, 1] }, { g: ["sum(u < p)", 160, 240] }))).to.p, 0.45, 0.5);
  });
});

describe("keys with rules of their own", () => {
  const road = (tables) => journey({ run: { runs: 1, max_ticks: 1 }, route: { miles: 1000 }, ...tables });

  test("a whole number stays whole, and goes no further than it must", async () => {
    const gates = { g: { value: "mean(cash)", min: 40.5, max: 50.5 } };
    const { changes } = await tune(road({ party: { cash: 10 }, gates, tune: { "party.cash": [0.5, 99.5] } }));
    expect(changes).toEqual([{ path: "party.cash", from: [10], to: 43, low: 1, high: 99 }]);
  });

  test("two numbers that must not cross are not returned crossed, though the gates ask for it", async () => {
    const source = road({
      camp: { forage_min: 2, forage_max: 20 },
      metrics: { least: "camp.forage_min", greatest: "camp.forage_max" },
      gates: { up: { value: "mean(least)", min: 14 }, down: { value: "mean(greatest)", max: 6 } },
      tune: { "camp.forage_min": [2, 18], "camp.forage_max": [4, 20] },
    });
    const result = await tune(source);
    expect(unmet(result)).toHaveLength(1);
    expect(result.to.forage_min ?? 2).toBeLessThanOrEqual(result.to.forage_max ?? 20);
    await lab.loadScenario(source, { with: [{ text: result.overlay }] });
  });
});
