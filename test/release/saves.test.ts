import { expect, test } from "vitest";
import { Game } from "../../src/play/game.ts";
import { finish, play } from "../play/support.ts";
import { loadDraft } from "../workbench/support.ts";
import saves from "./saves.json";
import { RELEASED } from "./support.ts";

const PRESET_SAVES = Object.keys(saves).filter((name) => !saves[name].text);

/** In the scenario as it was when the game was saved. */
async function restored(main) {
  const { save, text = RELEASED[main] } = saves[main];
  return Game.restore(await loadDraft({ main, overlays: [], files: { ...RELEASED, [main]: text }, edits: {} }), save);
}

test.for(PRESET_SAVES)("a save of %s by 0.1.0 opens in today's preset, and plays to its end", async (name) => {
  const { save } = saves[name];
  const game = await play(name, { save });
  expect([game.repairs, game.ticks, game.waiting?.id]).toEqual([[], save.ticks, save.waiting?.id]);
  finish(game);
  expect(game.ending).not.toBe("error");
});

test.for(Object.keys(saves))("in its own scenario, the save of %s has the state that it had", async (name) => {
  expect((await restored(name)).state()).toMatchObject(saves[name].state);
});

test.for(["world/boss-fight", "town.toml"])("and that of %s ends as it did", async (name) => {
  const game = await restored(name);
  const wagers = [...(saves[name].wagers ?? [])];
  while (game.ending === null) {
    if (game.waiting) game.answer(game.waiting.id === "wager" ? wagers.shift() : undefined);
    else game.step();
  }
  expect({ ticks: game.ticks, ending: game.ending, metrics: game.metrics }).toEqual(saves[name].end);
});
