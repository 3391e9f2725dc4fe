import { isMap, isNode, isSeq, parseDocument } from "yaml";
import type { Path } from "../data.ts";
import { type Span, SyntaxFault } from "../syntax.ts";

const OPTIONS = { intAsBigInt: true, merge: true, prettyErrors: false, logLevel: "error" } as const;

export function parse(text: string): unknown {
  const document = parseDocument(text, OPTIONS);
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new SyntaxFault(error.message, error.pos[0]);
  try {
    return document.toJS() ?? {};
  } catch (aliasError) {
    throw new SyntaxFault((aliasError as Error).message, 0);
  }
}

export function visit(text: string, found: (path: Path, span: Span) => void): void {
  function visitChild(path: Path, key: unknown, value: unknown): void {
    if (!isNode(key) || !key.range) return;
    const [start, end] = (isNode(value) && value.range) || key.range;
    found(path, { key: key.range[0], value: start, end });
    walk(value, path);
  }

  function walk(node: unknown, path: Path): void {
    if (isMap(node)) for (const { key, value } of node.items) visitChild([...path, String(key)], key, value);
    if (isSeq(node)) for (const [index, item] of node.items.entries()) visitChild([...path, index], item, item);
  }

  walk(parseDocument(text, OPTIONS).contents, []);
}
