import * as z from "zod";
import type { Host } from "../engine/batch.ts";
import { Game } from "../engine/play/game.ts";
import { seed } from "../rules/schema.ts";
import { checkOptions, planOf, runNumber } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface PlayOptions {
  /** The default is the scenario's own. */
  seed?: number | string;
  /** Which run of that seed's batch to play, from 0. The default is 0. */
  run?: number;
}

export interface Games {
  /** Starts a run whose cards and decisions wait for an answer. */
  play(scenario: Scenario, options?: PlayOptions): Promise<Game>;
}

const playOptions = z.strictObject({ seed: seed.optional(), run: runNumber });

export function createGames(_: Host): Games {
  return {
    async play(scenario, options = {}) {
      checkOptions(options, playOptions);
      return Game.start(open(scenario), planOf(open(scenario), options).seed, options.run);
    },
  };
}
