// Piles, links, functions, tables and named values, used together.
import { expect, test } from "vitest";
import { refusal, replay, world } from "../support/lab.ts";

const game = (tick, rest = {}) =>
  world({
    run: { max_ticks: 3 },
    vars: { x: 0, at: { of: "town", start: "ash" }, mood: { of: ["calm", "angry"], start: "calm" } },
    kinds: { card: { params: { coin: 1 } }, town: { piles: { store: { of: "card" } } } },
    entities: { gold: { kind: "card", params: { coin: 3 } }, ash: { kind: "town" }, elm: { kind: "town" } },
    piles: { deck: { of: "card", start: 9 } },
    links: { road: { of: "town", pairs: [["ash", "elm"]] } },
    tables: { levels: { columns: ["level", "xp"], rows: [[1, 0]] } },
    functions: {
      most: { args: ["pile"], value: "peak(total(pile, coin))" },
      stock: { args: ["where"], do: "move 2 from deck to where" },
    },
    rules: { tick },
    ...rest,
  });

test("a function follows a pile over time, also for each entity", async () => {
  const metrics = { deck: "most(deck)", stores: { each: "town", value: "most(store)" } };
  const played = await replay(game("stock(town[at].store)\nat = pick(town[at].road, 1)", { metrics }));
  expect(played.metrics).toMatchObject({ deck: 21, "stores.ash": 12, "stores.elm": 6 });
});

test.each([
  ["at = entities.elm\nx = at", 1],
  ["x += at == entities.ash", 3],
  ["each town\nat = town\nend\nx = at", 1],
  ["each deck as one\nx += one == entities.gold\nend", 27],
])("in %j an entity stands for its index", async (tick, x) => {
  expect((await replay(game(tick))).metrics.x).toBe(x);
});

test.each([
  ["x = count(deck, 'gold')", "as in index == 'gold'"],
  ["x = mood == 'calm' or 'angry'", "as in x == 'angry'"],
  ["x = count(deck, gold)", "write index == 'gold'"],
  ["x = count(deck, name == 'gold')", "write index == 'ID'"],
  ["x = count(deck, entities.gold)", "is an entity, not a number"],
  ["at = entities.gold", "is an entity, not a number"],
  ["x = count(deck where coin > 1)", "a condition follows a comma"],
  ["x = deck.count", "read it with count(deck)"],
  ["x = len(deck)", "write count(pile)"],
  ["x = pick(deck)", "write pick(..., 1)"],
  ["shuffle(deck)", "needs no shuffle"],
  ["stock(town)", '"town" is a kind'],
  ["x = levels[1].xp", "lookup(levels.COLUMN, KEY)"],
  ["x = levels.xp[1]", "lookup(levels.xp, KEY)"],
  ["with at\nend", "as in with town[at]"],
  ["each town\nx = count(road, index > self.index)\nend", "as in each town as NAME"],
  ["let made = spawn town", "end it with as NAME"],
  ["x = 1 if at == 'ash' else 2", "write if(condition, a, b)"],
  ["x = max(1,\n2,\n3)", "a statement takes one line"],
])("%j is explained", async (tick, advice) => {
  expect(await refusal(game(tick))).toEqual([expect.stringContaining(advice)]);
});

test("a formula in too many forms for its uses is named as the cause", async () => {
  const form = (row) => [...row.toString(2)].map((bit) => (bit === "1" ? "x" : "tick")).join(" + ");
  const rows = Array.from({ length: 200 }, (_, row) => [`u${row}`, { kind: "unit", formulas: { hit: form(row) } }]);
  const kinds = { unit: { formulas: { hit: "0" }, tick: "x += hit\n".repeat(30) } };
  expect(await refusal(world({ vars: { x: 0 }, kinds, entities: Object.fromEntries(rows) }))).toEqual([
    expect.stringContaining("each use of hit counts all 201 of its forms"),
  ]);
});
