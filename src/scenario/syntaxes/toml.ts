import { parse as parseToml, TomlError } from "smol-toml";
import type { Path } from "../data.ts";
import { LIMITS, TOO_DEEP } from "../limits.ts";
import { SyntaxFault } from "./parser.ts";

export { visit } from "./toml-spans.ts";

export function parse(text: string): unknown {
  try {
    return parseToml(text, { integersAsBigInt: "asNeeded", maxDepth: LIMITS.nesting });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const linesBefore = text.split("\n", error.line - 1);
    const offset = linesBefore.reduce((sum, line) => sum + line.length + 1, error.column - 1);
    const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw new SyntaxFault(cause.includes("excessively nested") ? TOO_DEEP : cause, offset);
  }
}

/** A dotted key, with quotes around the parts that need them. */
export function keyText(path: Path): string {
  return path.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : JSON.stringify(key))).join(".");
}
