// Entities' params lie outside the state while nothing changes them, and no result may show it.
import { expect, test } from "vitest";
import { columns, lab, loaded, world } from "../support/lab.ts";
import { stateBytes } from "./support.ts";

const SHOP = {
  run: { max_ticks: 2 },
  vars: { bill: 0 },
  kinds: { item: { params: { price: 2 } } },
  entities: { nail: { kind: "item", count: 3 }, saw: { kind: "item", params: { price: 10 } } },
  rules: { late: ["bill = total(item, price)"] },
};
const shop = (more = {}) => lab.loadScenario(world({ ...SHOP, ...more }));

test("a thousand rows of params add nothing to what a run copies", async () => {
  const rows = Array.from({ length: 1000 }, (_, price) => [`item_${price}`, { kind: "item", params: { price } }]);
  expect(await stateBytes({ ...SHOP, entities: Object.fromEntries(rows) })).toBe(await stateBytes(SHOP));
});

test("a row's own draw has streams for its entities alone, which keep their luck as rows are added", async () => {
  const rowsOf = (length) =>
    Array.from({ length }, (_, row) => [
      `u${length - row}`,
      { kind: "unit", order: row, count: 2, vars: { hp: "2d8" } },
    ]);
  const army = (length) =>
    world({
      run: { max_ticks: 1 },
      kinds: { unit: { vars: { hp: 0 } } },
      entities: Object.fromEntries(rowsOf(length)),
      metrics: { a: "entities.u1_0.hp", b: "entities.u1_1.hp" },
    });
  expect((await loaded(army(100))).compiled.labels).toHaveLength(200);
  const [alone, last] = [await columns(army(1), { runs: 30 }), await columns(army(100), { runs: 30 })];
  expect([last.a, last.b]).toEqual([alone.a, alone.b]);
  expect(last.a).not.toEqual(last.b);
});

test("a sweep of the default reaches the entities that take it, and one of an entity's own only that", async () => {
  const vary = ["kinds.item.params.price=1:2:2", "entities.saw.params.price=100:200:2"];
  const { points } = await lab.sweep(await shop(), { vary, metrics: ["bill"], runs: 2 });
  expect(points.map(({ metrics }) => metrics.bill.mean)).toEqual([103, 203, 106, 206]);
  const inherited = await lab.sweep(await shop(), {
    vary: ["entities.nail.params.price=5:6:2"],
    metrics: ["bill"],
    runs: 2,
  });
  expect(inherited.points.map(({ metrics }) => metrics.bill.mean)).toEqual([25, 28]);
});

test("one that is drawn or written starts each run afresh", async () => {
  const drawn = await columns(world({ ...SHOP, uncertain: { "kinds.item.params.price": "dice(1, 99)" } }), { runs: 9 });
  expect(drawn.bill).toEqual(drawn["kinds.item.params.price"].map((price) => 3 * price + 10));
  const kinds = { item: { ...SHOP.kinds.item, tick: ["price += 1"] } };
  expect((await columns(world({ ...SHOP, kinds }), { runs: 3 })).bill).toEqual([24, 24, 24]);
});

test("a projection may set one, and a save may bring one that the scenario no longer changes", async () => {
  const game = await lab.play(await shop());
  const bill = (set) => lab.project(game, { set, ticks: 1, read: ["bill"] }).values.bill.at(-1);
  expect([bill({ "entities.nail_1.price": 50 }), bill({})]).toEqual([64, 16]);

  const raised = await lab.play(await shop({ rules: { ...SHOP.rules, start: ["entities.saw.price = 30"] } }));
  const restored = await lab.play(await shop(), { save: raised.save() });
  const fork = restored.fork();
  fork.step();
  expect(fork.read("bill")).toBe(36);
});
