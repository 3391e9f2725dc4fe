// A restored game goes on exactly as the saved one would. HUNT=50 tries fifty times as many, from another seed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { wars } from "../conflict/wars.ts";
import { conflict, loaded, world } from "../support/lab.ts";
import { HUNT, PLAYABLE, play, relay, seenIn, TOWN, throughJson } from "./support.ts";

const stopsUpTo = (max, count) => fc.array(fc.nat({ max }), { minLength: count, maxLength: count });
const holds = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: HUNT, numRuns: numRuns * HUNT, endOnFailure: true, unbiased: true });
const timeout = 60_000 * HUNT;

test.each(PLAYABLE)("%s", { timeout }, async (name) => {
  const scenario = await loaded(name);
  await holds(1, fc.nat(999), stopsUpTo(50, 3), (run, stops) => relay(scenario, run, stops, 70));
});

test("at every call of a game with every kind of shared state", { timeout }, async () => {
  const scenario = await loaded(TOWN);
  await holds(1, fc.nat(999), (run) => relay(scenario, run, [...Array(150).keys()]));
});

test("through a whole journey, on to its endgame", { timeout }, async () => {
  const scenario = await loaded("journey/deep-aggressive");
  await holds(2, fc.nat(999), stopsUpTo(200, 12), (run, stops) => relay(scenario, run, stops, 400));
});

/** Stops every tick after a change that the war has yet to take in. */
const COUNCIL = {
  when: "tick % 3 == 1",
  sets: { "combat.destroyed_below": [0, 5] },
  answer: ["combat.destroyed_below = dice(1, 3)"],
};
const CRISIS = {
  deck: "crises",
  options: { arm: { effects: ["faction[0].attack *= 2 for 2", "faction[1].morale -= 0.1 over 3"] } },
};

test("in any war", { timeout }, () =>
  holds(25, wars(), stopsUpTo(25, 5), async (war, stops) => {
    const played = {
      ...war,
      decisions: { council: COUNCIL },
      decks: { crises: { every: 2 } },
      cards: { crisis: CRISIS },
    };
    await relay(await loaded(conflict(played)), 0, stops, 45);
  }),
);

test("with more modifiers on one parameter than are folded afresh", async () => {
  const crowd = world(`
    run.max_ticks = 12
    params.price = 1
    vars.paid = 0
    rules.tick = ["paid += price"]
    entities.buyer = { kind = "buyer", count = 20 }
    kinds.buyer.tick = ["price *= uniform(0.9, 1.1) for dice(1, 6)", "price += uniform(0, 0.1) for 2"]`);
  await relay(await loaded(crowd), 0, [4, 5, 9]);
});

test("a fork's save keeps its branch, and a failed game's keeps its cause", async () => {
  const fork = (await play(TOWN)).fork({ branch: 5 });
  const restored = await play(TOWN, { save: fork.save() });
  expect([restored.branch, restored.step()]).toEqual([5, fork.step()]);

  const failing = world('vars.n = 2\nrules.tick = ["n -= 1", "n += 0 / n"]');
  const failed = await play(failing);
  failed.step();
  const again = await play(failing, { save: throughJson(failed.save()) });
  expect([seenIn(again), await again.error()]).toEqual([seenIn(failed), await failed.error()]);
});

test("a save grows with what has happened, and not with the deck", async () => {
  const sizeWith = async (count) => {
    const cards = Array.from({ length: count }, (_, index) => [`c${index}`, { deck: "d", effects: ["n += 1"] }]);
    const game = await play(world({ vars: { n: 0 }, decks: { d: { every: 1 } }, cards: Object.fromEntries(cards) }));
    game.step(1);
    return JSON.stringify(game.save()).length;
  };
  expect((await sizeWith(200)) - (await sizeWith(1))).toBeLessThan(3);
});
