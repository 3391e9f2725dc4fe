import { byText } from "./scenario/data.ts";

const files = import.meta.glob<string>("../scenarios/**/*.toml", { query: "?raw", import: "default" });
const sheets = import.meta.glob<string>("../scenarios/**/*.csv", { query: "?raw", import: "default" });

type Texts = ReadonlyMap<string, () => Promise<string>>;

function byName(found: Record<string, () => Promise<string>>): Texts {
  const nameOf = (path: string): string => path.slice("../scenarios/".length).replace(/\.toml$/, "");
  const entries = Object.entries(found).map(([path, read]) => [nameOf(path), read] as const);
  return new Map(entries.sort(([a], [b]) => byText(a, b)));
}

/** The bundled scenarios by name. Each is fetched only when it is asked for. */
export const PRESETS: Texts = byName(files);

/** The sheets beside them, by names such as `world/units.csv`. */
export const PRESET_SHEETS: Texts = byName(sheets);

/** Pieces that are of use only under `extends`. The deck is among them, so that no list has to read it. */
const FRAGMENT = /^nation\/(cards\/.*|blanket|cabinet|country|needs|plan|titles)$/;

/** The presets that lists and galleries offer. */
export const OFFERED: readonly string[] = [...PRESETS.keys()].filter((name) => !FRAGMENT.test(name));

export interface Preset {
  name: string;
  /** The first line of the comment that opens its file. */
  summary: string;
}

export function summaryOf(text: string): string {
  return /^# (.*)/.exec(text)?.[1] ?? "";
}

export function listPresets(): Promise<Preset[]> {
  return Promise.all(OFFERED.map(async (name) => ({ name, summary: summaryOf((await PRESETS.get(name)?.()) ?? "") })));
}
