import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  Parser,
  type YAMLMap,
} from "yaml";
import { isTable, type Path, type Table } from "../data.ts";
import { LIMITS, TOO_DEEP, TOO_MANY_VALUES } from "../limits.ts";
import { quoted } from "../problem.ts";
import { type Found, givenTwice, SyntaxFault } from "./parser.ts";

// The library's own search for a repeated key compares every pair of keys.
const OPTIONS = { intAsBigInt: true, uniqueKeys: false, resolveKnownTags: false, logLevel: "error" } as const;

/** YAML 1.2 dropped the underscores that 1.1 and TOML allow. */
const GROUPED_NUMBER = /^(?=.*_)[-+]?\d+(?:_\d+)*(\.\d+(?:_\d+)*)?$/;

/** The parser needs a kilobyte for each value, so it is stopped at a limit and not judged afterwards. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let [items, keys] = [0, 0];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    // Its stack also holds the document and the latest scalar.
    if (parser.stack.length > LIMITS.nesting + 3) throw new SyntaxFault(TOO_DEEP, parser.offset);
    if (lexeme === "," || lexeme === "-") items++;
    if (lexeme === ":") keys++;
    if (Math.max(items, keys) > LIMITS.values) throw new SyntaxFault(TOO_MANY_VALUES, 0);
  }
  yield* parser.end();
}

function rootOf(text: string): Node | null {
  const [document, second] = new Composer(OPTIONS).compose(tokensOf(text), true, text.length);
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new SyntaxFault(error.message, error.pos[0]);
  if (second) throw new SyntaxFault("a file holds one scenario, and this starts another", second.range[0]);
  return document.contents;
}

const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;

/** A key is text as written, even one that would be a value elsewhere, such as `True`, `null` or `007`. */
const nameOf = (key: unknown): string => (isScalar(key) ? (key.source ?? "") : "");

/** The library would allow an anchor only 100 uses. Here an alias shares its value, and the values are counted later. */
export function parse(text: string, found?: Found): unknown {
  const anchors = new Map<string, unknown>();
  let merged = 0;

  function dataOf(node: unknown): unknown {
    if (isAlias(node)) {
      if (anchors.has(node.source)) return anchors.get(node.source);
      throw new SyntaxFault(`no anchor ${quoted(node.source)} is complete before this alias`, startOf(node));
    }
    if (!isNode(node)) return null;
    const data = isMap(node) ? tableOf(node) : isSeq(node) ? node.items.map(dataOf) : scalarOf(node);
    if (node.anchor) anchors.set(node.anchor, data);
    return data;
  }

  function tableOf({ items }: YAMLMap): Table {
    const [own, inherited]: Table[] = [Object.create(null), Object.create(null)];
    for (const { key, value } of items) {
      // In { chance: 0,5 } the 5 would be a key with no value.
      if (!isScalar(key) || !value) throw new SyntaxFault("expected a key and its value", startOf(key));
      const name = nameOf(key);
      if (key.source === "<<" && key.type === "PLAIN") {
        for (const table of [dataOf(value)].flat().reverse()) {
          if (!isTable(table)) throw new SyntaxFault("<< takes a table, or a list of tables", startOf(value));
          merged += Object.keys(table).length + 1;
          if (merged > LIMITS.values) throw new SyntaxFault(TOO_MANY_VALUES, startOf(key));
          Object.assign(inherited, table);
        }
      } else if (name in own) throw givenTwice(name, startOf(key));
      else own[name] = dataOf(value);
    }
    return Object.assign(inherited, own);
  }

  const root = rootOf(text);
  if (found) walk(root, [], found);
  return dataOf(root) ?? {};
}

function scalarOf(node: Node): unknown {
  if (!isScalar(node)) return null;
  const isBareText = node.type === "PLAIN" && !node.tag && typeof node.value === "string";
  const [number, fraction] = (isBareText && GROUPED_NUMBER.exec(`${node.value}`)) || [];
  return number === undefined ? node.value : (fraction ? Number : BigInt)(number.replaceAll("_", ""));
}

export function visit(text: string, found: Found): void {
  walk(rootOf(text), [], found);
}

function walk(node: unknown, path: Path, found: Found): void {
  function visitChild(name: string | number, key: unknown, value: unknown): void {
    if (!isNode(key) || !key.range) return;
    const [start, end] = (isNode(value) && value.range) || key.range;
    const childPath = [...path, name];
    found(childPath, { key: key.range[0], value: start, end });
    walk(value, childPath, found);
  }

  if (isMap(node)) for (const { key, value } of node.items) visitChild(nameOf(key), key, value);
  if (isSeq(node)) for (const [index, item] of node.items.entries()) visitChild(index, item, item);
}
