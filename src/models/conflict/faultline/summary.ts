// What was dropped and changed, for a person to read.
import * as z from "zod";
import { type Path, prefixes, type Table } from "../../../scenario/data.ts";
import { printable } from "../../../scenario/problem.ts";
import { schemasAt } from "../../../scenario/shape.ts";
import { keyText } from "../../../scenario/syntaxes/toml.ts";
import type { Change } from "./draft.ts";
import { faultlineSchema } from "./schema.ts";
import { childrenOf, type Drop } from "./source.ts";
import { filled } from "./toml.ts";

/** A path in which null stands for any id or index. */
type Pattern = (string | number | null)[];

export function summarise(data: Table, dropped: readonly Drop[], changes: readonly Change[]): string[] {
  const gone = new Set(dropped.map(({ path }) => keyText(path)));
  const isGone = (path: Path): boolean => prefixes(path).some((prefix) => gone.has(keyText(prefix)));
  const drops = grouped(dropped, ({ reason }) => reason).flatMap((group) => {
    const paths = abbreviated(
      group.map(({ path }) => path),
      data,
      isGone,
    );
    const pieces = paths.map((path, index) => (index < paths.length - 1 ? `${path},` : path));
    return [`  ${printable(group[0].reason)}:`, ...filled(pieces, "    ")];
  });
  return [
    ...(drops.length > 0
      ? ["Dropped from the Faultline file (* is every id or index):", ...drops]
      : ["Nothing was dropped."]),
    ...(changes.length > 0 ? ["", "Changed to fit:"] : []),
    ...changes.map(({ path, message }) => `  ${printable(`${keyText(path)}: ${message}`)}`),
  ];
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** A pattern stands for its paths only if nothing that it matches was kept. */
function abbreviated(paths: readonly Path[], data: Table, isGone: (path: Path) => boolean): string[] {
  return grouped(paths, (path) => patternText(patternOf(path))).flatMap((alike) => {
    const pattern = patternOf(alike[0]);
    const isWhole = alike.length > 1 && pattern.at(-1) !== null && matches(data, pattern, []).every(isGone);
    return isWhole ? [patternText(pattern)] : alike.map(keyText);
  });
}

function patternOf(path: Path): Pattern {
  const isId = (depth: number): boolean => schemasAt(faultlineSchema, path.slice(0, depth))[0] instanceof z.ZodRecord;
  return path.map((key, depth) => (typeof key === "number" || isId(depth) ? null : key));
}

function patternText(pattern: Pattern): string {
  return pattern.map((key) => (key === null ? "*" : keyText([key]))).join(".");
}

function matches(value: unknown, pattern: Pattern, path: Path): Path[] {
  if (path.length === pattern.length) return [path];
  return childrenOf(value)
    .filter(([key]) => key === (pattern[path.length] ?? key))
    .flatMap(([key, child]) => matches(child, pattern, [...path, key]));
}
