import { byText } from "./scenario/data.ts";

const files = import.meta.glob<string>("../scenarios/**/*.toml", { query: "?raw", import: "default" });

/** The bundled scenarios by name. Each is fetched only when it is asked for. */
export const PRESETS: ReadonlyMap<string, () => Promise<string>> = new Map(
  Object.entries(files)
    .map(([path, read]): [string, () => Promise<string>] => [path.slice("../scenarios/".length, -".toml".length), read])
    .sort(([a], [b]) => byText(a, b)),
);

export interface Preset {
  name: string;
  /** The first line of the comment that opens its file. */
  summary: string;
}

export function summaryOf(text: string): string {
  return /^# (.*)/.exec(text)?.[1] ?? "";
}

export function listPresets(): Promise<Preset[]> {
  return Promise.all([...PRESETS].map(async ([name, read]) => ({ name, summary: summaryOf(await read()) })));
}
