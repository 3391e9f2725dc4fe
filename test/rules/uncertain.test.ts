import { expect, test } from "vitest";
import { expectRate } from "../support/fit.ts";
import { columns, refusal, run, world } from "../support/lab.ts";

const BODY = {
  run: { max_ticks: 1, runs: 200 },
  params: { price: 5, other: 1 },
  vars: { gold: 1, hp: { start: 5, max: 50 } },
  tables: { loot: [[0, 7]] },
  kinds: { hero: { params: { armour: 1 }, vars: { hp: 3 } } },
  entities: { mage: { kind: "hero" }, tank: { kind: "hero", count: 2 } },
  incidents: { storm: { chance: 0.5, duration: "1 + 1" } },
  decks: { news: { every: 2 } },
};
const drawing = (uncertain, metrics = {}) => world({ ...BODY, uncertain, metrics });

test.each([
  ["params.price", "price"],
  ["vars.gold", "gold"],
  ["vars.hp.start", "hp"],
  ["tables.loot.0.1", "lookup(loot, 0, 0)"],
  ["kinds.hero.params.armour", "hero[2].armour"],
  ["kinds.hero.vars.hp", "entities.mage.hp"],
  ["entities.tank.vars.hp", "entities.tank_1.hp + entities.mage.hp - 3"],
  ["entities.mage.params.armour", "entities.mage.armour + hero[1].armour - 1"],
  ["incidents.storm.cooldown", "incidents.storm.cooldown"],
])("a draw of %s is recorded and reaches the run", async (path, seen) => {
  const rows = await columns(drawing({ [path]: "10 + dice(1, 20)" }, { seen }));
  expect(rows.seen).toEqual(rows[path]);
  expect(new Set(rows.seen).size).toBe(20);
});

test("a draw is clamped to its key's range, and rounded where that is whole", async () => {
  const rows = await columns(
    drawing({ "incidents.storm.chance": "uniform(-1, 2)", "decks.news.every": "uniform(-2, 3.4)" }),
  );
  expect([Math.min(...rows["incidents.storm.chance"]), Math.max(...rows["incidents.storm.chance"])]).toEqual([0, 1]);
  expect(new Set(rows["decks.news.every"])).toEqual(new Set([1, 2, 3]));
});

test("a drawn chance governs its incident", async () => {
  const { incidents } = await run(drawing({ "incidents.storm.chance": "uniform(0, 0.2)" }), { runs: 5000 });
  expectRate(incidents.storm.count, 5000, 0.1);
});

test("a draw may read the given value of its own path, and the drawn value of another", async () => {
  const rows = await columns(drawing({ "params.other": "2 * price", "params.price": "price + chance(0.5)" }));
  expect(new Set(rows["params.price"])).toEqual(new Set([5, 6]));
  expect(rows["params.other"]).toEqual(rows["params.price"].map((price) => 2 * price));
});

test.each([
  [{ "params.prize": "1" }, 'did you mean "params.price"?'],
  [{ price: "1" }, 'did you mean "params.price"?'],
  [{ "entities.tank_0.vars.hp": "1" }, "name entities.tank"],
  [{ "run.max_ticks": "1" }, "shapes the run"],
  [{ "entities.tank.count": "1" }, "shapes the run"],
  [{ "incidents.storm.duration": "1" }, "holds text or a formula"],
  [{ "tables.loot": "1" }, 'such as "tables.loot.0.0"'],
  [{ "params.price": "gold" }, "only once the run has started"],
  [{ "params.price": "other", "params.other": "price" }, "depend on each other"],
  [{ "vars.hp": "1", "vars.hp.start": "2" }, "the same number"],
])("%j is refused", async (uncertain, cause) => {
  expect(await refusal(drawing(uncertain))).toEqual([expect.stringContaining(cause)]);
});

test.each([
  [{ "params.price": [9, 1] }, "must not be above"],
  [{ "incidents.storm.chance": [0, 2] }, "above its greatest value, 1"],
  [{ "vars.hp": [0, 60] }, "vars.hp.start (60) must not be above vars.hp.max (50)"],
  [{ "params.nothing": [0, 1] }, "unknown path"],
])("the tuning range %j is refused", async (tune, cause) => {
  expect(await refusal(world({ ...BODY, tune }))).toEqual([expect.stringContaining(cause)]);
});

test("an inherited tuning range does not stand in the way of a later edit", async () => {
  const tuned = world({ ...BODY, tune: { "vars.hp": [0, 40] } });
  expect((await run(tuned, { set: { "vars.hp.max": 20 } })).metrics.hp.mean).toBe(5);
});

test("a number that is left out can be tuned, and a draw of an entity's can read what it inherits", async () => {
  const path = "entities.mage.params.armour";
  const tune = { "incidents.storm.cooldown": [0, 5], "entities.tank.params.armour": [1, 2] };
  const { inputs } = await run(world({ ...BODY, tune, uncertain: { [path]: `${path} * 7` } }));
  expect(inputs[path].mean).toBe(7);
});
