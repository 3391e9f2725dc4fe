import { byText } from "./scenario/data.ts";

const files = import.meta.glob<string>("../scenarios/**/*.toml", { query: "?raw", import: "default" });

/** The bundled scenarios by name. Each is fetched only when it is asked for. */
export const PRESETS: ReadonlyMap<string, () => Promise<string>> = new Map(
  Object.entries(files)
    .map(([path, read]): [string, () => Promise<string>] => [path.slice("../scenarios/".length, -".toml".length), read])
    .sort(([a], [b]) => byText(a, b)),
);

/** Pieces that are of use only under `extends`. The deck is among them, so that no list has to read it. */
const FRAGMENT = /^nation\/(cards\/.*|blanket|cabinet|country|plan|titles)$/;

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
