// A var that rules only add to stays out of the states.
import { expect, test } from "vitest";
import { solo } from "../choices/games.ts";
import { lab, world } from "../support/lab.ts";

const solve = async (source, options) => lab.solve(await lab.loadScenario(source), options);

test("a coupon collector's spending has its closed form, in few states", async () => {
  const chances = [1, 2, 3, 4].map((missing) => missing / 4);
  const mean = chances.reduce((sum, p) => sum + 1 / p, 0);
  const variance = chances.reduce((sum, p) => sum + (1 - p) / p ** 2, 0);
  const game = world({
    vars: { spent: 10, owned: 0 },
    rules: { tick: "spent += 1d3\nowned += chance(1 - owned / 4)" },
    endings: { all: { when: "owned == 4" } },
    gates: { cheap: { value: "mean(spent)", max: 30 } },
  });
  const { metrics, gates } = await solve(game, { maxStates: 50 });
  expect([metrics.spent.min, metrics.spent.values]).toEqual([14, null]);
  expect(metrics.spent.mean).toBeCloseTo(10 + 2 * mean, 10);
  expect(metrics.spent.sd).toBeCloseTo(Math.sqrt(4 * variance + (2 / 3) * mean), 10);
  expect(gates[0].value).toBe(metrics.spent.mean);
});

test("carried through choices and ways that merge, it has the moments that it has in the state", async () => {
  const options = {
    safe: { effects: "gold += 1\ntally -= 1" },
    bet: { effects: "gold += 3 * chance(0.5)\ntally += gold" },
  };
  const extra = {
    run: { max_ticks: 3 },
    vars: { tally: "1d2" },
    rules: { tick: "repeat 2\ntally += 1d2\ngold -= chance(0.3)\nask move\nend" },
  };
  const player = { policy: "perfect", goal: "gold >= 6" };
  const carried = await solve(solo(options, extra, player));
  const held = await solve(solo(options, { ...extra, gates: { read: { value: "median(tally)", min: 0 } } }, player));
  expect(carried.states).toBeLessThan(held.states / 3);
  for (const key of ["mean", "sd", "min", "max"])
    expect(carried.metrics.tally[key]).toBeCloseTo(held.metrics.tally[key], 10);
});
