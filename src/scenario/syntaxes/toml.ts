import { parse as parseToml, TomlError } from "smol-toml";
import type { AST } from "toml-eslint-parser";
import type { Path } from "../data.ts";
import { LIMITS, TOO_DEEP } from "../limits.ts";
import { type Span, SyntaxFault } from "../syntax.ts";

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

export async function visit(text: string, found: (path: Path, span: Span) => void): Promise<void> {
  const { parseTOML } = await import("toml-eslint-parser");

  function visitKey(key: AST.TOMLKey, prefix: Path, [value, end]: [number, number]): Path {
    const path = [...prefix];
    for (const part of key.keys) {
      path.push(part.type === "TOMLBare" ? part.name : part.value);
      found(path, { key: part.range[0], value, end });
    }
    return path;
  }

  function visitPair(pair: AST.TOMLKeyValue, prefix: Path): void {
    visitValue(pair.value, visitKey(pair.key, prefix, pair.value.range));
  }

  function visitValue(node: AST.TOMLContentNode, path: Path): void {
    if (node.type === "TOMLInlineTable") for (const pair of node.body) visitPair(pair, path);
    if (node.type !== "TOMLArray") return;
    node.elements.forEach((item, index) => {
      found([...path, index], { key: item.range[0], value: item.range[0], end: item.range[1] });
      visitValue(item, [...path, index]);
    });
  }

  for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
    if (node.type === "TOMLKeyValue") {
      visitPair(node, []);
    } else {
      visitKey(node.key, [], node.key.range);
      for (const pair of node.body) visitPair(pair, node.resolvedKey);
    }
  }
}
