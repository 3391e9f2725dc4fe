// The answer as a file for `--with`.
import { stringify } from "smol-toml";
import type { Loaded } from "../../engine/load.ts";
import { dotted, isWithin, type Path, valueAt } from "../../scenario/data.ts";
import { merge } from "../../scenario/merge.ts";
import { printable } from "../../scenario/problem.ts";
import { keyText } from "../../scenario/syntaxes/toml.ts";
import { listAround, settingOf } from "./knobs.ts";
import type { TuneChange, TunedGate } from "./result.ts";

const comment = (text: string): string => `# ${printable(text)}`.trimEnd();
const rounded = (value: number | null): string => (value === null ? "no value" : `${+value.toPrecision(4)}`);

/** "was 14.2", or "was 14.2 or 14.7" for several scenarios. */
export function formerly({ from }: TuneChange): string {
  return [...new Set(from.map((own) => own ?? "not fixed"))].join(" or ");
}

/** The overlay's keys, each with a comment. */
export function overlayBody(loaded: Loaded, changes: readonly TuneChange[]): string {
  const tuned = merge([{ name: "", data: loaded.document }, ...changes.map(({ path, to }) => settingOf(path, to))]);
  const tables = new Map<string, Map<string, string>>();
  const put = (path: Path, value: unknown, note: string): void => {
    const [header, key] = [keyText(path.slice(0, -1)), keyText(path.slice(-1))];
    const assignment = `${key} = ${stringify({ value }).trimEnd().slice("value = ".length)}`;
    const table = tables.get(header) ?? new Map<string, string>();
    tables.set(
      header,
      table.set(key, table.has(key) ? `${table.get(key)}; ${printable(note)}` : `${assignment} ${comment(note)}`),
    );
  };

  for (const change of changes) {
    const note = `was ${formerly(change)}, range ${change.low}..${change.high}`;
    const list = listAround(loaded, change.path);
    if (!list) {
      put(change.path.split("."), change.to, note);
      continue;
    }
    // A file replaces a list whole, and with it the draws of its other items.
    put(list, valueAt(tuned, list), `${change.path} ${note}`);
    for (const [path, draw] of Object.entries(tuned.uncertain as object))
      if (isWithin(path, dotted(list))) put(["uncertain", path], draw, "as before");
  }
  return [...tables].map(([header, lines]) => [`[${header}]`, ...lines.values()].join("\n")).join("\n\n");
}

/** What the overlay is for, and how it fared. */
export function overlayHeading(sources: readonly string[], gates: readonly TunedGate[], isEmpty: boolean): string {
  const unmet = gates.filter(({ passed }) => !passed).length;
  const lines = gates.map(({ scenario, id, before, value, min, max, passed }) => {
    const name = sources.length > 1 ? `${scenario} ${id}` : id;
    const change = isEmpty ? rounded(value) : `${rounded(before)} -> ${rounded(value)}`;
    return `${passed ? "ok " : "NOT MET"} ${name}: ${change}, expected ${min ?? ""}..${max ?? ""}`;
  });
  return [
    `Written by \`tickwright tune\` for ${sources.join(", ")}. Apply it with --with.`,
    ...(isEmpty ? [unmet > 0 ? "No change within the ranges helps." : "No change is needed."] : []),
    "",
    "The gates, checked on a seed that the search did not use:",
    ...lines.map((line) => `  ${line}`),
  ]
    .map(comment)
    .join("\n");
}
