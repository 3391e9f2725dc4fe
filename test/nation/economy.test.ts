import { describe, expect, test } from "vitest";
import { columns, replay } from "../support/lab.ts";
import { closed, govern, lastDay, nation } from "./support.ts";

const start = (...statements) => ({ rules: { start: statements } });
const spread = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

test("with noise, drift, need growth, the cycle and cards off, the republic stays as it starts", async () => {
  const { start, frames, ending } = await replay("nation/country", { with: ["nation/overlays/calm"] });
  expect([ending, frames.length]).toEqual(["term_complete", 1826]);
  const { gdp, ...steady } = start;
  for (const [name, value] of Object.entries(steady))
    expect(Math.max(...frames.map((frame) => Math.abs(frame[name] - value))), name).toBeLessThan(1e-9);
  expect(frames.at(-1).gdp).toBeCloseTo(gdp * (1 + 0.02 / 365) ** 1826, 8);
});

describe("the treasury", () => {
  test("a year's deficit joins the debt", async () => {
    const treasury = { debt: 10, extra_spending: 3, other_revenue: 1 };
    expect((await lastDay(365, { treasury, sectors: { health: { need: 5 } } })).debt).toBeCloseTo(17, 9);
  });

  test("interest compounds daily, and a surplus stops at no debt", async () => {
    expect((await lastDay(730, { treasury: { debt: 40, base_rate: 5 } })).debt).toBeCloseTo(
      40 * (1 + 0.05 / 365) ** 730,
      9,
    );
    expect((await lastDay(365, { treasury: { debt: 2, other_revenue: 9 } })).debt).toBe(0);
  });

  test("the premium is the square of the debt above its band", async () => {
    const treasury = { debt: 110, high_debt: 60, base_rate: 2, risk_premium: 0.0008 };
    expect((await lastDay(1, { treasury })).interest_rate).toBeCloseTo(4, 12);
  });

  test.each([
    [0, 0],
    [20, 7.5],
    [40, 10],
    [60, 7.5],
    [90, 0],
  ])("a tax of %i%% on half the economy, with its peak at 40, brings in %f", async (rate, revenue) => {
    const day = await lastDay(1, { taxes: { vat: { rate: 10, base: 50, peak: 40 } }, ...start(`tax.vat = ${rate}`) });
    expect(day.revenue).toBeCloseTo(revenue, 12);
  });

  test("receipts follow growth", async () => {
    const body = { taxes: { income: { rate: 40, base: 50, peak: 40 } }, treasury: { buoyancy: 0.02 } };
    expect((await lastDay(1, { ...body, ...start("growth = -5") })).revenue).toBeCloseTo(9, 12);
  });

  test("the cycle has the spread that it is given", async () => {
    const { cycle } = await columns(
      nation({ term: { days: 150 }, world: { days: 30, shocks: 2 }, metrics: { cycle: "cycle" } }),
    );
    expect(Math.abs(spread(cycle) - 2)).toBeLessThan(0.15);
  });
});

describe("a sector", () => {
  const health = (keys) => ({ sectors: { health: { need: 4, quality: 50, days: 1, ...keys } } });

  test.each([
    [0, 0],
    [2, 20],
    [4, 50],
    [8, 80],
    [12, 90],
  ])("with a budget of %f for a need of 4 tends to a quality of %f", async (budget, quality) => {
    expect((await lastDay(1, { ...health(), ...start(`budget.health = ${budget}`) }))["quality.health"]).toBeCloseTo(
      quality,
      12,
    );
  });

  // Funding of 1 + x counts as 1 + x / (1 + waste × x): here 0.5, 1, 1.5, 2 and 1.996.
  test.each([
    [2, 1, 20],
    [4, 1, 50],
    [8, 1, 900 / 13],
    [12, 0.5, 80],
    [1000, 1, (100 * 1.996 ** 2) / (1.996 ** 2 + 1)],
  ])("with a budget of %f and a waste of %f tends to a quality of %f", async (budget, waste, quality) => {
    const day = await lastDay(1, { ...health({ waste }), ...start(`budget.health = ${budget}`) });
    expect(day["quality.health"]).toBeCloseTo(quality, 12);
  });

  test("keeps a need that a statement has shifted, and grows from there", async () => {
    const day = await lastDay(365, { ...health({ need_growth: 0.02 }), ...start("need.health *= 2") });
    expect(day["funding.health"]).toBeCloseTo(0.5 * (1 + 0.02 / 365) ** -365, 12);
  });

  test("moves at its own pace", async () => {
    const day = await lastDay(100, { ...health({ days: 365 }), ...start("budget.health = 8") });
    expect(day["quality.health"]).toBeCloseTo(50 + 30 * closed(100, 365), 9);
  });

  test("needs more each year", async () => {
    const day = await lastDay(730, { ...health({ need_growth: 0.02 }), term: { need_growth: 1.5 } });
    expect(day["funding.health"]).toBeCloseTo((1 + 0.03 / 365) ** -730, 12);
  });

  test("decays under heavy debt, and takes a bias", async () => {
    const body = { ...health({ debt_decay: 0.5 }), treasury: { other_revenue: 4 } };
    expect((await lastDay(1, { ...body, ...start("debt = 100", "bias.health += 2") }))["quality.health"]).toBeCloseTo(
      47,
      12,
    );
  });

  test.each([
    [8, 30 + 0.5 * 10],
    [2, -30 - 2 * 20],
  ])("counts for more at its extremes: a budget of %i is worth %i", async (budget, worth) => {
    const quality = { excellent_above: 70, excellence: 0.5, neglected_below: 40, neglect: 2 };
    const indicators = { opinion: { days: 1, weights: { health: 0.1 } } };
    const day = await lastDay(1, { ...health(), quality, indicators, ...start(`budget.health = ${budget}`) });
    expect(day.opinion).toBeCloseTo(50 + 0.1 * worth, 12);
  });
});

describe("an indicator", () => {
  const order = (keys) => ({ indicators: { order: { days: 1, ...keys } } });

  test.each([
    ["corporate", "tax.corporate += 3", 3],
    ["unrest", "unrest += 4", 4],
    ["deficit", "treasury.extra_spending += 2", 2],
    ["high_debt", "debt = 100", 40],
    ["heavy_debt", "debt = 100", 10],
    ["cycle", "cycle = 3.65", 3.64],
  ])("answers to %s", async (driver, statement, change) => {
    const day = await lastDay(1, { ...order({ weights: { [driver]: 0.5 } }), ...start(statement) });
    expect(day.order).toBeCloseTo(50 + 0.5 * change, 9);
  });

  test("answers to police funding past the point of repression", async () => {
    const body = {
      sectors: { police: { need: 1 } },
      quality: { repressive_above: 1.5 },
      ...start("budget.police = 2.5"),
    };
    expect((await lastDay(1, { ...body, ...order({ weights: { repression: -8 } }) })).order).toBe(42);
  });

  test("sees the others as they stood that morning, whatever their order", async () => {
    const indicators = { order: { days: 1, weights: { unrest: 1 } }, unrest: { days: 1, weights: { order: 1 } } };
    expect(await lastDay(1, { indicators, ...start("order = 60", "unrest = 45") })).toMatchObject({
      order: 45,
      unrest: 60,
    });
  });

  test("drifts, within its bounds", async () => {
    expect((await lastDay(731, { ...order({ drift: -3 }), term: { drift: 2 } })).order).toBeCloseTo(38, 9);
    expect((await lastDay(731, order({ drift: 40 }))).order).toBe(100);
  });

  test("follows a bias while it lasts, and then returns", async () => {
    const { frames } = await govern(90, { ...order({ days: 20 }), ...start("bias.order += 10 for 30") });
    const peak = 10 * closed(30, 20);
    expect(frames[29].order).toBeCloseTo(50 + peak, 9);
    expect(frames[89].order).toBeCloseTo(50 + peak * (1 - closed(60, 20)), 9);
  });

  test("has uniform noise of its own", async () => {
    const indicators = { order: { noise: 3 }, opinion: { noise: 3 } };
    const { order, opinion } = await columns(nation({ indicators, term: { days: 1, noise: 2 } }), { runs: 4000 });
    expect(spread(order.map((value) => value - 50))).toBeCloseTo(6 / Math.sqrt(3), 0.7);
    expect(spread(order.map((value, run) => value - opinion[run]))).toBeCloseTo(6 * Math.sqrt(2 / 3), 0.5);
  });
});
