import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Path, Table } from "../data.ts";
import { type Found, givenTwice, SyntaxFault } from "./parser.ts";

// Comments and trailing commas are common in hand-written JSON, and mean only one thing.
function tree(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (root && errors.length === 0) return root;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new SyntaxFault(cause.toLowerCase(), errors[0].offset);
}

export function parse(text: string, found?: Found): unknown {
  function dataOf({ type, value, offset, length, children = [] }: Node): unknown {
    if (type === "array") return children.map(dataOf);
    if (type === "number" && length > 15) {
      // A long seed keeps all its digits.
      const digits = text.slice(offset, offset + length);
      return /^-?\d{1,400}$/.test(digits) ? BigInt(digits) : value;
    }
    if (type !== "object") return value;
    const table: Table = Object.create(null);
    for (const [key, item] of children.map((pair) => pair.children as Node[])) {
      if (key.value in table) throw givenTwice(key.value, key.offset);
      table[key.value] = dataOf(item);
    }
    return table;
  }
  const root = tree(text);
  if (found) walk(root, [], found);
  return dataOf(root);
}

export function visit(text: string, found: Found): void {
  walk(tree(text), [], found);
}

function walk(node: Node, path: Path, found: Found): void {
  node.children?.forEach((child, index) => {
    const [key, value] = node.type === "object" ? (child.children as Node[]) : [child, child];
    const childPath = [...path, node.type === "object" ? key.value : index];
    found(childPath, { key: key.offset, value: value.offset, end: value.offset + value.length });
    walk(value, childPath, found);
  });
}
