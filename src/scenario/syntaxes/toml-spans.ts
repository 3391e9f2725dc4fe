// Finds where each key stands in TOML that has already been parsed. A syntax tree would take 300 bytes a character.
import { parse } from "smol-toml";
import type { Path } from "../data.ts";
import { type Found, SyntaxFault } from "./parser.ts";

const STRING = /"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'/sy;
const BARE_KEY = /[\w-]+/y;
/** A number, a truth or a date, which may have a space in it. */
const BARE_VALUE = /[^,\]}#\n]*[^,\]}#\s]/y;

export function visit(text: string, found: Found): void {
  let at = 0;
  /** How many tables each `[[list]]` has so far. */
  const listLengths = new Map<string, number>();

  /** Skips blanks and comments, and returns the character after them. */
  function peek(): string | undefined {
    while (text[at] === "#" || text[at] <= " ")
      at = text[at] === "#" ? text.indexOf("\n", at) + 1 || text.length : at + 1;
    return text[at];
  }

  function take(mark: string): boolean {
    const isNext = peek() === mark;
    if (isNext) at++;
    return isNext;
  }

  function skipWord(bare: RegExp): void {
    const pattern = text[at] === '"' || text[at] === "'" ? STRING : bare;
    pattern.lastIndex = at;
    if (!pattern.test(text)) throw new SyntaxFault("expected a key or a value", at);
    at = pattern.lastIndex;
  }

  function readKey(): { name: string; start: number; end: number }[] {
    const parts = [];
    do {
      const isQuoted = peek() === '"' || peek() === "'";
      const start = at;
      skipWord(BARE_KEY);
      const word = text.slice(start, at);
      parts.push({ name: isQuoted ? (parse(`key = ${word}`).key as string) : word, start, end: at });
    } while (take("."));
    return parts;
  }

  function readValue(path: Path): void {
    if (take("{")) {
      for (; !take("}"); take(",")) readPair(path);
    } else if (take("[")) {
      for (let index = 0; !take("]"); take(",")) {
        const [item, start] = [[...path, index++], at];
        readValue(item);
        found(item, { key: start, value: start, end: at });
      }
    } else {
      skipWord(BARE_VALUE);
    }
  }

  function readPair(table: Path): void {
    const parts = readKey();
    const path = [...table, ...parts.map(({ name }) => name)];
    take("=");
    peek();
    const value = at;
    readValue(path);
    for (const [index, { start }] of parts.entries())
      found(path.slice(0, table.length + index + 1), { key: start, value, end: at });
  }

  function readHeader(): Path {
    const isList = take("[");
    const parts = readKey();
    const [value, { end }] = [parts[0].start, parts[parts.length - 1]];
    let path: Path = [];
    for (const part of parts) {
      path = [...path, part.name];
      found(path, { key: part.start, value, end });
      const list = JSON.stringify(path);
      if (isList && part.end === end) listLengths.set(list, (listLengths.get(list) ?? 0) + 1);
      const length = listLengths.get(list);
      if (length === undefined) continue;
      path = [...path, length - 1];
      found(path, { key: part.start, value, end });
    }
    while (take("]"));
    return path;
  }

  let table: Path = [];
  while (peek() !== undefined) {
    if (take("[")) table = readHeader();
    else readPair(table);
  }
}
