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

export interface Syntax {
  parse(text: string): unknown;
  /** Reports every key and list item. Only an error needs this, so it may load a slower parser. */
  visit(text: string, found: (path: Path, span: Span) => void): Promise<void> | void;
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

export function lineAndColumn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}
