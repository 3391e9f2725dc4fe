import type { Command } from "commander";
import { compareScenarios } from "../../analysis/compare.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { comparisonCsv, comparisonReport } from "../../report/compare.ts";
import { unknownAmong } from "../../scenario/closest.ts";
import { valueAt } from "../../scenario/data.ts";
import { parseSetting, settingLayer } from "../../scenario/layer.ts";
import { shortPath } from "../../scenario/merge.ts";
import { InputError } from "../../scenario/problem.ts";
import { collect, loadAll, printWarnings, replayCommand } from "../flags.ts";
import { runStudy, type StudyFlags, withStudyFlags } from "../studies.ts";
import { paint } from "../terminal.ts";

/** Tables that take any name, so that a misspelt one would make a new entry and change nothing. */
const OPEN_TABLES = [
  "params vars kinds.*.params kinds.*.vars incidents decks cards cards.*.options entities",
  "weather parts crossings categories",
  "terrain regions sites force_types technology factions factions.*.forces factions.*.institutions",
].flatMap((line) => line.split(" ").map((table) => table.split(".")));

/** A preset or a file, where a setting could stand. */
const OVERLAY = /^[^=]*(\/[^=]*|\.(toml|json|ya?ml))$/i;

/** The ids of the entries that setting this path would add to open tables. */
function newEntriesOf(document: Loaded["document"], keys: readonly string[]): string[] {
  return OPEN_TABLES.filter((table) => table.every((key, place) => key === "*" || key === keys[place]))
    .filter(({ length }) => length < keys.length && valueAt(document, keys.slice(0, length + 1)) === undefined)
    .map(({ length }) => keys[length]);
}

function checkChange({ document, compiled }: Loaded, change: string, all: readonly string[]): void {
  const refuse = (message: string): never => {
    throw new InputError({ file: `--change ${change}`, message });
  };
  if (change.indexOf("=") < 1) refuse("expected path=value, or an overlay");
  const [path, value] = parseSetting(change);
  if (/^run\.(seed|runs)$/.test(path)) refuse("both sides play the same runs; use --seed or --runs");
  const mentioned = all.filter((other) => other !== change).flatMap((other) => other.split(/[^\p{L}\p{N}_]+/u));
  if (typeof value !== "number" || newEntriesOf(document, path.split(".")).every((id) => mentioned.includes(id)))
    return;
  const paths = [...compiled.slots.keys()].map(shortPath);
  refuse(unknownAmong("path", path, paths));
}

async function withChanges(loaded: Loaded, changes: readonly string[]): Promise<Loaded> {
  if (changes.length === 0) return loaded;
  for (const change of changes) checkChange(loaded, change, changes);
  const settings = changes.map((change) => settingLayer(...parseSetting(change), `--change ${change}`));
  const changed = await reload(loaded, settings);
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
  const [a, other = a] = await loadAll(second === undefined || hasOverlay ? [first] : [first, second], flags);
  const [overlaid] = hasOverlay ? await loadAll([second ?? first], flagsOfB) : [other];
  const b = await withChanges(overlaid, settings);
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
