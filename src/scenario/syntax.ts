import type { Syntax } from "./syntaxes/parser.ts";
import * as toml from "./syntaxes/toml.ts";

export type SyntaxName = "toml" | "json" | "yaml";

const SYNTAXES: Record<SyntaxName, () => Promise<Syntax>> = {
  toml: async () => toml,
  json: () => import("./syntaxes/json.ts"),
  yaml: () => import("./syntaxes/yaml.ts"),
};

const EXTENSION = /\.(toml|json|ya?ml)$/i;

export function isFileName(name: string): boolean {
  return EXTENSION.test(name);
}

/** By extension. Presets and unnamed text are TOML. */
export function syntaxNameOf(name: string): SyntaxName {
  return (EXTENSION.exec(name)?.[1].toLowerCase().replace("yml", "yaml") ?? "toml") as SyntaxName;
}

export function syntaxOf(name: string): Promise<Syntax> {
  return SYNTAXES[syntaxNameOf(name)]();
}

/** Returns a function that places any offset in this text. */
export function placesIn(text: string): (offset: number) => { line: number; column: number } {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: Math.min(offset, text.length) - starts[low] + 1 };
  };
}
