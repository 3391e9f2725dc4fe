import type { Path } from "./data.ts";
import { quoted } from "./problem.ts";
import * as toml from "./syntaxes/toml.ts";

/** Where a key and its value stand in a file, as offsets. An item of a list has no key of its own. */
export interface Span {
  key: number;
  value: number;
  end: number;
}

/** Text that cannot be parsed. */
export class SyntaxFault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function givenTwice(key: string, offset: number): SyntaxFault {
  return new SyntaxFault(`the key ${quoted(key)} is given twice`, offset);
}

export type Found = (path: Path, span: Span) => void;

export interface Syntax {
  /** Where `visit` would have to parse the text again, this reports to `found` what that would, depth first. */
  parse(text: string, found?: Found): unknown;
  /** Reports every key and list item of a text that parses. */
  visit(text: string, found: Found): void;
}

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
