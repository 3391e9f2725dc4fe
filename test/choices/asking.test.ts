import { expect, test } from "vitest";
import { columns, refusal, replay, run, world } from "../support/lab.ts";
import { countsOf, pig, solo } from "./games.ts";

test("two who hold at 20 win Pig at its exact rate", async () => {
  const { low, high } = (await run(pig(), { runs: 20_000 })).endings.first_wins;
  expect([low < 0.5347, high > 0.5347]).toEqual([true, true]);
});

const ABC = { a: { score: 1 }, b: { score: 2 }, c: { score: 2 } };

test.each([
  ["the highest score, then the lower id", ABC, {}, { a: 0, b: 200, c: 0 }],
  ["only what is open", { ...ABC, b: { score: 2, when: "false" } }, {}, { a: 0, b: 0, c: 200 }],
  ["nothing that it is without", ABC, { without: ["move.b", "move.c"] }, { a: 200, b: 0, c: 0 }],
  ["what it is without, if nothing else is open", { a: { when: "0" }, b: {} }, { without: "move.b" }, { a: 0, b: 200 }],
  ["nothing, with no open option", { a: { when: "false", effects: ["gold = 1"] } }, {}, { a: 0 }],
])("the best policy takes %s", async (_, options, player, counts) =>
  expect(countsOf(await run(solo(options, {}, player)))).toEqual(counts),
);

test("the random policy takes each open option alike, afresh at each place and pass", async () => {
  const options = { a: { effects: ["gold += 1"] }, b: {}, c: { when: "false" } };
  const rules = { tick: "ask move\nrepeat 3\nask move\nend" };
  const { gold } = (await run(solo(options, { rules }, { policy: "random" }), { runs: 8000 })).metrics;
  expect(gold.mean).toBeCloseTo(2, 1);
  expect(gold.sd).toBeCloseTo(1, 1);
});

test("a change of policy moves no other draw", async () => {
  const options = { a: { effects: ["gold += dice(1, 6)"] }, b: { when: "false" } };
  const [best, random] = await Promise.all(["best", "random"].map((policy) => run(solo(options, {}, { policy }))));
  expect(random.digest).toBe(best.digest);
});

const SHOP = {
  run: { max_ticks: 1, runs: 10 },
  kinds: { buyer: { vars: { coins: 5, spent: 0 } }, ware: { params: { cost: 0 }, vars: { sold: 0 } } },
  entities: {
    ann: { kind: "buyer" },
    bob: { kind: "buyer", vars: { coins: 3 } },
    axe: { kind: "ware", params: { cost: 4 }, name: "Great axe" },
    bow: { kind: "ware", params: { cost: 3 } },
    cap: { kind: "ware", params: { cost: 3 } },
  },
  choices: {
    shop: {
      scope: "buyer",
      options: {
        buy: {
          each: "ware",
          label: "Buy",
          when: "cost <= self.coins",
          score: "cost",
          effects: "self.spent += cost\nsold += 1",
        },
        leave: {},
      },
    },
  },
  rules: { tick: "each buyer\nask shop\nend" },
};

test("each gives an option for every entity, with self as the chooser", async () => {
  const result = await run(world(SHOP));
  expect(countsOf(result, "shop")).toEqual({ "buy.axe": 10, "buy.bow": 10, "buy.cap": 0, leave: 0 });
  expect(["ann.spent", "bob.spent", "axe.sold"].map((name) => result.metrics[`entities.${name}`].mean)).toEqual([
    4, 3, 1,
  ]);
  const { events } = await replay(world(SHOP));
  expect(events.find(({ type }) => type === "choice")).toMatchObject({
    id: "shop",
    player: "ann",
    option: "buy.axe",
    text: "ann chooses Buy Great axe. Scores: Buy Great axe 4, Buy bow 3, Buy cap 3, leave 0.",
  });
});

test("an entity's keys lay over its kind's", async () => {
  const players = { buyer: { without: "shop.buy" }, bob: { without: "shop.buy.bow" } };
  expect(countsOf(await run(world({ ...SHOP, players })), "shop")).toMatchObject({ "buy.cap": 10, leave: 10 });
});

test("a choice can be asked in any list, and by another's option", async () => {
  const choices = {
    inner: { options: { a: { effects: "gold += 1" } } },
    move: { options: { a: { effects: "ask inner" } } },
  };
  const scenario = solo(undefined, {
    choices,
    rules: { start: "ask move", tick: "ask move if gold > 0", late: "ask move" },
    incidents: { fire: { chance: 1, on_start: "ask move" } },
    decks: { post: { every: 1, answer: "best", values: { gold: 1 } } },
    cards: { letter: { deck: "post", options: { read: { effects: "ask move" } } } },
  });
  expect(new Set((await columns(scenario)).gold)).toEqual(new Set([5]));
});

test.each([
  [{ rules: { tick: "ask shpo" } }, /unknown choice "shpo"; did you mean "shop"/],
  [{ rules: { tick: "ask shop" } }, /a buyer makes this choice.*each buyer/],
  [{ players: { anne: {} } }, /players.anne.*did you mean "ann"/],
  [{ players: { axe: {} } }, /no choice is put to a ware/],
  [{ players: { ann: { without: "leave" } } }, /as in "shop.leave"/],
  [{ players: { ann: { policy: "search" } } }, /a search needs something to aim for/],
  [{ players: { ann: { goal: "dice(1, 6)" } } }, /a goal cannot be random/],
  [{ entities: { buyer: { kind: "buyer" } }, players: { buyer: {} } }, /both a kind and an entity/],
  [{ choices: { shop: { scope: "buyer", options: { a: { effects: "ask shop" } } } } }, /"shop" uses itself/],
  [{ choices: { shop: { scope: "buyer", options: { a: { each: "wares" } } } } }, /did you mean "ware"/],
])("%j is refused", async (extra, message) =>
  expect(await refusal(world({ ...SHOP, ...extra }))).toEqual([expect.stringMatching(message)]),
);

test("the preset of Pig has that rate too", async () => {
  const { low, high } = (await run("world/pig", { runs: 20_000 })).endings.first_wins;
  expect([low < 0.5347, high > 0.5347]).toEqual([true, true]);
});
