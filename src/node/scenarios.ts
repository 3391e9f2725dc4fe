// The scenarios that a command names, as its flags alter them.
import { shellWord } from "../common/shell.ts";
import { type Loaded, load } from "../engine/load.ts";
import { refuseUnusedEntries } from "../engine/unused.ts";
import type { ExtraFlags } from "../report/output.ts";
import { parseSetting, settingLayer } from "../scenario/layer.ts";
import { allOrProblems, describeProblem, type Problem } from "../scenario/problem.ts";
import { sources } from "./files.ts";
import type { BatchFlags, ScenarioFlags } from "./flags.ts";
import { host } from "./threads.ts";

/** `--runs` and `--seed` are settings like any other, so `show` can say where they came from. */
async function loadWithFlags(name: string, flags: ScenarioFlags): Promise<Loaded> {
  const settings = (flags.set ?? []).map((setting) => settingLayer(...parseSetting(setting), `--set ${setting}`));
  for (const key of ["runs", "seed"] as const) {
    if (flags[key] !== undefined) settings.push(settingLayer(`run.${key}`, flags[key], `--${key}`));
  }
  return load(name, sources, { overlays: flags.with, variant: flags.variant, settings, language: flags.lang });
}

export function printWarnings(warnings: readonly Problem[]): void {
  for (const warning of warnings) process.stderr.write(`warning: ${describeProblem(warning)}\n`);
}

/** Loads every scenario before any is used, and reports the problems of all together. */
export async function loadAll(
  names: readonly string[],
  flags: BatchFlags & { metric?: string | string[]; where?: string },
  { altersScenarios = false } = {},
): Promise<Loaded[]> {
  // Loading takes one core for about as long as workers take to start on the others.
  const { jobs = 1, queue, metric = [], where = [] } = flags;
  if (jobs > 1 && queue === undefined) host.pool.warm(Math.min(jobs, host.cores));
  const scenarios = await allOrProblems(names.map((name) => loadWithFlags(name, flags)));
  printWarnings(scenarios.flatMap((scenario) => scenario.warnings));
  // These formulas may read a param that only `--set` declares.
  if (!altersScenarios) await refuseUnusedEntries(scenarios, { formulas: [metric, where].flat() });
  return scenarios;
}

/** The files that these scenarios were read from. */
export function filesOf(scenarios: readonly Loaded[]): string[] {
  const layers = scenarios
    .flatMap((scenario) => scenario.layers)
    .flatMap((layer) => [layer, ...(layer.expansions?.values() ?? [])].flat());
  return layers.flatMap((layer) => [layer, ...(layer.sheets?.values() ?? [])]).map(({ name }) => name);
}

/** The command that replays a run of this very batch, less the run's number. */
export function replayCommand(name: string, flags: ScenarioFlags, extra: ExtraFlags = {}): string {
  const program = process.env.npm_lifecycle_script === "node scripts/start.mjs" ? "npm start --" : "tickwright";
  const given = Object.entries({
    with: [flags.with ?? [], extra.with ?? []],
    variant: [extra.variant ?? flags.variant ?? []],
    set: [flags.set ?? [], extra.set ?? []],
    seed: [flags.seed ?? extra.seed ?? []],
  });
  const words = given.flatMap(([flag, values]) => values.flat().flatMap((value) => [`--${flag}`, value]));
  return `${program} ${["replay", name, ...words, "--run"].map(shellWord).join(" ")}`;
}
