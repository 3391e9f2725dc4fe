import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Path } from "../data.ts";
import { quoted } from "../problem.ts";
import { type Span, SyntaxFault } from "../syntax.ts";

// Comments and trailing commas are common in hand-written JSON, and mean only one thing.
function tree(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (root && errors.length === 0) return root;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new SyntaxFault(cause.toLowerCase(), errors[0].offset);
}

export function parse(text: string): unknown {
  const root = tree(text);
  const seen = new Set<string>();
  walk(root, [], (path, span) => {
    const id = JSON.stringify(path);
    if (seen.has(id)) throw new SyntaxFault(`the key ${quoted(String(path.at(-1)))} is given twice`, span.key);
    seen.add(id);
  });
  return getNodeValue(root);
}

export function visit(text: string, found: (path: Path, span: Span) => void): void {
  walk(tree(text), [], found);
}

function walk(node: Node, path: Path, found: (path: Path, span: Span) => void): void {
  node.children?.forEach((child, index) => {
    const [key, value] = node.type === "object" ? (child.children as Node[]) : [child, child];
    const childPath = [...path, node.type === "object" ? key.value : index];
    found(childPath, { key: key.offset, value: value.offset, end: value.offset + value.length });
    walk(value, childPath, found);
  });
}
