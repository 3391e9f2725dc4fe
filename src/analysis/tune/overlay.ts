// The answer as a file for `--with`.
import { clamp } from "../../common/numbers.ts";
import { nameIn } from "../../compiler/ir/lists.ts";
import { labelOf } from "../../engine/each-variant.ts";
import type { Loaded } from "../../engine/load.ts";
import { dotted, isWithin, type Path, valueAt } from "../../scenario/data.ts";
import { originOf } from "../../scenario/locate.ts";
import { canonicalPath, merge } from "../../scenario/merge.ts";
import { printable } from "../../scenario/problem.ts";
import { keyText } from "../../scenario/syntaxes/toml.ts";
import { valueText } from "../../scenario/write.ts";
import { exponentOf } from "../../stats/histogram.ts";
import { type Knob, listAround, settingOf } from "./knobs.ts";
import { resolutionOf, type TuneChange, type TunedObjective, type TuneResult } from "./result.ts";
import { localPath, reaches } from "./variants.ts";

const comment = (text: string): string => `# ${printable(text)}`.trimEnd();

function rounded(value: number | null, resolution: number): string {
  if (value === null) return "no value";
  const digits = resolution < Infinity ? exponentOf(value) - exponentOf(resolution) + 1 : 0;
  return `${+value.toPrecision(clamp(digits, 4, 15))}`;
}

/** "was 14.2", or "was 14.2 or 14.7" for several scenarios. */
export function formerly({ from }: TuneChange): string {
  return [...new Set(from.map((own) => own ?? "not fixed"))].join(" or ");
}

type Answer = Pick<TuneResult, "changes" | "gates" | "objective" | "candidates">;

/** Why there are no changes. A single candidate means that the scenario was on target as it stood. */
export function noChange({ gates, objective, candidates }: Answer): string {
  const wasOnTarget = !objective && (candidates === 1 || gates.every(({ onTarget }) => onTarget));
  return wasOnTarget ? "No change is needed." : "No change within the ranges was found to help.";
}

/** "Maximized mean(score): 54.2 -> 61.25 (95% interval 61.1..61.4)" */
export function describeObjective(
  { direction, formula, before, value, low, high }: TunedObjective,
  arrow = "->",
): string {
  const reach = high === null || low === null ? 0 : (high - low) / 2;
  const show = (figure: number | null): string =>
    rounded(figure, reach / 10 || Math.abs(value ?? 0) * 1e-5 || Infinity);
  const ends = [low, high].map((end) => (end === null ? "" : show(end))).join("..");
  const interval = low === high ? "" : ` (95% interval ${ends})`;
  const verb = direction === "maximize" ? "Maximized" : "Minimized";
  return `${verb} ${printable(formula)}: ${before === value ? "" : `${show(before)} ${arrow} `}${show(value)}${interval}`;
}

/** The overlay's keys, each with a comment. */
export function overlayBody(
  scenarios: readonly Loaded[],
  knobs: readonly Knob[],
  changes: readonly TuneChange[],
): string {
  const tables = new Map<string, Map<string, string>>();
  const put = (path: Path, value: unknown, note: string): void => {
    const [header, key] = [keyText(path.slice(0, -1)), keyText(path.slice(-1))];
    const assignment = `${key} = ${valueText(value)}`;
    const table = tables.get(header) ?? new Map<string, string>();
    tables.set(
      header,
      table.set(key, table.has(key) ? `${table.get(key)}; ${printable(note)}` : `${assignment} ${comment(note)}`),
    );
  };

  for (const { path: written, from, low, high } of knobs) {
    const change = changes.find((one) => one.path === written);
    const loaded = scenarios.find((one) => reaches(written, one)) as Loaded;
    const path = localPath(written);
    const table = path === written ? [] : written.split(".").slice(0, 2);
    // Settings override overlays, so the overlay must stand in for those of the numbers that it may change.
    const setting = originOf(canonicalPath(path).split("."), loaded.layers)?.layer;
    const isSet = setting && setting.text === undefined && from[0] !== null;
    if (!change && !isSet) continue;
    const note = change ? `was ${formerly(change)}, range ${low}..${high}` : "as it was set for the search";
    const list = listAround(loaded, path);
    if (!list) {
      const [value, of] = [change?.to ?? from[0], loaded.compiled.slots.get(canonicalPath(path))?.cell.of];
      put(written.split("."), of && value !== null ? nameIn(of, value) : value, note);
      continue;
    }
    // A file replaces a list whole, and with it the draws of its other items.
    const settings = changes.flatMap((one) =>
      reaches(one.path, loaded) ? settingOf(localPath(one.path), one.to) : [],
    );
    const tuned = merge([{ name: "", data: loaded.document }, ...settings]);
    put([...table, ...list], valueAt(tuned, list), `${path} ${note}`);
    for (const [drawn, draw] of Object.entries(tuned.uncertain as object))
      if (isWithin(drawn, dotted(list))) put([...table, "uncertain", drawn], draw, "as before");
  }
  return [...tables].map(([header, lines]) => [`[${header}]`, ...lines.values()].join("\n")).join("\n\n");
}

/** What the overlay is for, and how it fared. */
export function overlayHeading(scenarios: readonly Loaded[], found: Answer): string {
  const { gates, changes, objective } = found;
  const isEmpty = changes.length === 0;
  const sources = scenarios.map(labelOf);
  const [{ layers, source }] = scenarios;
  const added = layers
    .slice(layers.findIndex(({ name }) => name === source) + 1)
    .flatMap(({ name, variant }) => (variant ? [] : name))
    .filter((name) => !/^--(runs|seed)$/.test(name));
  const lines = gates.map((gate) => {
    const { scenario, id, min, max, passed } = gate;
    const [before, value] = [gate.before, gate.value].map((one) => rounded(one, resolutionOf(gate)));
    const name = sources.length > 1 ? `${scenario} ${id}` : id;
    const change = isEmpty ? value : `${before} -> ${value}`;
    return `${passed ? "ok " : "NOT MET"} ${name}: ${change}, expected ${min ?? ""}..${max ?? ""}`;
  });
  return [
    `Written by \`tickwright tune\` for ${sources.join(", ")}. Apply it with --with.`,
    ...(added.length > 0 ? [`It was tuned on top of: ${added.join(", ")}.`] : []),
    ...(isEmpty ? [noChange(found)] : []),
    "",
    `${objective ? "Checked" : "The gates, checked"} on a seed that the search did not use:`,
    ...(objective ? [`  ${describeObjective(objective)}`] : []),
    ...lines.map((line) => `  ${line}`),
  ]
    .map(comment)
    .join("\n");
}
