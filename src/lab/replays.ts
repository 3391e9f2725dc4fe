import * as z from "zod";
import { checkedChoice, type Replay, type ReplayChoice, replayRun } from "../analysis/replay/replay.ts";
import { MOST_CONTINUATIONS } from "../batch/continuations.ts";
import type { Host } from "../engine/batch.ts";
import { checkOptions, planOf, type RunOptions, runNumber, runOptions, text } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface ReplayOptions extends RunOptions, ReplayChoice {}

export interface Replays {
  /** Plays one run of the batch again, with everything that happened in it. */
  replay(scenario: Scenario, options?: ReplayOptions): Promise<Replay>;
}

const replayOptions = runOptions.extend({
  run: runNumber,
  where: text,
  why: text,
  odds: z.boolean().optional(),
  change: z.record(z.string(), z.number()).optional(),
  at: z.int().min(0).optional(),
  forks: z.int().min(1).max(MOST_CONTINUATIONS).optional(),
});

export function createReplays(host: Host): Replays {
  return {
    async replay(scenario, options = {}) {
      checkOptions(options, replayOptions);
      return replayRun(host, open(scenario), planOf(open(scenario), options), checkedChoice(options));
    },
  };
}
