// The flags that several commands share, and what they mean.
import { type Command, InvalidArgumentError } from "commander";
import { shellWord } from "../common/shell.ts";
import { type Loaded, load } from "../engine/load.ts";
import { refuseUnusedEntries } from "../engine/unused.ts";
import { characterHint, numberHint } from "../scenario/hints.ts";
import { parseSetting, settingLayer } from "../scenario/layer.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import type { Problem } from "../scenario/problem.ts";
import { allOrProblems, describeProblem } from "../scenario/problem.ts";
import { numberIn, seedIn, wholeNumberIn } from "../scenario/typed.ts";
import { sources } from "./files.ts";
import { host } from "./threads.ts";

export interface ScenarioFlags {
  with?: string[];
  set?: string[];
  runs?: number;
  seed?: string;
  lang?: string;
  json?: boolean;
}

export interface BatchFlags extends ScenarioFlags {
  jobs?: number;
  queue?: string;
  metric?: string | string[];
  where?: string;
}

/** Reads 10000, 10_000 and 1e4 alike. */
export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = wholeNumberIn(text);
    if (value >= low && value <= high) return value;
    throw badNumber(`a whole number from ${low} to ${grouped(high)}`, [text]);
  };
}

/** `texts` are the parts of a flag's value that should have been numbers. */
export function badNumber(expected: string, texts: readonly string[]): InvalidArgumentError {
  const unread = texts.filter((text) => Number.isNaN(numberIn(text)));
  const hint = unread.map((text) => characterHint(text) || numberHint(text)).find(Boolean);
  return new InvalidArgumentError(`Expected ${expected}${hint ?? ""}.`);
}

/** A forgotten value would otherwise swallow the next flag. */
export function givenValue(text: string): string {
  if (text === "" || text.startsWith("--")) throw new InvalidArgumentError("Its value is missing.");
  return text;
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, givenValue(value)];

export function withScenarioFlags(command: Command): Command {
  return command
    .option("--runs <n>", "the number of runs", wholeNumber(1, LIMITS.runs))
    .option("--seed <seed>", "a whole number or any text", (text) => seedIn(givenValue(text)))
    .option("--with <scenario>", "merge an overlay; repeatable", collect)
    .option("--set <path=value>", "set one key; repeatable", collect)
    .option("--json", "print JSON");
}

export function withBatchFlags(command: Command): Command {
  return withScenarioFlags(command)
    .option("--jobs <n>", "threads to use; no result depends on it", wholeNumber(1, LIMITS.workers))
    .option("--queue <url>", "play on the workers of this Redis or Valkey server", givenValue)
    .option("--lang <code>", "the language of the scenario's own text (default: en)", givenValue);
}

/** `--runs` and `--seed` are settings like any other, so `show` can say where they came from. */
async function loadWithFlags(source: string, flags: ScenarioFlags): Promise<Loaded> {
  const settings = (flags.set ?? []).map((setting) => settingLayer(...parseSetting(setting), `--set ${setting}`));
  for (const key of ["runs", "seed"] as const) {
    if (flags[key] !== undefined) settings.push(settingLayer(`run.${key}`, flags[key], `--${key}`));
  }
  return load(source, sources, { overlays: flags.with, settings, language: flags.lang });
}

export function printWarnings(warnings: readonly Problem[]): void {
  for (const warning of warnings) process.stderr.write(`warning: ${describeProblem(warning)}\n`);
}

/** Loads every scenario before any is used, and reports the problems of all together. */
export async function loadAll(names: readonly string[], flags: BatchFlags): Promise<Loaded[]> {
  const scenarios = await loadUnchecked(names, flags);
  await refuseUnusedEntries(scenarios, { formulas: formulasIn(flags) });
  return scenarios;
}

/** These may read a param that only `--set` declares. */
export function formulasIn({ metric = [], where = "" }: BatchFlags): string[] {
  return [metric, where].flat();
}

/** As `loadAll`, for scenarios that are yet to be changed, and may then use what `--set` has added. */
export async function loadUnchecked(names: readonly string[], flags: BatchFlags): Promise<Loaded[]> {
  // Loading takes one core for about as long as workers take to start on the others.
  const { jobs = 1, queue } = flags;
  if (jobs > 1 && queue === undefined) host.pool.warm(Math.min(jobs, host.cores));
  const loaded = await allOrProblems(names.map((name) => loadWithFlags(name, flags)));
  printWarnings(loaded.flatMap((scenario) => scenario.warnings));
  return loaded;
}

/** The files that these scenarios were read from. */
export function filesOf(scenarios: readonly Loaded[]): string[] {
  return scenarios.flatMap(({ layers }) => layers.map((layer) => layer.name));
}

/** The command that replays a run of this very batch, less the run's number. */
export function replayCommand(source: string, { with: overlays = [], set = [], seed }: ScenarioFlags): string {
  const program = process.env.npm_lifecycle_script === "node scripts/start.mjs" ? "npm start --" : "tickwright";
  const given = Object.entries({ with: overlays, set, seed: seed === undefined ? [] : [seed] });
  const flags = given.flatMap(([flag, values]) => values.flatMap((value) => [`--${flag}`, value]));
  return `${program} ${["replay", source, ...flags, "--run"].map(shellWord).join(" ")}`;
}
