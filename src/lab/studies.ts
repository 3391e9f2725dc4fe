import * as z from "zod";
import { type CompareChoice, type Comparison, compareScenarios } from "../analysis/compare/compare.ts";
import { type DeckChoice, type DeckReport, studyDeck } from "../analysis/deck/deck.ts";
import {
  METHODS,
  type Sensitivity,
  type SensitivityChoice,
  studySensitivity,
} from "../analysis/sensitivity/sensitivity.ts";
import { type Sweep, type SweepChoice, sweepScenario } from "../analysis/sweep/sweep.ts";
import { MOST_CONTINUATIONS } from "../batch/continuations.ts";
import type { Host } from "../engine/batch.ts";
import { checkOptions, planOf, type RunOptions, runOptions } from "./options.ts";
import { open, type Scenario } from "./scenarios.ts";

export interface CompareOptions extends RunOptions, CompareChoice {}
export interface SweepOptions extends RunOptions, SweepChoice {}
export interface SensitivityOptions extends RunOptions, SensitivityChoice {}
export interface DeckOptions extends RunOptions, DeckChoice {}

export interface Studies {
  /** Plays both on the same luck, with A's seed and size unless others are given, and reports B less A. */
  compare(a: Scenario, b: Scenario, options?: CompareOptions): Promise<Comparison>;
  /** Plays a batch at each value of one number, or at each pair of values of two. */
  sweep(scenario: Scenario, options: SweepOptions): Promise<Sweep>;
  /** Ranks the scenario's inputs by their effect on one metric. */
  sensitivity(scenario: Scenario, options: SensitivityOptions): Promise<Sensitivity>;
  /** Measures how often each card comes, and what each of its answers does to one metric. */
  deck(scenario: Scenario, options?: DeckOptions): Promise<DeckReport>;
}

const names = z.array(z.string()).min(1).optional();
const compareOptions = runOptions.extend({ metrics: names });
const sweepOptions = compareOptions.extend({
  vary: z.array(z.strictObject({ path: z.string(), low: z.number(), high: z.number(), steps: z.int() })),
});
const sensitivityOptions = runOptions.extend({
  metric: z.string(),
  method: z.enum(METHODS).optional(),
  varyAll: z.number().gt(0).max(1).optional(),
  only: names,
});
const deckOptions = runOptions.extend({
  metric: z.string().optional(),
  cards: names,
  forks: z.int().min(1).max(MOST_CONTINUATIONS).optional(),
});

export function createStudies(host: Host): Studies {
  return {
    async compare(a, b, options = {}) {
      checkOptions(options, compareOptions);
      return compareScenarios(host, [open(a), open(b)], planOf(open(a), options), options);
    },
    async sweep(scenario, options) {
      checkOptions(options ?? {}, sweepOptions);
      return sweepScenario(host, open(scenario), planOf(open(scenario), options), options);
    },
    async sensitivity(scenario, options) {
      checkOptions(options ?? {}, sensitivityOptions);
      return (await studySensitivity(host, open(scenario), planOf(open(scenario), options), options)).result;
    },
    async deck(scenario, options = {}) {
      checkOptions(options, deckOptions);
      return studyDeck(host, open(scenario), planOf(open(scenario), options), options);
    },
  };
}
