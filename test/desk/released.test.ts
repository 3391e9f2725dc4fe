// What The Desk 0.1.0 stored, and what it showed for each save. Never write these files again: players hold their like.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decode } from "../../web/desk/saves/codec.ts";
import { restoreTerm } from "../../web/desk/saves/save.ts";
import { playUntil, RELEASED_STORAGE, republic } from "./support.ts";

const SAVES = [
  ...["first", "second", "third", "previous", "autosave"].map((slot) => [
    slot,
    RELEASED_STORAGE[`tickwright.desk.${slot}`],
  ]),
  ["export", readFileSync(new URL("./0.1.0/exported.sav", import.meta.url), "utf8")],
];

test.each(SAVES)("the %s save of 0.1.0 opens whole, and plays on", async (_, text) => {
  const { day, journal, game } = decode(text);
  const { engine, scenario, ...state } = game;
  const { term, isRepaired } = await restoreTerm(await republic(), text);
  expect([engine, scenario.model, isRepaired, term.day]).toEqual(["0.1.0", "nation", false, day]);
  expect(term.journal).toMatchObject(journal);
  expect(term.game.save()).toMatchObject(state);
  expect(playUntil(term, (now) => now.day > day + 7).day).toBeGreaterThan(day);
});
