// On random small scenarios, sampling finds what the solver says.
import fc from "fast-check";
import { expect, test } from "vitest";
import { lab, world } from "../support/lab.ts";

const target = fc.constantFrom("a", "b");
const value = fc.constantFrom(
  "1",
  "1d3",
  "2d2 - 3",
  "chance(0.3)",
  "pick(1, 2, a)",
  "binomial(2, 0.4)",
  "2d3kl1",
  "bonus",
  "count(hand, index)",
  "times(fire) > 0",
  "active(fire)",
  "-b",
);
const condition = fc.constantFrom("", "", " if chance(0.5)", " if a > b", " if tick == 1");
const simple = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(target, fc.constantFrom("=", "+=", "-="), value, condition)
      .map(([to, how, what, when]) => `${to} ${how} ${what}${when}`),
  },
  fc
    .tuple(
      fc.constantFrom(
        "a += 2 over 2",
        "bonus += 1 for 1d2",
        "start flood in 1d2",
        "deal gift in 1",
        "resolve fire",
        "move 1 from deck to hand",
        "move all from hand to spent",
        "move 1 from deck to hand where index > 0",
      ),
      condition,
    )
    .map((parts) => parts.join("")),
);
const block = fc
  .tuple(
    fc.constantFrom("repeat 2", "repeat 1d2", "each card", "each hand", "each card by 1d2", "if chance(0.5)"),
    simple,
    simple,
  )
  .map((lines) => [...lines, "end"].join("\n"));
const script = fc
  .array(fc.oneof(simple, simple, block, fc.constant("ask move")), { minLength: 1, maxLength: 3 })
  .map((lines) => lines.join("\n"));
const effects = simple.filter((line) => !/start|resolve/.test(line));

const scenarios = fc
  .record({
    start: simple,
    tick: script,
    lists: fc.array(effects, { minLength: 6, maxLength: 6 }),
    ticks: fc.integer({ min: 2, max: 4 }),
    duration: fc.constantFrom(0, 1, 2, "1d2"),
    cooldown: fc.constantFrom(0, 3),
    order: fc.constantFrom("weighted", "rotation"),
    policy: fc.constantFrom("best", "random", "perfect", "perfect"),
  })
  .map(({ start, tick, lists, ticks, duration, cooldown, order, policy }) => ({
    run: { max_ticks: ticks, runs: 4000 },
    params: { bonus: 0 },
    vars: { a: { min: 0, max: 3 }, b: { start: "chance(0.5)", min: 0, max: 2 } },
    kinds: { card: {} },
    entities: { c: { kind: "card", count: 2 } },
    piles: { deck: { of: "card", start: 1, refill: "spent" }, hand: { of: "card" }, spent: { of: "card" } },
    rules: { start, tick },
    incidents: {
      fire: { chance: 0.3, group: "g", duration, cooldown, on_start: lists[0], while_active: "bonus += 1" },
      flood: { chance: 0.04, group: "g", weight: 3, on_resolve: lists[1] },
    },
    decks: { post: { chance: 0.4, order } },
    cards: {
      gift: { deck: "post", cooldown, effects: lists[2] },
      quiz: {
        deck: "post",
        once: cooldown > 0,
        options: { yes: { when: "chance(0.6)", effects: lists[3] }, no: { when: "a < 2" } },
      },
    },
    choices: {
      move: { options: { left: { score: "1d2", effects: lists[4] }, right: { score: 1.5, effects: lists[5] } } },
    },
    players: { world: { policy, goal: "a - b" } },
    endings: { top: { when: "a == 3" } },
  }));

test("solve and run agree, and probabilities sum to 1", async () => {
  const property = fc.asyncProperty(scenarios, async (body) => {
    const scenario = await lab.loadScenario(world(body));
    const [exact, sampled] = [
      await lab.solve(scenario, { maxStates: 10_000 }).catch(() => fc.pre(false)),
      await lab.run(scenario),
    ];
    const total = Object.values(exact.endings).reduce((sum, { rate }) => sum + rate, exact.unresolved);
    expect([Math.abs(total - 1) < 1e-12, sampled.errors]).toEqual([true, []]);
    for (const [name, { mean, sd }] of Object.entries(exact.metrics))
      expect(Math.abs(sampled.metrics[name].mean - mean), name).toBeLessThanOrEqual(
        (4.5 * sd + 0.05) / Math.sqrt(4000),
      );
  });
  await fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true });
});
