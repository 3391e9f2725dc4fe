import type { Command } from "commander";
import { compareScenarios } from "../../analysis/compare/compare.ts";
import { comparisonCsv, comparisonReport } from "../../analysis/compare/report.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { refuseUnusedEntries } from "../../engine/unused.ts";
import { type Layer, parseSetting, settingLayer } from "../../scenario/layer.ts";
import { InputError } from "../../scenario/problem.ts";
import { collect, formulasIn, loadUnchecked, printWarnings, replayCommand } from "../flags.ts";
import { runStudy, type StudyFlags, withStudyFlags } from "../studies.ts";
import { paint } from "../terminal.ts";

/** A preset or a file, where a setting could stand. */
const OVERLAY = /^[^=]*(\/[^=]*|\.(toml|json|ya?ml))$/i;

function layerOf(change: string): Layer {
  const refuse = (message: string): never => {
    throw new InputError({ file: `--change ${change}`, message });
  };
  if (change.indexOf("=") < 1) refuse("expected path=value, or an overlay");
  const [path, value] = parseSetting(change);
  if (/^run\.(seed|runs)$/.test(path)) refuse("both sides play the same runs; use --seed or --runs");
  return settingLayer(path, value, `--change ${change}`);
}

async function withChanges(loaded: Loaded, changes: readonly string[], formulas: string[]): Promise<Loaded> {
  if (changes.length === 0) return loaded;
  const settings = changes.map(layerOf);
  const changed = await reload(loaded, settings);
  await refuseUnusedEntries([changed], { settings, formulas });
  printWarnings(changed.warnings.filter(({ message }) => loaded.warnings.every((old) => old.message !== message)));
  return changed;
}

async function compare(
  first: string,
  second: string | undefined,
  flags: StudyFlags & { change?: string[]; metric?: string[] },
): Promise<void> {
  const { change = [], set = [] } = flags;
  if (second === undefined && change.length === 0)
    throw new InputError({ message: "give a second scenario, or make one with --change path=value" });
  const settings = change.filter((text) => !OVERLAY.test(text));
  const flagsOfB = { ...flags, with: [...(flags.with ?? []), ...change.filter((text) => OVERLAY.test(text))] };
  const hasOverlay = settings.length < change.length;
  const [a, other = a] = await loadUnchecked(second === undefined || hasOverlay ? [first] : [first, second], flags);
  const [overlaid] = hasOverlay ? await loadUnchecked([second ?? first], flagsOfB) : [other];
  const formulas = formulasIn(flags);
  const b = await withChanges(overlaid, settings, formulas);
  await refuseUnusedEntries([a, b], { formulas });
  const seed = flags.seed ?? (a.document.run.seed === b.document.run.seed ? undefined : `${a.document.run.seed}`);

  await runStudy([a, b], flags, {
    play: (host, plan) => compareScenarios(host, [a, b], plan, { metrics: flags.metric }),
    errors: (result) => [...result.a.errors, ...result.b.errors],
    csv: comparisonCsv,
    text: (result) =>
      comparisonReport(result, {
        paint,
        sources: [first, [second ?? first, ...change].join(", ")],
        replayCommands: [
          replayCommand(first, flags),
          replayCommand(second ?? first, { ...flagsOfB, set: [...set, ...settings], seed }),
        ],
      }),
  });
}

export function addCompare(program: Command): void {
  const command = program
    .command("compare <a> [b]")
    .description("play two scenarios on the same luck, and report what differs")
    .option("--change <path=value>", "set one key in B alone, or name an overlay for it; repeatable", collect)
    .option("--metric <formula>", "a metric, an ending or a formula; repeatable (default: every metric)", collect);
  withStudyFlags(command, "ending and metric").action(compare);
}
