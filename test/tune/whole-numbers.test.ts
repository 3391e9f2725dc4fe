import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectWithin, forAll } from "../journey/support.ts";
import { noisyToy, offTarget, toy, tune } from "./support.ts";

/** `x` starts at 0, and `tick` runs once. */
const game = (numbers, tick, gate, rest = {}) =>
  toy(numbers, { g: gate }, { run: { runs: 100, max_ticks: 1 }, vars: { x: 0 }, rules: { tick }, ...rest });
const volley = (hit) => ["let left = shots", "repeat 5 while left > 0", "left -= 1", `x += ${hit}`, "end"];

describe("a number that starts whole, with a whole range", () => {
  test("moves by whole steps, though a hair more of a count would be the smaller change", async () => {
    const source = game({ shots: [1, 1, 3], bonus: [2, 0, 8] }, volley("bonus + uniform(0, 2.5)"), ["mean(x)", 5.5, 7]);
    const result = await tune(source);
    expect([result.passed, result.to]).toEqual([true, { bonus: 5 }]);
  });

  test("stays whole where that holds the gate, even off target", async () => {
    const result = await tune(noisyToy({ a: [2, 0, 10] }, { g: ["mean(a + u)", 5.4, 6.3] }));
    expect([result.passed, result.to, offTarget(result)]).toEqual([true, { a: 5 }, ["g"]]);
  });

  test.each([
    ["7a + 11b = 100", { a: [1, 0, 20], b: [1, 0, 20] }, ["mean(7 * a + 11 * b)", 99.6, 100.4], { a: 8, b: 4 }],
    ["one of a hundred modes", { a: [0, 0, 100] }, ["rate(a == 73)", 1], { a: 73 }],
  ])("finds the only whole answer to %s", async (_, numbers, gate, answer) => {
    expect((await tune(toy(numbers, { g: gate }))).to).toEqual(answer);
  });

  test("stays whole for any gates that a whole point meets", () => {
    const pair = (min, max) => fc.tuple(fc.integer({ min, max }), fc.integer({ min, max }));
    return forAll(
      { answer: pair(0, 8), rows: fc.array(pair(-9, 9), { minLength: 1, maxLength: 2 }) },
      async ({ answer: [a, b], rows }) => {
        const gates = rows.map(([m, n]) => {
          const value = m * a + n * b + (a * b) / 4;
          return [`mean(${m} * a + ${n} * b + a * b / 4)`, value - 0.1, value + 0.9];
        });
        const { passed, changes } = await tune(toy({ a: [4, 0, 8], b: [4, 0, 8] }, { ...gates }));
        expect([passed, changes.filter(({ to }) => to % 1)]).toEqual([true, []]);
      },
      5,
    );
  });

  test("takes a fraction if no whole answer meets the gates, and only one number does", async () => {
    const { to, passed } = await tune(toy({ a: [2, 0, 4], b: [2, 0, 4] }, { g: ["mean(a + b)", 7.3, 7.7] }));
    expect([passed, Object.values(to).filter((value) => value % 1).length]).toEqual([true, 1]);
  });

  test("may be a chance, if its range is one step", async () => {
    expectWithin((await tune(noisyToy({ p: [1, 0, 1] }, { g: ["rate(u < p)", undefined, 0.6] }))).to.p, 0.4, 0.6);
  });
});

describe("a flag or a count is never nudged", () => {
  test.each([
    ["tested for equality", "if(f == 1, 10, 2)", 1, 1, 3],
    ["tested for truth", "if(f, 10, 2)", 0, 9, 11],
    ["that is an amount too", "f * 8 + (f == 1)", 1, undefined, 5],
  ])("a flag in [0, 1] %s is switched", async (_, formula, start, min, max) => {
    const { to } = await tune(game({ f: [start, 0, 1] }, [`x = ${formula} + uniform(0, 1)`], ["mean(x)", min, max]));
    expect(to).toEqual({ f: 1 - start });
  });

  test.each([
    [1, 2],
    [0.5, 4.5],
  ])("a count in [%d, %d] stays whole", async (low, high) => {
    const { to } = await tune(game({ shots: [1, low, high] }, volley("dice(1, 6)"), ["mean(x)", 6, 8]));
    expect(to).toEqual({ shots: 2 });
  });

  test("even where only a fraction would meet the gate: it gives the nearest whole number, and fails", async () => {
    // 1.4 shots would make 2 of 3.7 each.
    const result = await tune(game({ shots: [1, 1, 4] }, volley("3 + shots / 2"), ["mean(x)", 7.2, 7.6]));
    expect([result.passed, result.to]).toEqual([false, { shots: 2 }]);
  });
});
