// A damaged save is refused with its reason, or plays on. It never brings the core down.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Game } from "../../src/play/game.ts";
import { InputError } from "../../src/scenario/problem.ts";
import { loaded } from "../support/lab.ts";
import { advance, HUNT, play, TOWN, throughJson } from "./support.ts";

const opened = new Map();
async function midGame(source) {
  if (!opened.has(source)) {
    const scenario = await loaded(source);
    const game = await Game.start(scenario, "1", 0);
    while (game.ending === null && (game.ticks < 14 || (source === TOWN && !game.waiting))) advance(game);
    opened.set(source, { scenario, save: game.save() });
  }
  return { ...opened.get(source), save: throughJson(opened.get(source).save) };
}

function put(save, path, value) {
  const parent = path.slice(0, -1).reduce((table, key) => table[key], save);
  if (value === undefined) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
  return save;
}

const [JOURNEY, WAR] = ["journey/classic-balanced", "conflict/frontier"];
const endless = {};
endless.itself = endless;

test.each(
  [
    [TOWN, ["format"], 2, "format 2 is newer than this version"],
    [TOWN, ["format"], undefined, "this is not a saved game"],
    [TOWN, ["scenario", "model"], "nation", 'this is a save of the model "nation"'],
    [TOWN, ["ticks"], -1, "ticks: expected a whole number from 0 to"],
    [TOWN, ["values"], undefined, "values: is missing"],
    [TOWN, ["values", "gold"], null, "gold: expected a finite number, found null"],
    [TOWN, ["values", "gold"], Infinity, "gold: expected a finite number, found Infinity"],
    [TOWN, ["values", "gold"], "12", 'gold: expected a finite number, found "12"'],
    [TOWN, ["values", "mood"], 101, "mood: expected a finite number from 0 to 100, found 101"],
    [TOWN, ["values", "decks.council.every"], 0, "decks.council.every: expected a finite number from 1 to"],
    [TOWN, ["waiting", "luck"], 1, "waiting.luck: expected"],
    [TOWN, ["ending"], "riot", "nothing can wait after an ending"],
    [TOWN, ["effects", 0], { type: "deal", card: "levy", ticks: 0.5 }, "effects.0.ticks: expected a whole number"],
    [
      TOWN,
      ["effects"],
      Array(20_000).fill({ type: "deal", card: "levy", ticks: 1 }),
      "more than the scenario's run.max_effects",
    ],
    [
      TOWN,
      ["effects"],
      Array(2).fill({ type: "modifier", target: "price", add: 0, multiply: 1e300, ticks: 1 }),
      "past what a number can hold",
    ],
    [TOWN, ["records", "extra"], Array(6e6), "a save is limited to 5,000,000 values"],
    [TOWN, ["records", "extra"], endless, "a save is limited to 5,000,000 values"],
    [JOURNEY, ["records", "journey", "pace_index"], 7, "journey.pace_index: expected a name, found 7"],
    [JOURNEY, ["ticks"], 3, "ticks: the model has counted another number"],
    [WAR, ["values", "tension"], 2, "tension: expected a finite number from 0 to 1"],
  ].map((row) => [row[1].join("."), row[3], row]),
)("%s: %s", async (_, reason, [source, path, value]) => {
  const { scenario, save } = await midGame(source);
  const error = await Game.restore(scenario, put(save, path, value)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(reason);
});

test("the library explains a save that is still text, or comes with a seed", async () => {
  const { save } = await midGame(TOWN);
  await expect(play(TOWN, { save: JSON.stringify(save) })).rejects.toThrow("parse the JSON first");
  await expect(play(TOWN, { save, seed: 2 })).rejects.toThrow("its own seed and run");
});

test("sightings that count for nothing cannot send a faction's picture round in circles", async () => {
  const { scenario, save } = await midGame(WAR);
  const sightings = Object.entries(save.records).filter(([name]) => name.includes(".knows.forces."));
  for (const [, sighting] of sightings) Object.assign(sighting, { region: "crossways", credited: 0 });
  const game = await Game.restore(scenario, save);
  game.step(10);
  expect([sightings.length > 1, game.ticks]).toEqual([true, save.ticks + 10]);
});

const pathsIn = (value, path = []) =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...pathsIn(inner, [...path, key])])
    : [];
const at = (save, path) => path.reduce((value, key) => value?.[key], save);

test.each([TOWN, JOURNEY, WAR, "conflict/insurgency", "nation/starter"])(
  "whatever is changed, it is refused or plays on (%#)",
  { timeout: 60_000 * HUNT },
  async (source) => {
    const { scenario, save: original } = await midGame(source);
    const paths = pathsIn(original);
    const NUMBERS = [0, 1, -1, 0.5, 5e-324, 99, 1e6, 2 ** 30, 1e18, 1e308, -1e308];
    const texts = paths.map((path) => at(original, path)).filter((value) => typeof value === "string");
    // Most changes keep the type, since those are the ones that may get through.
    const changeOf = (path) => {
      const alike = { number: NUMBERS, string: [...texts, null], boolean: [true, false] }[typeof at(original, path)];
      return fc.constantFrom(...(alike ?? [null, [], {}]), undefined).map((value) => [path, value]);
    };
    let played = 0;
    const changes = fc.array(fc.constantFrom(...paths).chain(changeOf), { minLength: 1, maxLength: 6 });
    const check = async (list) => {
      const save = throughJson(original);
      for (const [path, value] of list) if (at(save, path) !== undefined) put(save, path, structuredClone(value));
      const game = await Game.restore(scenario, save).catch(
        (error) => expect(error).toBeInstanceOf(InputError) && undefined,
      );
      if (!game) return;
      played++;
      for (let call = 0; call < 15 && game.ending === null; call++) advance(game);
      game.save();
    };
    await fc.assert(fc.asyncProperty(changes, check), { seed: HUNT, numRuns: 25 * HUNT, endOnFailure: true });
    expect(played).toBeGreaterThan(0);
  },
);
