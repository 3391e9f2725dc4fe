// Parsing and checking the republic's cards would be a third of its loading, so the build has done both.
import { readFileSync } from "node:fs";
import { isCardFile } from "../presets.ts";
import { type Layer, normalised } from "../scenario/layer.ts";

/** The source and its bundles all lie two folders below the package's root. */
const read = (path: string): string => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

export function preparedLayer(name: string): Layer | undefined {
  if (!isCardFile(name)) return undefined;
  const data = JSON.parse(read(`dist/prepared/${name}.json`));
  return { name, text: normalised(read(`scenarios/${name}.toml`)), data, hasCheckedCards: true };
}
