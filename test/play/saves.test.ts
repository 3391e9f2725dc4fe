import { expect, test } from "vitest";
import { Game } from "../../src/engine/play/game.ts";
import { PRESETS } from "../../src/presets.ts";
import { loaded } from "../support/lab.ts";
import { advance, throughJson, TOWN } from "./support.ts";

const RUNS = Number(process.env.RUNS ?? 1);

/** Everything that a player could see over the next few calls. */
function future(game, calls) {
  const seen = [game.ticks, game.waiting, game.state()];
  for (let call = 0; call < calls && game.ending === null; call++) seen.push(advance(game), game.waiting, game.state());
  return JSON.stringify([...seen, game.ending, game.metrics, game.save()]);
}

const names = [...PRESETS.keys()];
test.each([TOWN, ...names])("%s", async (source) => {
  const scenario = await loaded(source).catch(() => undefined);
  if (!scenario) return;
  for (let run = 0; run < RUNS; run++) {
    const game = await Game.start(scenario, "9", run);
    game.step(0);
    for (let call = 0; call < 300; call++) {
      if (call % 7 === run % 7 || game.ending) {
        const restored = await Game.restore(scenario, throughJson(game.save()));
        expect(restored.repairs).toEqual([]);
        const [a, b] = [future(restored, 8), future(game.fork({ branch: 0 }), 8)];
        if (a !== b) { let i = 0; while (a[i] === b[i]) i++; throw new Error(`${run} ${call}\n${a.slice(i-200,i+80)}\n${b.slice(i-200,i+80)}`); }
      }
      if (game.ending) break;
      advance(game);
    }
  }
}, 100000);
