// The deficit that a term leaves behind, in a country whose books balance before interest.
import fc from "fast-check";
import { expect, test } from "vitest";
import { closed, govern } from "./support.ts";

const DAYS = 200;

async function termWith(...late) {
  const { metrics, frames } = await govern(DAYS, {
    treasury: { debt: 50, base_rate: 10, other_revenue: 10 },
    sectors: { health: { need: 6 }, army: { need: 4 } },
    score: { weights: { order: 1 }, legacy: 2, legacy_days: 50 },
    rules: { late },
  });
  return { score: metrics.score, legacy: frames.at(-1)["legacy.deficit"] };
}

test.each([
  ["interest alone", [], 0],
  ["a surplus", ["treasury.other_revenue = 15"], 0],
  ["a deficit", ["budget.health = 9"], 3],
  ["a deficit of the last day alone", [`budget.health = 9 if tick == ${DAYS - 2}`], 3],
  ["a deficit hidden by starving another sector", ["budget.health = 9", "budget.army = 1"], 3],
  ["a need that was never met", ["need.army = 6.5"], 2.5],
  ["a deficit that ended 50 days ago", [`budget.health = if(tick < ${DAYS - 51}, 9, 6)`], 3 * (1 - closed(50, 50))],
])("%s leaves its legacy, at 2 points of score for each", async (_, late, legacy) => {
  const term = await termWith(...late);
  expect(term.legacy).toBeCloseTo(legacy, 9);
  expect(term.score).toBeCloseTo(50 - 2 * legacy, 9);
});

test("a last week's taxes and cuts, however harsh, erase no more than a week would", async () => {
  const amount = fc.integer({ min: 0, max: 30 });
  const property = fc.asyncProperty(amount, amount, async (revenue, health) => {
    const isLastWeek = `tick >= ${DAYS - 8}`;
    const { legacy } = await termWith(
      `budget.health = if(${isLastWeek}, ${health}, 16)`,
      `treasury.other_revenue = 10 + ${revenue} if ${isLastWeek}`,
    );
    expect(legacy).toBeGreaterThanOrEqual(10 * (1 - closed(7, 50)) - 1e-9);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("unmet needs are summed, and one sector's surplus meets none of another's", async () => {
  const { metrics } = await govern(1, {
    sectors: { health: { need: 6 }, army: { need: 4 }, police: { need: 2 } },
    rules: { start: ["budget.health = 5", "budget.army = 1.5", "budget.police = 9"] },
    metrics: { unmet: "legacy.unmet_needs" },
  });
  expect(metrics.unmet).toBe(3.5);
});
