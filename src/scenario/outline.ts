// Where a file's keys stand, kept so that a mistake can be placed without parsing the file again.
import type { Found } from "./syntaxes/parser.ts";

/** For each key, depth first: its depth, its name and its span. Flat, because a file may have a million. */
export type Outline = (string | number)[];

export function recordIn(outline: Outline): Found {
  return (path, { key, value, end }) => void outline.push(path.length, path[path.length - 1], key, value, end);
}

export function visitOutline(outline: Outline, found: Found): void {
  let path: (string | number)[] = [];
  for (let at = 0; at < outline.length; at += 5) {
    const [depth, name, key, value, end] = outline.slice(at, at + 5) as number[];
    path = [...path.slice(0, depth - 1), name];
    found(path, { key, value, end });
  }
}
