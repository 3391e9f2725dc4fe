import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { Game } from "../../src/play/game.ts";
import { PRESETS } from "../../src/presets.ts";
import { lab, world } from "../support/lab.ts";

/** A scenario with every kind of state that the shared rules keep. */
export const TOWN = { name: "town.toml", text: readFileSync(new URL("town.toml", import.meta.url), "utf8") };

export async function play(source, { set, with: overlays, language, ...options } = {}) {
  return lab.play(await lab.loadScenario(source, { set, with: overlays, language }), options);
}

/** Plays on under the scenario's own strategy, and returns the events. */
export function finish(game) {
  const events = game.step();
  while (game.ending === null) events.push(...(game.waiting ? game.answer() : game.step()));
  return events;
}

export function stepTo(game, type) {
  while (game.waiting?.type !== type) game.waiting ? game.answer() : game.step();
  return game;
}

/** Gambler's ruin: from `stake`, win or lose one a tick until 0 or 10. */
export const ruin = (more = "") =>
  world(`
    [run]
    max_ticks = 1000
    [params]
    p = 0.5
    [vars]
    stake = 3
    [rules]
    tick = ["stake += if(chance(p), 1, -1)"]
    [endings]
    broke.when = "stake <= 0"
    rich.when = "stake >= 10"
    ${more}`);

/** One tick, or the answer that the scenario's own strategy gives. */
export const advance = (game) => (game.waiting ? game.answer() : game.step(1));

export const throughJson = (save) => JSON.parse(JSON.stringify(save));

export const HUNT = Number(process.env.HUNT ?? 1);

/** Every preset but the parts and overlays that others are made of. */
export const PLAYABLE = [...PRESETS.keys()].filter((name) =>
  /^(world\/|conflict\/(?!technology)|journey\/(classic-|deep-|starter)|nation\/(republic|starter))/.test(name),
);

/** A report's paint, without colour. */
export const plain = new Proxy({}, { get: () => (text) => text });

export const seenIn = (game, events) => JSON.stringify([events, game.ticks, game.waiting, game.ending, game.metrics]);

/** Plays a game beside one that is saved and restored after these numbers of calls, and again at the end. */
export async function relay(scenario, run, stops, calls = 150) {
  const game = await Game.start(scenario, "9", run);
  game.step(0);
  let restored = game.fork({ branch: 0 });
  for (let call = 0; ; call++) {
    const isLast = game.ending !== null || call === calls;
    if (isLast || stops.includes(call)) {
      const save = restored.save();
      expect(save).toEqual(game.save());
      restored = await Game.restore(scenario, throughJson(save));
      expect([restored.repairs, restored.state(), seenIn(restored)]).toEqual([[], game.state(), seenIn(game)]);
    }
    if (isLast) return;
    const [expected, seen] = [game, restored].map((one) => seenIn(one, advance(one)));
    if (seen !== expected) expect(JSON.parse(seen), `call ${call}`).toEqual(JSON.parse(expected));
  }
}
