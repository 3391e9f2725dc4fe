import * as z from "zod";
import { type Advice, advise } from "../batch/advice.ts";
import { seedOf } from "../batch/run.ts";
import type { Host } from "../engine/batch.ts";
import { Game } from "../play/game.ts";
import { type Projection, type ProjectionOptions, project } from "../play/projection.ts";
import type { SavedGame } from "../play/saves/format.ts";
import type { Answer } from "../play/waiting.ts";
import { seed } from "../rules/schema.ts";
import { LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { callback, checkOptions, type RunOptions, runNumber, runOptions, text } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface PlayOptions {
  /** The default is the scenario's own. */
  seed?: number | string;
  /** Which run of that seed's batch to play, from 0. The default is 0. */
  run?: number;
  /** Instead of those two: what `game.save()` gave, to go on from. */
  save?: SavedGame;
  /** The players whose choices wait; the rest follow their policies. Cards and decisions are those of `world`. The default is all, or as saved. */
  human?: readonly string[];
}

export interface AdviceOptions extends Omit<RunOptions, "seed"> {
  /** The default is each open option, or a decision's numbers as they stand. */
  answers?: readonly Answer[];
  metric?: string;
}

export interface Games {
  /** Starts a run whose cards, decisions and choices wait for an answer. */
  play(scenario: Scenario, options?: PlayOptions): Promise<Game>;
  /** Plays a copy of the game ahead, and reads values on the way. */
  project(game: Game, options: ProjectionOptions): Projection;
  /** The odds of each ending under each answer to what waits. */
  advise(game: Game, options?: AdviceOptions): Promise<Advice[]>;
}

const playOptions = z.strictObject({
  seed: seed.optional(),
  run: runNumber,
  save: callback,
  human: z.array(z.string()).optional(),
});
const projectionOptions = z.strictObject({
  ticks: z.int().min(0).max(LIMITS.ticks),
  every: z.int().min(1).optional(),
  read: z.array(z.string()),
  answer: callback,
  set: z.record(z.string(), z.number()).optional(),
});
const adviceOptions = runOptions.omit({ seed: true }).extend({ answers: z.array(callback).optional(), metric: text });

export function createGames(host: Host): Games {
  return {
    project(game, options) {
      checkOptions(options, projectionOptions);
      return project(game, options);
    },
    async advise(game, options = {}) {
      checkOptions(options, adviceOptions);
      return advise(host, game, options);
    },
    async play(scenario, options = {}) {
      checkOptions(options, playOptions);
      const loaded = open(scenario);
      if (options.save === undefined)
        return Game.start(loaded, seedOf(loaded, options.seed), options.run, options.human, host);
      if (options.seed !== undefined || options.run !== undefined)
        throw new InputError({ message: "a save has its own seed and run, so give neither with it" });
      return Game.restore(loaded, options.save, options.human, host);
    },
  };
}
