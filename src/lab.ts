// The library's functions, given a platform to run on.
import * as z from "zod";
import { type Replay, type ReplayChoice, replayRun } from "./analysis/replay.ts";
import type { Result } from "./analysis/result.ts";
import { type Plan, type Progress, runBatch } from "./analysis/run.ts";
import type { Host } from "./engine/batch.ts";
import { type Loaded, load } from "./engine/load.ts";
import { runs, seed } from "./rules/schema.ts";
import { dotted, type Table } from "./scenario/data.ts";
import { explainIssue } from "./scenario/explain.ts";
import type { ScenarioSource, Sources } from "./scenario/extends.ts";
import { settingLayer } from "./scenario/layer.ts";
import { LIMITS } from "./scenario/limits.ts";
import { InputError, type Problem } from "./scenario/problem.ts";

/** A scenario that has been merged, checked and compiled. */
export interface Scenario {
  readonly name: string;
  readonly model: string;
  readonly hash: string;
  /** What is legal but probably not meant. */
  readonly warnings: readonly Problem[];
}

export interface LoadOptions {
  /** Overlays, merged in order after the scenario. */
  with?: readonly ScenarioSource[];
  /** Values by path, applied last. */
  set?: Record<string, unknown>;
  /** The language of names and narration, where the scenario has it. The default is "en". */
  language?: string;
  /** Reads the files that a scenario names. Node's default reads the disk; a browser has none. */
  readFile?(path: string): Promise<string>;
}

export interface RunOptions {
  /** These two default to the scenario's own. */
  runs?: number;
  seed?: number | string;
  /** Threads to use. No result depends on it. */
  jobs?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface ReplayOptions extends RunOptions, ReplayChoice {}

export interface Lab {
  /** Loads a preset by name, a file by path, or `{ text }`. Rejects with an InputError that lists every problem. */
  loadScenario(source: ScenarioSource, options?: LoadOptions): Promise<Scenario>;
  /** Plays a batch and judges its gates. */
  run(scenario: Scenario, options?: RunOptions): Promise<Result>;
  /** Plays one run of the batch again, with everything that happened in it. */
  replay(scenario: Scenario, options?: ReplayOptions): Promise<Replay>;
}

const callback = z.unknown().optional();
const text = z.string().optional();
const loadOptions = z.strictObject({
  with: z.array(z.unknown()).optional(),
  set: z.record(z.string(), z.unknown()).optional(),
  language: text,
  readFile: callback,
});
const runOptions = z.strictObject({
  runs: runs.optional(),
  seed: seed.optional(),
  jobs: z.int().min(1).max(LIMITS.workers).optional(),
  signal: callback,
  onProgress: callback,
});
const replayOptions = runOptions.extend({
  run: z
    .int()
    .min(0)
    .max(LIMITS.runs - 1)
    .optional(),
  where: text,
  why: text,
});

/** Callers in plain JavaScript get the same messages as a scenario would. */
function checkOptions(options: object, schema: z.ZodType): void {
  const issues = schema.safeParse(options).error?.issues ?? [];
  const findings = issues.flatMap((issue) => explainIssue(issue, [], options as Table, schema));
  if (findings.length > 0) throw new InputError(findings.map(({ path, message }) => ({ key: dotted(path), message })));
}

export function planOf({ document }: Loaded, options: RunOptions): Plan {
  return {
    ...options,
    runs: options.runs ?? document.run.runs,
    seed: `${options.seed ?? document.run.seed}`.normalize(),
  };
}

export function createLab(host: Host, sources: Sources): Lab {
  const scenarios = new WeakMap<Scenario, Loaded>();
  const open = (scenario: Scenario): Loaded => {
    const loaded = scenarios.get(scenario);
    if (!loaded) throw new TypeError("expected a scenario from loadScenario");
    return loaded;
  };

  return {
    async loadScenario(source, options = {}) {
      checkOptions(options, loadOptions);
      const { with: overlays, set = {}, language, readFile = sources.readFile } = options;
      const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, `set ${path}`));
      const loaded = await load(source, { ...sources, readFile }, { overlays, settings, language });
      const scenario = {
        name: loaded.name,
        model: loaded.document.model,
        hash: loaded.hash,
        warnings: loaded.warnings,
      };
      scenarios.set(scenario, loaded);
      return scenario;
    },

    async run(scenario, options = {}) {
      checkOptions(options, runOptions);
      return runBatch(host, open(scenario), planOf(open(scenario), options));
    },

    async replay(scenario, options = {}) {
      checkOptions(options, replayOptions);
      if (options.run !== undefined && options.where !== undefined)
        throw new InputError({ message: "give run or where, not both" });
      return replayRun(host, open(scenario), planOf(open(scenario), options), options);
    },
  };
}
