// What must leave every run exactly as it was.
import { expect, test } from "vitest";
import { columns, run, world } from "../support/lab.ts";

const TICK = ["gold += normal(0, 3)", "let roll = dice(2, 6)", "if chance(0.4)", "gold += roll", "end"];
const BASE = world({
  run: { max_ticks: 80, runs: 200 },
  params: { price: 1 },
  vars: { gold: 0, other: { start: 0, record: false } },
  rules: { tick: TICK },
  kinds: { shop: { vars: { stock: "uniform(0, 9)" }, tick: ["stock += poisson(2) * price"] } },
  entities: { mill: { kind: "shop" }, stall: { kind: "shop", count: 2 } },
  incidents: {
    fire: { scope: "shop", chance: 0.3, group: "harm", on_start: ["stock -= dice(1, 4)"], duration: "dice(1, 3)" },
    theft: { scope: "shop", chance: 0.3, group: "harm", weight: 2, on_start: ["stock *= 0.9"] },
    fair: { chance: 0.1, while_active: ["price *= 2"] },
  },
  decks: { news: { chance: 0.3, order: "rotation" } },
  cards: {
    gift: { deck: "news", effects: ["gold += 5"] },
    tax: { deck: "news", options: { pay: { effects: ["gold -= 4"] }, dodge: {} } },
  },
  endings: { rich: { when: "gold > 220" } },
  uncertain: { "params.price": "uniform(1, 2)" },
});

test.each([
  ["an incident with no chance", { "incidents.aaa": { chance: 0, on_start: ["gold = uniform(0, 1)"] } }],
  [
    "an ineligible incident in a group",
    { "incidents.aaa": { scope: "shop", group: "harm", chance: 1, when: "false" } },
  ],
  ["an incident that changes nothing recorded", { "incidents.aaa": { chance: 0.5, on_tick: ["other += dice(1, 6)"] } }],
  ["a card that is never eligible", { "cards.aaa": { deck: "news", when: "false", effects: ["gold = 0"] } }],
  ["another deck", { "decks.aaa.every": 1, "cards.aaa": { deck: "aaa", effects: ["other += chance(0.5)"] } }],
  ["an ending that never holds", { "endings.aaa.when": "false" }],
  ["a statement that draws for another var", { "rules.tick": ["other += uniform(0, 1)", ...TICK] }],
  [
    "a block that draws for another var",
    { "rules.tick": ["if chance(0.5)", "repeat 3", "other += dice(1, 6)", "end", "end", ...TICK] },
  ],
  ["another uncertain input", { "params.aaa": 0, "uncertain.params.aaa": "normal(0, 1)" }],
  ["a gate that cannot be computed", { "gates.g": { value: "mean(gold / 0)", min: 0 } }],
  ["a range to tune", { "tune.params.price": [0, 5] }],
  ["a new name", { name: "Another" }],
])("adding %s changes no run", async (_, set) => {
  expect((await run(BASE, { set })).digest).toBe((await run(BASE)).digest);
});

test("the order of keys changes no run", async () => {
  const reverse = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const reversed = { name: "reversed.json", text: JSON.stringify(JSON.parse(BASE.text), reverse) };
  const [a, b] = [await run(BASE), await run(reversed)];
  expect([b.digest, b.scenario.hash]).toEqual([a.digest, a.scenario.hash]);
});

test("more entities leave the luck of the others alone", async () => {
  const more = await columns(BASE, { set: { "entities.stall.count": 7, "entities.aaa.kind": "shop" } });
  expect(more["entities.mill.stock"]).toEqual((await columns(BASE))["entities.mill.stock"]);
});

test("a run is the same in a batch of any size", async () => {
  expect((await columns(BASE, { runs: 700 })).gold.slice(0, 70)).toEqual((await columns(BASE, { runs: 70 })).gold);
});

test('42 and "42" are one seed, and another seed gives other runs', async () => {
  const digests = await Promise.all([42, "42", 43].map(async (seed) => (await run(BASE, { seed })).digest));
  expect(digests[1]).toBe(digests[0]);
  expect(digests[2]).not.toBe(digests[0]);
});
