import { describe, expect, test } from "vitest";
import { expectCounts, expectRate } from "../support/fit.ts";
import { refusal, replay, run, world } from "../support/lab.ts";

function deckOf(deck, cards, rest = {}) {
  const inDeck = Object.entries(cards).map(([id, card]) => [id, { deck: "d", ...card }]);
  return world({
    run: { max_ticks: 6 },
    vars: { gold: 0, unrest: 0 },
    decks: { d: deck },
    cards: Object.fromEntries(inDeck),
    ...rest,
  });
}

async function drawn(scenario, options) {
  return (await replay(scenario, options)).events.filter(({ type }) => type === "card");
}

const timeline = async (...args) => (await drawn(deckOf(...args))).map(({ id, tick }) => `${id}@${tick}`).join(" ");

describe("drawing", () => {
  test.each([
    ["every n draws first at tick n - 1", { every: 3 }, {}, "a@2 a@5"],
    ["a deck draws only while its when holds", { every: 1, when: "tick > 3" }, {}, "a@4 a@5"],
    ["a deck's chance may be a formula", { chance: "tick == 2" }, {}, "a@2"],
    ["a card comes only while its when holds", { every: 1 }, { when: "tick == 1" }, "a@1"],
    ["once means once", { every: 1 }, { once: true }, "a@0"],
    ["a cooldown counts from the draw", { every: 1 }, { cooldown: 2 }, "a@0 a@2 a@4"],
    ["a card with no open option is not drawn", { every: 1 }, { options: { yes: { when: "tick == 4" } } }, "a@4"],
  ])("%s", async (_, deck, a, expected) => expect(await timeline(deck, { a })).toBe(expected));

  test.each([
    ["its chance", { chance: 0 }, {}, "decks.d.chance += 1 for 1 if tick == 2", "a@2 a@3"],
    ["how often it draws", { every: 100 }, {}, "decks.d.every = 2 if tick == 2", "a@3 a@5"],
    ["a weight of 0", { every: 1 }, { weight: 0 }, "cards.a.weight = 1 if tick == 4", "a@4 a@5"],
  ])("a deck that had nothing to draw heeds a change in %s at once", async (_, deck, a, statement, expected) =>
    expect(await timeline(deck, { a }, { rules: { tick: [statement] } })).toBe(expected),
  );

  test.each([0.004, 0.2, 0.9])(
    "looking ahead at a chance of %f finds the draws that a daily roll does",
    async (chance) => {
      const long = { run: { max_ticks: 1500 } };
      const [ahead, daily] = await Promise.all(
        [chance, `${chance}`].map((one) => timeline({ chance: one }, { a: {} }, long)),
      );
      expect(ahead).toContain("a@");
      expect(ahead).toBe(daily);
    },
  );

  test.each([47, 49, 203])("each of %i cards comes by its weight, the first and last included", async (size) => {
    const weights = Array.from({ length: size }, (_, index) => 1 + (index % 3));
    const cards = Object.fromEntries(weights.map((weight, index) => [`c${1000 + index}`, { weight }]));
    const { cards: seen } = await run(deckOf({ every: 1 }, cards), { runs: 4000 });
    const total = weights.reduce((sum, weight) => sum + weight);
    expectCounts(
      Object.keys(cards).map((id) => seen[id].count),
      weights.map((weight) => weight / total),
    );
  });

  test("a spent card's weight is not evaluated, and a deck's when is on every due tick", async () => {
    const spent = { once: true, weight: "1 / (1 - gold)", effects: ["gold = 1"] };
    expect((await replay(deckOf({ every: 1 }, { spent }))).ending).toBe("timeout");
    expect((await replay(deckOf({ chance: 0.001, when: "1 / gold > 1" }, { spent }))).error).toMatchObject({ tick: 0 });
  });

  test("draws come at the deck's chance, and cards by their weights", async () => {
    const cards = { a: { weight: 1 }, b: { weight: 0 }, c: { weight: "1 + 1" }, d: { weight: "-3" }, e: { weight: 5 } };
    const { cards: seen } = await run(deckOf({ chance: 0.3 }, cards), { runs: 10_000 });
    expectRate(seen.a.count + seen.c.count + seen.e.count, 60_000, 0.3);
    expectCounts([seen.a.count, seen.c.count, seen.e.count], [1 / 8, 2 / 8, 5 / 8]);
    expect([seen.b.count, seen.d.count]).toEqual([0, 0]);
  });

  test.each([1, 2, 3, 7, 8, 9])("a rotation of %i cards shows each once before any repeats", async (size) => {
    const ids = Array.from({ length: size }, (_, index) => `c${index}`);
    const cards = {
      never: { when: "false" },
      ...Object.fromEntries(ids.map((id, index) => [id, { weight: 1 + 9 * index }])),
    };
    const order = (await drawn(deckOf({ every: 1, order: "rotation" }, cards, { run: { max_ticks: 5 * size } }))).map(
      ({ id }) => id,
    );
    for (let round = 0; round < 5; round++) expect(order.slice(round * size, (round + 1) * size).sort()).toEqual(ids);
  });

  test("a dealt card comes at the first draw that is late enough, whatever its when", async () => {
    const cards = { a: {}, b: { when: "false" }, c: { weight: 0, once: true } };
    const rules = { tick: ["if tick == 0", "deal b in 2", "deal c in 2", "deal c", "end"] };
    expect(await timeline({ every: 2 }, cards, { rules })).toBe("c@1 b@3 a@5");
  });
});

describe("answering", () => {
  const answerTo = async (deck, options) => (await drawn(deckOf({ every: 6, ...deck }, { a: { options } })))[0].option;

  test("random is even among the open options", async () => {
    const options = { x: {}, closed: { when: "false" }, y: {}, z: { when: "true" } };
    const counts = (await run(deckOf({ every: 1 }, { a: { options } }), { runs: 3000 })).cards.a.options;
    expectCounts([counts.x.count, counts.y.count, counts.z.count], [1 / 3, 1 / 3, 1 / 3]);
    expect(counts.closed.count).toBe(0);
  });

  test("best takes the highest open score, and the lower id on a tie", async () => {
    expect(
      await answerTo(
        { answer: "best" },
        { z: { score: -1 }, y: { score: "-1" }, a: { score: -2 }, top: { score: 9, when: "false" } },
      ),
    ).toBe("y");
  });

  test("a named answer is taken where it is open, and the best elsewhere", async () => {
    expect(await answerTo({ answer: "no" }, { yes: { score: 5 }, no: {} })).toBe("no");
    expect(await answerTo({ answer: "no" }, { maybe: {}, yes: { score: 5 }, no: { when: "false" } })).toBe("yes");
  });

  const BY_VALUES = { answer: "best", values: { gold: 1, unrest: -2 } };

  test.each([
    [["gold += 10", "unrest += 4"], 2],
    [["unrest -= 3 over 10"], 6],
    [["let n = 2", "repeat 3", "gold += n", "end", "gold += 100 if tick < 0"], 6],
    [["gold = 5", "gold *= 3"], 15],
    [["gold += 30", "repeat 50 while gold >= 10", "gold -= 10", "unrest -= 1", "end"], 6],
    [["unrest += 2", "gold += 100 / unrest"], 46],
  ])("values score %j as %d", async (effects, score) => {
    expect(await answerTo(BY_VALUES, { judged: { effects }, rival: { score: score - 0.01 } })).toBe("judged");
    expect(await answerTo(BY_VALUES, { judged: { effects }, rival: { score: score + 0.01 } })).toBe("rival");
  });

  test("a draw that cannot change the score does not break a tie", async () => {
    const effects = ["gold += 0.1", "let unused = dice(1, 6)"];
    expect(await answerTo(BY_VALUES, { a: { effects }, b: { score: 0.1 } })).toBe("a");
    expect(await answerTo(BY_VALUES, { a: { score: 0.1 }, b: { effects } })).toBe("a");
  });

  test("values judge a gamble by its average, without foreseeing its luck or changing anything", async () => {
    const options = { gamble: { effects: ["gold += 100 if chance(0.5)"] }, sure: { effects: ["gold += 80"] } };
    const { metrics } = await run(deckOf({ every: 6, ...BY_VALUES }, { a: { options } }), { runs: 300 });
    expect(metrics.gold).toMatchObject({ min: 80, max: 80 });
  });
});

test.each([
  ["a deck that would never draw", {}, {}, "needs every or chance"],
  ["an unknown deck", { every: 1 }, { deck: "e" }, 'unknown deck "e"'],
  ["an answer that no card has", { every: 1, answer: "bets" }, {}, 'did you mean "best"?'],
  ["a value for nothing", { every: 1, values: { glod: 1 } }, {}, 'did you mean "gold"?'],
  [
    "effects beside options",
    { every: 1 },
    { effects: ["gold += 1"], options: { yes: {} } },
    "either effects or options",
  ],
])("%s is refused", async (_, deck, a, cause) => {
  expect(await refusal(deckOf(deck, { a }))).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ["once = true", ""],
  ["cooldown = 10", ""],
  ["", 'order = "rotation"\n[cards.filler]\ndeck = "events"\ncooldown = 0'],
])("the conditions of a blocked card's options are not evaluated (%s%s)", async (block, deck) => {
  const { endings } = await run(
    world(`
      [run]
      max_ticks = 2
      [vars]
      n = 1
      [decks.events]
      every = 1
      ${deck}
      [cards.trap]
      deck = "events"
      ${block}
      options.only = { when = "1 / n > 0", effects = ["n = 0"] }`),
    { runs: 20 },
  );
  expect(endings.timeout.count).toBe(20);
});
