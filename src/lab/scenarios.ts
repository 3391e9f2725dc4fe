// The handle by which a library's caller holds a scenario.
import * as z from "zod";
import { type Loaded, load } from "../engine/load.ts";
import { refuseUnusedEntries } from "../engine/unused.ts";
import type { ScenarioSource, Sources } from "../scenario/extends.ts";
import { settingLayer } from "../scenario/layer.ts";
import type { Problem } from "../scenario/problem.ts";
import { callback, checkOptions, text } from "./options.ts";

/** A scenario that has been merged, checked and compiled. */
export interface Scenario {
  readonly name: string;
  readonly model: string;
  readonly hash: string;
  /** What is legal but probably not meant. */
  readonly warnings: readonly Problem[];
  /** A copy of its tables, merged and with defaults filled in. Texts are in all their languages. */
  readonly document: Readonly<Record<string, unknown>>;
}

export interface LoadOptions {
  /** Overlays, merged in order after the scenario. */
  with?: readonly ScenarioSource[];
  /** One of its `[variants]`, applied after the overlays. Without it, `check` and `tune` take each in turn. */
  variant?: string;
  /** Values by path, applied last. */
  set?: Record<string, unknown>;
  /** The language of names and narration, where the scenario has it. The default is "en". */
  language?: string;
  /** Reads the files that a scenario names. Node's default reads the disk; a browser has none. */
  readFile?(path: string): Promise<string>;
}

export interface Loading {
  /** Loads a preset by name, a file by path, or `{ text }`. Rejects with an InputError that lists every problem. */
  loadScenario(source: ScenarioSource, options?: LoadOptions): Promise<Scenario>;
}

const loadOptions = z.strictObject({
  with: z.array(z.unknown()).optional(),
  set: z.record(z.string(), z.unknown()).optional(),
  variant: text,
  language: text,
  readFile: callback,
});

const scenarios = new WeakMap<object, { loaded: Loaded; sources: Sources }>();

export function isScenario(value: unknown): value is Scenario {
  return scenarios.has(value as object);
}

function entryOf(scenario: Scenario): { loaded: Loaded; sources: Sources } {
  const entry = scenarios.get(scenario);
  if (!entry) throw new TypeError("expected a scenario from loadScenario");
  return entry;
}

export const open = (scenario: Scenario): Loaded => entryOf(scenario).loaded;
export const sourcesOf = (scenario: Scenario): Sources => entryOf(scenario).sources;

export function createLoading(sources: Sources): Loading {
  return {
    async loadScenario(source, options = {}) {
      checkOptions(options, loadOptions);
      const { with: overlays, variant, set = {}, language, readFile = sources.readFile } = options;
      const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, `set ${path}`));
      const loaded = await load(source, { ...sources, readFile }, { overlays, variant, settings, language });
      await refuseUnusedEntries([loaded]);
      let copy: Scenario["document"] | undefined;
      const scenario = {
        name: loaded.name,
        model: loaded.document.model,
        get hash(): string {
          return loaded.hash;
        },
        warnings: loaded.warnings,
        get document(): Scenario["document"] {
          copy ??= structuredClone(loaded.document);
          return copy;
        },
      };
      // Or printing a scenario would print its whole deck.
      Object.defineProperty(scenario, "document", { enumerable: false });
      scenarios.set(scenario, { loaded, sources: { ...sources, readFile } });
      return scenario;
    },
  };
}
