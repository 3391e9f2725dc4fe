// Saves that meet an edited scenario.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { conflict, world } from "../support/lab.ts";
import { finish, play, stepTo } from "./support.ts";

const BEFORE = {
  run: { max_ticks: 20 },
  params: { price: 10, fee: 1 },
  vars: { gold: { start: 0, max: 500 }, fame: 5 },
  incidents: { boom: { duration: 9, while_active: ["fee *= 3"] } },
  decks: { mail: { every: 2 } },
  cards: {
    loan: {
      deck: "mail",
      once: true,
      options: {
        take: {
          effects: ["gold += 100 over 10", "price *= 2 for 5", "start boom", "start boom in 12", "deal debt in 2"],
        },
      },
    },
    debt: { deck: "mail", weight: 0, options: { pay: { effects: ["gold -= 1"] }, stall: {} } },
  },
  decisions: { plan: { when: "tick == 5", sets: { fame: [0, 9] } } },
};

/** At tick 3 the debt waits, with two shares of the loan paid. */
async function restoredInto(edit, type = "card") {
  const game = await play(world(BEFORE));
  stepTo(game, "card").answer("take");
  const scenario = structuredClone(BEFORE);
  edit(scenario);
  const restored = await play(world(scenario), { save: stepTo(game, type).save() });
  return { game: restored, repairs: restored.repairs.map(({ key, message }) => `${key}: ${message}`) };
}

const reading = (game, ...names) => names.map((name) => game.read(name));

test("new vars and cards start afresh, edited numbers apply, and what was played stays", async () => {
  const { game, repairs } = await restoredInto((scenario) => {
    Object.assign(scenario.vars, { added: "3 + 4", fame: 50 });
    scenario.params.price = 7;
    scenario.cards.added = { deck: "mail", once: true, effects: ["added += 1"] };
  });
  expect([repairs, game.waiting.id]).toEqual([[], "debt"]);
  expect(reading(game, "added", "fame", "gold", "price")).toEqual([7, 5, 20, 14]);
  finish(game);
  expect(reading(game, "added", "price", "times(loan)")).toEqual([8, 7, 1]);
});

test("timed effects outlive the card that made them, and still name it", async () => {
  const { game, repairs } = await restoredInto((scenario) => delete scenario.cards.loan);
  expect(repairs).toEqual([expect.stringMatching(/^cards\.loan: the scenario no longer has this/)]);
  expect(reading(game, "price", "fee")).toEqual([20, 3]);
  game.answer("stall");
  const share = finish(game).find(({ name }) => name === "gold");
  expect(share.cause).toMatchObject({ type: "card", id: "loan", statement: "gold += 100 over 10", timing: "share" });
  expect(reading(game, "gold", "price", "times(boom)")).toEqual([100, 10, 2]);
});

test("a removed incident takes its modifiers and its delayed start with it", async () => {
  const { game, repairs } = await restoredInto((scenario) => {
    scenario.incidents.boom.enabled = false;
  });
  expect(repairs.map((repair) => repair.split(":")[0].replace(/\.\d$/, ""))).toEqual([
    "incidents.boom",
    "incidents.boom.world",
    "effects",
    "effects",
  ]);
  expect(game.read("fee")).toBe(1);
});

test("a removed var takes its spread with it, and a tighter bound clamps", async () => {
  const removed = await restoredInto((scenario) => {
    delete scenario.vars.gold;
    scenario.cards = { debt: { deck: "mail", options: { stall: {} } } };
  });
  expect(removed.repairs.join("\n")).toMatch(/^gold: .*no longer has the value "gold", so this effect is dropped/s);
  const bounded = await restoredInto((scenario) => {
    scenario.vars.gold.max = 15;
  });
  expect([bounded.game.read("gold"), bounded.repairs]).toEqual([15, [expect.stringContaining("so it is clamped")]]);
});

test.each([
  ["is removed", (debt) => Object.assign(debt, { enabled: false }), 20, 1],
  ["has no open option", (debt) => Object.assign(debt, { options: { pay: { when: "0" } } }), 20, 0],
  ["now has only effects", (debt) => Object.assign(debt, { options: undefined, effects: ["gold += 3"] }), 23, 0],
])("when the waiting card %s, its tick is finished", async (_, edit, gold, repairCount) => {
  const { game, repairs } = await restoredInto((scenario) => edit(scenario.cards.debt));
  expect([game.waiting, game.ticks, game.read("gold"), repairs.length]).toEqual([null, 4, gold, repairCount]);
});

test("so is that of a removed decision, by those after it", async () => {
  const { game, repairs } = await restoredInto((scenario) => {
    scenario.decisions = { early: scenario.decisions.plan, review: scenario.decisions.plan };
  }, "decision");
  expect([game.waiting.id, repairs]).toEqual(["review", [expect.stringContaining('the decision "plan"')]]);
});

test("a war goes on in a map that has lost a region and gained a force", async () => {
  const force = (region, strength) => ({ region, strength, firepower: 0.01 });
  const war = (regions, blue) =>
    conflict({
      regions,
      factions: { blue: { forces: blue }, red: { forces: { army: force("b", 100) } } },
      rules: { start: regions.a ? ["factions.blue.forces.army.region = regions.a.index"] : [] },
    });
  const game = await play(war({ a: {}, b: {} }, { army: force("b", 100) }));
  game.step(3);
  const restored = await play(war({ b: {} }, { army: force("b", 100), guard: force("b", 50) }), { save: game.save() });
  expect(restored.repairs).toContainEqual({
    key: "factions.blue.forces.army.region",
    message: expect.stringContaining('"a"'),
  });
  expect(restored.read("factions.blue.strength")).toBe(150);
  restored.step(1);
  expect([restored.ticks, restored.read("combat_ticks")]).toEqual([4, 1]);
});

test("the save kept from the republic's first deck opens and plays on", async () => {
  const save = JSON.parse(readFileSync(new URL("republic-midterm.json", import.meta.url), "utf8"));
  const game = await play("nation/republic", { save });
  expect(game.read("debt")).toBeCloseTo(save.values.debt, 0);
  expect([game.ticks, game.waiting.id]).toEqual([save.ticks, save.waiting.id]);
  const cards = finish(game).filter(({ type }) => type === "card");
  expect([game.ending, cards.length > 1]).toEqual([expect.not.stringMatching(/error|timeout/), true]);
});
