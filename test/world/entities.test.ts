import { describe, expect, test } from "vitest";
import { expectCounts } from "../support/fit.ts";
import { columns, refusal, replay, run, world } from "../support/lab.ts";

// Ids are chosen so that an entity's children are not neighbours in their kind.
const LAND = {
  run: { max_ticks: 1 },
  params: { tax: 1 },
  vars: { x: 0, size: 1000 },
  kinds: {
    realm: { vars: { size: 100 }, params: { tax: 10 } },
    town: { within: "realm", vars: { size: 10 } },
    house: { within: "town", vars: { rooms: 1 } },
    ghost: { vars: { age: 1 } },
  },
  entities: {
    north: { kind: "realm", params: { tax: 20 } },
    south: { kind: "realm", vars: { size: 200 } },
    ash: { kind: "town", within: "south", vars: { size: 3 } },
    birch: { kind: "town", within: "north", vars: { size: 5 } },
    cedar: { kind: "town", within: "south", vars: { size: 3 } },
    hall: { kind: "house", within: "birch", vars: { rooms: 9 } },
    hut: { kind: "house", within: "cedar", count: 2 },
    villa: { kind: "house", within: "ash", vars: { rooms: 4 } },
  },
};

const measure = async (m, set) => (await replay(world({ ...LAND, metrics: { m } }), { set })).metrics.m;

test.each([
  ["total(house, rooms)", 15],
  ["total(house, size)", 5 + 3 + 3 + 3],
  ["total(house, realm.size)", 100 + 3 * 200],
  ["total(house, tax)", 20 + 3 * 10],
  ["total(realm, params.tax + vars.size)", 2002],
  ["total(realm, index * total(house, rooms))", 6],
  ["total(town, count(house) ^ 2)", 6],
  ["total(house, count(house))", 16],
  ["total(town, count(realm))", 6],
  ["total(house, town.index)", 1 + 2 + 2 + 0],
  ["average(house, rooms)", 3.75],
  ["average(ghost, age) + total(ghost, age) + count(ghost)", 0],
  ["count(house, rooms > 1)", 2],
  ["lowest(town, size, true) * 10 + highest(town, size, true)", 1],
  ["highest(town, size, size < 5)", 0],
  ["lowest(town, size, false) + highest(ghost, age) + pick(ghost, 1) + pick(town, 0)", -4],
  ["total(realm, index * highest(house, rooms))", 3],
  ["house[0].rooms + house[0].size + house[0].tax", 9 + 5 + 20],
  ["entities.villa.rooms + entities.hut_1.index + entities.north.params.tax", 4 + 2 + 20],
])("%s is %d", async (formula, value) => expect(await measure(formula)).toBe(value));

describe("statements", () => {
  const measureAfter = (tick, m) => measure(m, { "rules.tick": tick });

  test("write live state by index or by id, and index -1 does nothing", async () => {
    expect(
      await measureAfter(
        ["house[1].rooms += 10", "entities.hall.rooms = 0", "house[none].rooms = house[none].rooms"],
        "total(house, rooms)",
      ),
    ).toBe(16);
  });

  test.each([
    "x = house[-1].rooms",
    "x = house[4].rooms",
    "house[0.5].rooms = 1",
    "house[-2].rooms = 1",
    "house[1e30].rooms = 1",
    "x = ghost[0].age",
  ])("%s is a bad index", async (statement) => {
    expect((await replay(world({ ...LAND, rules: { tick: [statement] } }))).error).toMatchObject({
      message: "an index named no entity",
    });
  });

  test("each and with step inside entities", async () => {
    const tick = ["with realm[1]", "each house", "rooms += tax", "end", "end", "with realm[none]", "x = 1", "end"];
    expect(await measureAfter(tick, "total(house, rooms) + x")).toBe(45);
  });

  test("a parameter, its modifiers and a spread belong to one entity", async () => {
    const start = ["realm[1].tax *= 3 for 5", "realm[1].tax += 1", "house[3].rooms += 8 over 2"];
    expect(await measure("realm[0].tax * 1000 + realm[1].tax * 10 + house[3].rooms", { "rules.start": start })).toBe(
      20_338,
    );
  });

  test("self is the list's own entity, even inside an aggregate", async () => {
    expect(await measure("x", { "kinds.town.tick": ["x += count(town, size > self.size)"] })).toBe(2);
  });

  test("each entity's bound is its own", async () => {
    const set = { "kinds.house.vars.rooms.max": "size", "kinds.house.tick": ["rooms += 100"] };
    expect(await measure("total(house, rooms)", set)).toBe(14);
  });
});

test("outer kinds run first, and entities by order, id and copy number", async () => {
  const mark = { vars: { n: 0 }, tick: ["x += 1", "n = x"] };
  const { frames } = await replay(
    world({
      run: { max_ticks: 1 },
      vars: { x: 0 },
      kinds: { a: { ...mark, within: "z" }, z: mark },
      entities: {
        inner: { kind: "a", within: "late" },
        late: { kind: "z", order: 1 },
        m: { kind: "z", count: 11 },
        b: { kind: "z" },
        y: { kind: "z", order: -1 },
      },
    }),
  );
  const order = ["y", "b", ...Array.from({ length: 11 }, (_, copy) => `m_${copy}`), "late", "inner"];
  expect(order.map((id) => frames[0][`entities.${id}.n`])).toEqual(order.map((_, place) => place + 1));
});

test("kinds nest to any depth, and each copy of a parent gets its own children", async () => {
  const levels = Array.from({ length: 10 }, (_, level) => level);
  const kinds = Object.fromEntries(
    levels.map((n) => [`k${n}`, { within: n ? `k${n - 1}` : undefined, vars: { [`v${n}`]: "index" } }]),
  );
  const entities = Object.fromEntries(
    levels.map((n) => [`e${n}`, { kind: `k${n}`, within: n ? `e${n - 1}` : undefined, count: 2 }]),
  );
  const metrics = { leaves: "count(k9)", second: "total(k9, v0)", apiece: "average(k3, count(k9))" };
  expect((await replay(world({ run: { max_ticks: 1 }, kinds, entities, metrics }))).metrics).toMatchObject({
    leaves: 1024,
    second: 512,
    apiece: 64,
  });
});

test("pick over a kind goes by weight among the entities within", async () => {
  const { m } = await columns(world({ ...LAND, metrics: { m: "total(realm, index * pick(house, rooms))" } }), {
    runs: 6000,
  });
  expectCounts(
    [1, 2, 3].map((index) => m.filter((picked) => picked === index).length),
    [1 / 6, 1 / 6, 4 / 6],
  );
  expect(m).not.toContain(0);
});

test("only an entity without copies has its vars recorded", async () => {
  const names = Object.keys((await run(world(LAND), { runs: 1 })).metrics);
  expect(names.filter((name) => name.endsWith(".rooms"))).toEqual(["entities.hall.rooms", "entities.villa.rooms"]);
});

test.each([
  [{ "entities.hall.kind": "hose" }, 'did you mean "house"?'],
  [{ "entities.hall.within": "brich" }, 'did you mean "birch"?'],
  [{ "entities.hall.within": "north" }, '"north" is not a town'],
  [{ "entities.shed.kind": "house" }, "each house lies within a town"],
  [{ "entities.north.within": "south" }, "lies within no other kind"],
  [{ "entities.hall.rooms": 1 }, "a var goes under vars"],
  [{ "metrics.a": "1", "metrics.b": "a" }, "only a gate can read a metric"],
  [{ "entities.hall.vars.room": 1 }, 'did you mean "rooms"?'],
  [{ "entities.north.vars.tax": 1 }, "give it under params"],
  [{ "entities.hut_1": { kind: "ghost" } }, "has this id too"],
  [{ "entities.hut.count": 100_000 }, "limit of 100,000 entities"],
  [{ "kinds.ghost.within": "ghost" }, "ghost -> ghost"],
  [{ "kinds.house.vars.rooms.max": 5 }, "must not be above"],
  [{ "kinds.ghost.vars.index": 0 }, "reserved word"],
  [{ "kinds.ghost.params.age": 0 }, "both a var and a param"],
  [{ "incidents.i.scope": "twon" }, 'did you mean "town"?'],
])("%j is refused", async (set, cause) => {
  expect(await refusal(world(LAND), { set })).toEqual([expect.stringContaining(cause)]);
});
