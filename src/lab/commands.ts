// The commands, as the library's functions.
import type { Check } from "../analysis/check/check.ts";
import { type CheckRequest, check } from "../analysis/check/command.ts";
import { type CompareRequest, compare } from "../analysis/compare/command.ts";
import type { Comparison } from "../analysis/compare/compare.ts";
import { deck } from "../analysis/deck/command.ts";
import type { DeckReport, DeckRequest } from "../analysis/deck/deck.ts";
import { ladder } from "../analysis/ladder/command.ts";
import type { Ladder, LadderRequest } from "../analysis/ladder/result.ts";
import { replay } from "../analysis/replay/command.ts";
import type { Replay, ReplayRequest } from "../analysis/replay/replay.ts";
import { type RunRequest, run } from "../analysis/run/command.ts";
import type { Series } from "../analysis/run/series.ts";
import { sensitivity } from "../analysis/sensitivity/command.ts";
import type { Sensitivity, SensitivityRequest } from "../analysis/sensitivity/sensitivity.ts";
import { solve } from "../analysis/solve/command.ts";
import type { Solution, SolveRequest } from "../analysis/solve/solve.ts";
import { sweep } from "../analysis/sweep/command.ts";
import type { Sweep, SweepRequest } from "../analysis/sweep/sweep.ts";
import { tune } from "../analysis/tune/command.ts";
import type { TuneResult } from "../analysis/tune/result.ts";
import type { TunePlan } from "../analysis/tune/tune.ts";
import type { Result } from "../batch/result.ts";
import type { Host } from "../engine/batch.ts";
import { type Command, type Outcome, readRequest, runRequest } from "../request/command.ts";
import { flag } from "../request/fields.ts";
import type { VaryList, VaryRange } from "../request/vary.ts";
import { InputError } from "../scenario/problem.ts";
import type { RunOptions } from "./options.ts";
import { isScenario, open, type Scenario, sourcesOf } from "./scenarios.ts";

export interface CheckOptions extends RunOptions, CheckRequest {}
export interface ReplayOptions extends RunOptions, ReplayRequest {}
export interface CompareOptions extends RunOptions, Omit<CompareRequest, "change"> {
  /** Made in B alone: values by path, or a list of `path=value` and overlays. */
  change?: Readonly<Record<string, unknown>> | readonly string[];
}
export interface SweepOptions extends RunOptions, Omit<SweepRequest, "vary"> {
  /** One for a line, two for a grid. Each may be text, as after `--vary`. `steps` defaults to 11. */
  vary: readonly (string | VaryList | (Omit<VaryRange, "steps"> & Partial<VaryRange>))[];
}
export interface SensitivityOptions extends RunOptions, SensitivityRequest {}
export interface DeckOptions extends RunOptions, DeckRequest {}
export interface SolveOptions extends Pick<RunOptions, "signal" | "onProgress">, SolveRequest {}
export interface LadderOptions extends RunOptions, LadderRequest {}
export type TuneOptions = TunePlan;

type Scenarios = Scenario | readonly Scenario[];

export interface Commands {
  /** Plays a batch and judges its gates. With `series`, it adds each recorded value's percentiles by tick. */
  run(
    scenario: Scenario,
    options?: RunOptions & RunRequest & { series?: boolean },
  ): Promise<Result & { series?: Series }>;
  /** Plays a batch of each, and says whether all their gates hold. */
  check(scenarios: Scenarios, options?: CheckOptions): Promise<Check>;
  /** Plays one run of the batch again, with everything that happened in it. */
  replay(scenario: Scenario, options?: ReplayOptions): Promise<Replay>;
  /** Plays both on the same luck, with A's seed and size unless others are given, and reports B less A. */
  compare(a: Scenario, b: Scenario, options?: CompareOptions): Promise<Comparison>;
  /** The same, where B is this scenario with `change`. */
  compare(scenario: Scenario, options: CompareOptions): Promise<Comparison>;
  /** Plays a batch at each value of one path, or at each pair of values of two. */
  sweep(scenario: Scenario, options: SweepOptions): Promise<Sweep>;
  /** Ranks the scenario's inputs by their effect on one metric. */
  sensitivity(scenario: Scenario, options: SensitivityOptions): Promise<Sensitivity>;
  /** Measures how often each card comes, and what each of its answers does to one metric. */
  deck(scenario: Scenario, options?: DeckOptions): Promise<DeckReport>;
  /** Measures what each policy earns in each player's place, and what the strongest loses without each option. */
  ladder(scenario: Scenario, options?: LadderOptions): Promise<Ladder>;
  /**
   * Searches the `[tune]` ranges for the smallest change that meets the gates of all these scenarios. With
   * `maximize` or `minimize`, it searches for the best numbers that keep them.
   */
  tune(scenarios: Scenarios, options?: TuneOptions): Promise<TuneResult>;
  /** Works out the exact odds of a small world, with perfect play for the players who have that policy. */
  solve(scenario: Scenario, options?: SolveOptions): Promise<Solution>;
}

const naming = (option: string): string => option;

/** On the command line, `--series` names a file. */
const runWithSeries: Command<RunRequest & { series?: boolean }, Outcome<Result & { series?: Series }>, object> = {
  ...run,
  fields: { ...run.fields, series: { ...flag, help: "add each recorded value's percentiles by tick" } },
  async run(scenarios, request, context) {
    const { result, series } = await run.run(scenarios, request, { ...context, withSeries: request.series });
    // A copy has its hash worked out, and so does not keep the scenario alive.
    return { result: { ...result, scenario: { ...result.scenario }, ...(series && { series }) } };
  },
};

export function createCommands(host: Host): Commands {
  const functionOf =
    <Request, Result>(command: Command<Request, Outcome<Result>, object>) =>
    async (given: Scenarios, { signal, onProgress, ...options }: RunOptions = {}): Promise<Result> => {
      const request = readRequest(command, options, naming);
      const scenarios = command.operands === "<scenario>" ? [given as Scenario] : [given].flat();
      if (scenarios.length === 0) throw new InputError({ message: `give at least one scenario to ${command.name}` });
      const surface = { host, sources: sourcesOf(scenarios[scenarios.length - 1]), naming, signal, onProgress };
      return (await runRequest(command, scenarios.map(open), request, surface)).result;
    };
  return {
    run: functionOf(runWithSeries),
    check: functionOf(check),
    replay: functionOf(replay),
    compare: (a: Scenario, b: Scenario | CompareOptions, options?: CompareOptions) =>
      isScenario(b) || options ? functionOf(compare)([a, b as Scenario], options) : functionOf(compare)(a, b),
    sweep: functionOf(sweep),
    sensitivity: functionOf(sensitivity),
    deck: functionOf(deck),
    ladder: functionOf(ladder),
    tune: functionOf(tune),
    solve: functionOf(solve),
  };
}
