import { expect, test } from "vitest";
import { run, world } from "../support/lab.ts";
import { countsOf } from "./games.ts";

const CARDS = { red: { kind: "card" }, blue: { kind: "card" }, green: { kind: "card" } };

/** Ann names a design, and scores if Bob's hand holds it. */
function guessing({ hidden, start, deck = true, bobDeck = {} }) {
  const pile = (extra) => ({ of: "card", hidden, ...extra });
  return world({
    run: { max_ticks: 1, runs: 1500 },
    vars: { right: 0, guess: 0 },
    kinds: { card: {}, seat: { piles: { hand: pile(), stock: pile(bobDeck) } } },
    entities: { ...CARDS, ann: { kind: "seat" }, bob: { kind: "seat" } },
    piles: { deck: { of: "card", hidden: deck, start: 1 } },
    choices: { move: { scope: "seat", options: { name: { each: "card", effects: "guess = index" } } } },
    players: { ann: { policy: "search", rollouts: 12, goal: "right" } },
    rules: { start, tick: "with entities.ann\nask move\nend\nright = count(entities.bob.hand, index == guess)" },
  });
}

const DEAL = "move 1 from deck to entities.bob.hand";
const SHOW_ANN = "move 1 from deck to entities.ann.hand";

test.each([
  ["an open hand is known", { hidden: false, start: DEAL }, 1],
  ["a hidden card is guessed no better than chance", { hidden: true, start: DEAL }, 1 / 3],
  ["her own card rules one out", { hidden: true, start: `${DEAL}\n${SHOW_ANN}` }, 1 / 2],
  ["an open deck gives the hand away", { hidden: true, deck: false, start: DEAL }, 1],
  [
    "an own pile's cards are known between them",
    { hidden: "own", start: `${DEAL}\nmove 1 from deck to entities.bob.stock` },
    1 / 2,
  ],
])("%s", async (_, game, rate) => {
  const { mean } = (await run(guessing(game))).metrics.right;
  expect(Math.abs(mean - rate)).toBeLessThan(0.04);
});

test("a pile offers each design that is there once, and a link each neighbour", async () => {
  const scenario = world({
    run: { max_ticks: 1, runs: 3000 },
    kinds: { card: {} },
    entities: CARDS,
    piles: { hand: { of: "card", start: { red: 9, blue: 1 } }, table: { of: "card" } },
    links: { next: { of: "card", pairs: [["red", "green"]] } },
    choices: {
      move: { options: { play: { each: "hand", effects: "move card[index] from hand to table" } } },
      step: { scope: "card", options: { go: { each: "next" } } },
    },
    players: { world: { policy: "random" } },
    rules: { tick: "ask move\nwith entities.red\nask step\nend" },
    metrics: { played: "count(table)" },
  });
  const result = await run(scenario);
  expect(countsOf(result)["play.red"] / 3000).toBeCloseTo(0.5, 1);
  expect([countsOf(result)["play.green"], result.metrics.played.min]).toEqual([0, 1]);
  expect(countsOf(result, "step")).toEqual({ "go.blue": 0, "go.green": 3000, "go.red": 0 });
});
