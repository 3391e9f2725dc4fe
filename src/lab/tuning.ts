import type { TuneResult } from "../analysis/tune/result.ts";
import { type TunePlan, tuneScenarios } from "../analysis/tune/tune.ts";
import type { Host } from "../engine/batch.ts";
import { InputError } from "../scenario/problem.ts";
import { checkOptions, runOptions } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export type TuneOptions = TunePlan;

export interface Tuning {
  /** Searches the `[tune]` ranges for the smallest change that meets the gates of all these scenarios. */
  tune(scenarios: Scenario | readonly Scenario[], options?: TuneOptions): Promise<TuneResult>;
}

export function createTuning(host: Host): Tuning {
  return {
    async tune(scenarios, options = {}) {
      checkOptions(options, runOptions);
      const all = [scenarios].flat().map(open);
      if (all.length === 0) throw new InputError({ message: "give at least one scenario to tune" });
      return tuneScenarios(host, all, options);
    },
  };
}
