import type { Result } from "../analysis/result.ts";
import { runBatch } from "../analysis/run.ts";
import type { Host } from "../engine/batch.ts";
import { checkOptions, planOf, type RunOptions, runOptions } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface Runs {
  /** Plays a batch and judges its gates. */
  run(scenario: Scenario, options?: RunOptions): Promise<Result>;
}

export function createRuns(host: Host): Runs {
  return {
    async run(scenario, options = {}) {
      checkOptions(options, runOptions);
      return runBatch(host, open(scenario), planOf(open(scenario), options));
    },
  };
}
