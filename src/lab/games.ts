import * as z from "zod";
import type { Host } from "../engine/batch.ts";
import { Game } from "../engine/play/game.ts";
import type { SavedGame } from "../engine/play/saves/format.ts";
import { seed } from "../rules/schema.ts";
import { InputError } from "../scenario/problem.ts";
import { callback, checkOptions, planOf, runNumber } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface PlayOptions {
  /** The default is the scenario's own. */
  seed?: number | string;
  /** Which run of that seed's batch to play, from 0. The default is 0. */
  run?: number;
  /** Instead of those two: what `game.save()` gave, to go on from. */
  save?: SavedGame;
}

export interface Games {
  /** Starts a run whose cards and decisions wait for an answer. */
  play(scenario: Scenario, options?: PlayOptions): Promise<Game>;
}

const playOptions = z.strictObject({ seed: seed.optional(), run: runNumber, save: callback });

export function createGames(_: Host): Games {
  return {
    async play(scenario, options = {}) {
      checkOptions(options, playOptions);
      const loaded = open(scenario);
      if (options.save === undefined) return Game.start(loaded, planOf(loaded, options).seed, options.run);
      if (options.seed !== undefined || options.run !== undefined)
        throw new InputError({ message: "a save has its own seed and run, so give neither with it" });
      return Game.restore(loaded, options.save);
    },
  };
}
