import fc from "fast-check";
import { expect, test } from "vitest";
import { Game } from "../../src/play/game.ts";
import { relay, throughJson } from "../play/support.ts";
import { expectCounts, expectMean, expectRate } from "../support/fit.ts";
import { columns, loaded, refusal, replay, run, world } from "../support/lab.ts";

const CARDS = {
  kinds: { card: { params: { coin: 0 }, vars: { uses: 0 } } },
  entities: {
    blank: { kind: "card" },
    copper: { kind: "card", params: { coin: 1 } },
    gold: { kind: "card", params: { coin: 3 } },
  },
};
const PILES = {
  deck: { of: "card", start: { blank: 3, copper: 6, gold: 1 }, refill: "discard" },
  hand: { of: "card" },
  discard: { of: "card" },
};

function table(tick, metrics = {}, rest = {}) {
  return world({ ...CARDS, run: { max_ticks: 1 }, vars: { x: 0 }, piles: PILES, rules: { tick }, metrics, ...rest });
}

const TWO_PLAYERS = {
  kinds: { ...CARDS.kinds, player: { piles: { own: { of: "card", start: 2, refill: "discard", hidden: "own" } } } },
  entities: { ...CARDS.entities, ann: { kind: "player" }, bob: { kind: "player" } },
};

const tally = (values, bins) => Array.from({ length: bins }, (_, bin) => values.filter((x) => x === bin).length);
const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

test.each([
  ["", "count(deck)", 10],
  ["", "count(deck, coin > 0) * 100 + total(deck, coin)", 709],
  ["", "average(deck, coin) + average(hand, coin)", 0.9],
  ["", "highest(deck, coin) * 10 + lowest(deck, coin, coin > 0)", 21],
  ["", "highest(hand, coin) + pick(hand, 1) + pick(deck, 0)", -3],
  ["", "total(hand, exp(1000 * coin))", 0],
  ["move 99 from deck to hand", "count(hand)", 10],
  ["move 2.6 + x from deck to hand", "count(hand)", 3],
  ["move x - 2 from deck to hand", "count(hand)", 0],
  ["move all from deck to discard\nmove 4 from deck to hand", "count(deck) * 10 + count(discard)", 60],
  ["move all from deck to discard\nmove 4 from deck to hand where coin > 0", "count(hand)", 0],
  ["move all from deck to discard\nmove all from deck to hand", "count(hand)", 0],
  ["move all from deck to hand where coin > 0", "count(hand)", 7],
  ["move all from deck to hand where index == lowest(deck, coin)", "count(hand)", 3],
  ["move 9 from deck to hand where coin != 1", "count(hand) * 10 + total(hand, coin)", 43],
  ["repeat 3\nmove entities.gold from deck to hand\nend", "count(hand)", 1],
  ["move card[none] from deck to hand\nmove card[1] from deck to hand", "total(hand, coin)", 1],
  ["move 1 from deck to hand as c where c.coin > 1\nx = c.coin + c.index", "x", 5],
  ["move 1 from hand to deck as c\nx = c.index\nc.uses += 1", "x + total(card, uses)", -1],
  ["move 1 from deck to hand as c if x > 0\nx = c.index", "x", -1],
  ["move 1 from deck to hand as c\nmove c from hand to discard", "count(discard) - count(hand)", 1],
  ["each deck\nuses += 1\nend", "entities.copper.uses", 6],
  ["each deck as c\nmove c from deck to hand\nx += 1\nend", "x + count(hand)", 20],
  ["move 2 from deck to hand\neach hand\nmove 1 from deck to hand\nend", "count(hand)", 4],
  ["each deck where coin > 0 by -coin\nx = x * 10 + coin\nbreak if x > 300\nend", "x", 311],
])("%j leaves %s at %d", async (tick, value, expected) => {
  expect((await columns(table(tick, { value }), { runs: 3 })).value).toEqual([expected, expected, expected]);
});

test.each(["5", "5 + x"])("a hand of %s is hypergeometric", async (count) => {
  const { coppers } = await columns(table(`move ${count} from deck to hand`, { coppers: "count(hand, coin == 1)" }), {
    runs: 4000,
  });
  const chances = [1, 2, 3, 4, 5].map((k) => (choose(6, k) * choose(4, 5 - k)) / choose(10, 5));
  expectCounts(tally(coppers, 6).slice(1), chances);
});

test("a long take from many designs is even", async () => {
  const { metrics } = await run(
    world({
      run: { max_ticks: 1 },
      kinds: { card: {} },
      entities: { card: { kind: "card", count: 52 } },
      piles: { shoe: { of: "card", start: 6 }, dealt: { of: "card" } },
      rules: { tick: "move 156 from shoe to dealt" },
      metrics: { first: "count(dealt, index == 0)", last: "count(dealt, index == 51)" },
    }),
    { runs: 2000 },
  );
  for (const { sd, ...stats } of [metrics.first, metrics.last]) {
    expectMean({ sd, ...stats }, 3);
    expect(sd).toBeCloseTo(Math.sqrt((1.5 * 306) / 311), 1);
  }
});

test("each copy draws for itself", async () => {
  const metrics = { kept: "count(hand)", lucky: "count(deck, chance(0.5)) + count(hand, chance(0.5))", x: "x" };
  const tick = "each deck\nx += chance(0.5)\nend\nmove all from deck to hand where chance(0.5)";
  const all = await columns(table(tick, metrics), { runs: 4000 });
  const chances = [...Array(11).keys()].map((k) => choose(10, k) / 1024);
  for (const name of Object.keys(metrics)) expectCounts(tally(all[name], 11), chances);
});

test("pick weighs each copy", async () => {
  const { picked } = await columns(table("", { picked: "pick(deck, coin + 1)" }), { runs: 4000 });
  expectCounts(tally(picked, 3), [3 / 19, 12 / 19, 4 / 19]);
});

test("each entity has its own pile, with its own luck", async () => {
  const tick = "each player\nmove 1 from own to hand\nend\nmove all from entities.ann.own to player[1].own";
  const metrics = {
    sizes: "count(player[0].own) * 100 + count(entities.bob.own)",
    same: "count(hand, coin == 3) == 2",
  };
  const { sizes, same } = await columns(table(tick, metrics, TWO_PLAYERS), { runs: 3000 });
  expect(new Set(sizes)).toEqual(new Set([10]));
  expectRate(tally(same, 2)[1], 3000, 1 / 9);
});

test("a start can be set and drawn, and a var's start sees it", async () => {
  const scenario = table("", {}, { vars: { x: "count(deck)" }, uncertain: { "piles.hand.start.gold": "dice(1, 2)" } });
  const source = { ...scenario, text: scenario.text.replace('"metrics":{}', '"metrics":{"held":"total(hand, coin)"}') };
  const { x, held } = await columns(source, { runs: 50, set: { "piles.deck.start.gold": 5 } });
  expect([new Set(x), new Set(held)]).toEqual([new Set([14]), new Set([3, 6])]);
});

const pile = fc.constantFrom("deck", "hand", "discard", "player[0].own", "player[pick(1, 1)].own", "entities.bob.own");
const anyMove = fc
  .tuple(
    fc.constantFrom("1", "3", "70", "dice(1, 12)", "all", "entities.gold", "card[pick(deck, coin)]"),
    pile,
    pile,
    fc.constantFrom("", " where coin > 0", " where chance(0.5)", " if chance(0.5)"),
    fc.constantFrom("", "each hand", "each player", "repeat 2"),
  )
  .filter(([what, from, to, end]) => from !== to && !(/gold|card/.test(what) && /where/.test(end)))
  .map(([what, from, to, end, loop]) => [loop, `move ${what} from ${from} to ${to}${end}`, loop && "end"].join("\n"));
const scripts = fc.array(anyMove, { minLength: 2, maxLength: 6 }).map((lines) => lines.join("\n"));
const played = (tick, metrics = {}) => table(tick, metrics, { ...TWO_PLAYERS, run: { max_ticks: 6 } });

test("piles conserve their cards, and a replay's moves account for what each holds", async () => {
  const everywhere = (x) =>
    `total(deck, ${x}) + total(hand, ${x}) + total(discard, ${x}) + total(player, total(own, ${x}))`;
  const metrics = {
    cards: everywhere("100 ^ index"),
    size: "count(deck) + count(hand) + count(discard) + total(player, count(own))",
  };
  const property = fc.asyncProperty(scripts, async (tick) => {
    const { cards, size } = await columns(played(tick, metrics), { runs: 20 });
    expect([new Set(cards), new Set(size)]).toEqual([new Set([51007]), new Set([22])]);

    const { piles, events } = await replay(played(tick));
    const held = Object.fromEntries(piles.map(({ name, contents }) => [name, { ...contents[0].cards }]));
    for (const { from, to, cards: moved } of events.filter(({ type }) => type === "move")) {
      for (const [id, copies] of Object.entries(moved)) {
        held[from][id] -= copies;
        if (held[from][id] === 0) delete held[from][id];
        held[to][id] = (held[to][id] ?? 0) + copies;
      }
    }
    for (const { name, contents } of piles) expect(held[name]).toEqual(contents.at(-1).cards);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("saves and forks are exact", async () => {
  const property = fc.asyncProperty(scripts, async (tick) => relay(await loaded(played(tick)), 0, [0, 2, 3]));
  await fc.assert(property, { seed: 2, numRuns: 6 });
});

test("a save keeps its cards by name, whatever the scenario now starts with", async () => {
  const game = await Game.start(await loaded(played("move entities.gold from deck to hand")), "1", 0);
  game.step(1);
  const set = { "entities.ace.kind": "card", "piles.deck.start.copper": 9 };
  const restored = await Game.restore(await loaded(played(""), { set }), throughJson(game.save()));
  expect(restored.save().piles).toMatchObject({ deck: { blank: 3, copper: 6 }, hand: { gold: 1 } });
  expect([restored.repairs, restored.read("count(deck)")]).toEqual([[], 9]);
});

test("a replay tells moves, refills and what is hidden", async () => {
  const tick = "move all from deck to discard\nmove 10 from deck to entities.ann.own";
  const { events, piles } = await replay(table(tick, {}, TWO_PLAYERS));
  expect(events.slice(0, 2).map(({ text }) => text)).toEqual([
    "deck -> discard: 3 blank, 6 copper, gold",
    "deck is refilled from discard: 3 blank, 6 copper, gold",
  ]);
  expect(events[2]).toMatchObject({ to: "entities.ann.own", cards: { blank: 3, copper: 6, gold: 1 } });
  expect(piles.find(({ owner }) => owner === "bob")).toEqual({
    name: "entities.bob.own",
    of: "card",
    owner: "bob",
    hidden: "own",
    contents: [{ tick: -1, cards: { blank: 2, copper: 2, gold: 2 } }],
  });
  expect((await replay(table(tick, {}, TWO_PLAYERS), { why: "own" })).events).toHaveLength(2);
});

test.each([
  ["move 5 from deck to hand\nx += total(hand, coin)", 4.5],
  ["move 2 from deck to hand\nx += 45 if count(hand, coin == 0) == 2", 3],
  ["move 1 from deck to hand as c where coin > 0\nx += 7 * c.coin", 9],
  ["move all from deck to hand where chance(0.5)\neach hand\nx += coin\nend", 4.5],
  ["move entities.gold from deck to hand\nx += total(hand, coin)", 3],
])("an option that does %j scores %d, and scoring it moves no card", async (effects, score) => {
  const card = (deck, error) => ({ deck, options: { judged: { effects }, rival: { score: score + error } } });
  const deck = { every: 1, answer: "best", values: { x: 1 } };
  const rest = { decks: { a: deck, b: deck }, cards: { above: card("a", 1e-6), below: card("b", -1e-6) } };
  const { events, metrics } = await replay(table("", { cards: "count(deck) + count(hand)" }, rest));
  const told = events.filter(({ type }) => type === "card" || type === "move");
  expect(told.slice(0, 3).map(({ type, option }) => option ?? type)).toEqual(["rival", "judged", "move"]);
  expect(metrics.cards).toBe(10);
});

test("vars may be called move, from, to and all", async () => {
  const vars = { move: 1, from: 2, to: 3, all: 1 };
  const tick =
    "move += from\nfrom = to\nmove from from deck to hand\nmove move from deck to discard\nmove all from hand to deck";
  const { left } = await columns(table(tick, { left: "count(deck)" }, { vars }), { runs: 1 });
  expect(left).toEqual([7]);
});

test.each([
  ["move from deck to hand", "say how many, as in move 1 from deck"],
  ["move hand to discard", "write move all from hand to discard"],
  ["move 5 cards from deck to hand", 'leave out "cards"'],
  ["move 2 gold from deck to hand", "where index == entities.gold.index"],
  ["move gold from deck to hand", "write move entities.gold"],
  ["move highest(deck, coin) from deck to hand", "write move card[INDEX]"],
  ["move 5 from deck", 'expected "to"'],
  ["move 5 from dek to hand", 'unknown pile "dek"; did you mean "deck"?'],
  ["move 5 from card to hand", '"card" is a kind; declare a pile'],
  ["move 2 from deck to hand as c\nx = c.coin", "as names one card"],
  ["move all from deck where coin > 0 to hand", "where comes last"],
  ["move 1 from own to hand", "say whose, as in player[0].own"],
  ["draw 5 from deck", "write move COUNT from PILE to PILE"],
  ["shuffle deck", "needs no shuffle"],
  ["x = hand", "read it with count(hand)"],
  ["x = deck[0].coin", "has no order"],
])("%j is explained", async (tick, advice) => {
  expect(await refusal(table(tick, {}, TWO_PLAYERS))).toEqual([expect.stringContaining(advice)]);
});

test.each([
  [{ of: "cards" }, 'of: unknown kind "cards"; did you mean "card"?'],
  [{ of: "gold" }, 'name its kind, "card"'],
  [{ of: "card", start: { coper: 1 } }, 'did you mean "copper"?'],
  [{ of: "card", start: { ann: 1 } }, '"ann" is a player, and this is a pile of card'],
  [{ of: "card", start: 400_000 }, "a pile is limited to 1,000,000"],
  [{ of: "card", refill: "own" }, 'each player has its own "own"'],
  [{ of: "card", refill: "bag" }, "cannot refill itself"],
])("the pile %j is explained", async (bag, advice) => {
  const source = table("", {}, { ...TWO_PLAYERS, piles: { ...PILES, bag } });
  expect(await refusal(source)).toEqual([expect.stringContaining(advice)]);
});

test("a function takes piles, and may itself be called move", async () => {
  const functions = {
    worth: { args: ["cards"], value: "total(cards, coin)" },
    move: { args: ["source", "target"], do: "move (worth(source) - 6) from source to target" },
  };
  const tick = "move(deck, player[1].own)\nmove(entities.ann.own, hand)";
  const metrics = { value: "count(entities.bob.own) * 10 + count(hand)" };
  expect((await columns(table(tick, metrics, { ...TWO_PLAYERS, functions }), { runs: 1 })).value).toEqual([92]);
});
