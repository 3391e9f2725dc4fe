import * as z from "zod";
import type { Result } from "../batch/result.ts";
import { type Plan, runBatch } from "../batch/run.ts";
import type { Host } from "../engine/batch.ts";
import type { Loaded } from "../engine/load.ts";
import { LIMITS } from "../scenario/limits.ts";
import { originOf } from "../scenario/locate.ts";
import { checkOptions, planOf, type RunOptions, runOptions } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface PrecisionOptions extends RunOptions {
  /** Plays until every ending's 95% interval lies within this much of its rate. `runs`, if given, is then a cap. */
  precision?: number;
}

export interface Runs {
  /** Plays a batch and judges its gates. */
  run(scenario: Scenario, options?: PrecisionOptions): Promise<Result>;
}

export const LOOSEST_PRECISION = 0.5;

const precisionOptions = runOptions.extend({ precision: z.number().positive().max(LOOSEST_PRECISION).optional() });

/** The size that a scenario's file gives is only a default, so it does not cap a precision. A setting does. */
export function precisePlanOf(loaded: Loaded, options: PrecisionOptions): Plan {
  const size = originOf(["run", "runs"], loaded.layers);
  const isCapped = options.precision === undefined || (size && size.layer.text === undefined);
  return planOf(loaded, { ...options, runs: options.runs ?? (isCapped ? undefined : LIMITS.runs) });
}

export function createRuns(host: Host): Runs {
  return {
    async run(scenario, options = {}) {
      checkOptions(options, precisionOptions);
      return runBatch(host, open(scenario), precisePlanOf(open(scenario), options));
    },
  };
}
