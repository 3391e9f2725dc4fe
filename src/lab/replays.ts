import { type Replay, type ReplayChoice, replayRun } from "../analysis/replay.ts";
import type { Host } from "../engine/batch.ts";
import { InputError } from "../scenario/problem.ts";
import { checkOptions, planOf, type RunOptions, runNumber, runOptions, text } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface ReplayOptions extends RunOptions, ReplayChoice {}

export interface Replays {
  /** Plays one run of the batch again, with everything that happened in it. */
  replay(scenario: Scenario, options?: ReplayOptions): Promise<Replay>;
}

const replayOptions = runOptions.extend({ run: runNumber, where: text, why: text });

export function createReplays(host: Host): Replays {
  return {
    async replay(scenario, options = {}) {
      checkOptions(options, replayOptions);
      if (options.run !== undefined && options.where !== undefined)
        throw new InputError({ message: "give run or where, not both" });
      return replayRun(host, open(scenario), planOf(open(scenario), options), options);
    },
  };
}
