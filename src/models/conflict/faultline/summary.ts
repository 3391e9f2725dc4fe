// What was dropped and changed, for a person to read.
import * as z from "zod";
import { type Path, prefixes, type Table } from "../../../scenario/data.ts";
import { printable } from "../../../scenario/problem.ts";
import { schemasAt } from "../../../scenario/shape.ts";
import { keyText } from "../../../scenario/syntaxes/toml.ts";
import type { Change } from "./draft.ts";
import { faultlineSchema } from "./schema.ts";
import { childrenOf, type Drop } from "./source.ts";
import { filled, paragraph } from "./toml.ts";

/** A path in which null stands for any id or index. */
type Pattern = (string | number | null)[];

interface Losses {
  warnings: readonly string[];
  dropped: readonly Drop[];
  decisive: readonly Drop[];
  changes: readonly Change[];
}

/** What matters most comes first. */
export function summarise(data: Table, { warnings, dropped, decisive, changes }: Losses): string[] {
  const weighty = new Set(decisive);
  const cosmetic = dropped.filter((drop) => !weighty.has(drop));
  const changed = changes.map(({ path, message }) => `  ${printable(`${keyText(path)}: ${message}`)}`);
  const headed = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, ...lines] : []);
  const parts = [
    warnings.flatMap((warning) => paragraph(printable(warning))),
    headed("Dropped, and able to decide the war (* is every id or index):", listOf(decisive, data)),
    headed("Dropped, with little or no bearing on it (* is every id or index):", listOf(cosmetic, data)),
    dropped.length > 0 ? [] : ["Nothing was dropped."],
    headed("Changed to fit:", changed),
  ];
  return parts.flatMap((lines) => headed("", lines)).slice(1);
}

function listOf(dropped: readonly Drop[], data: Table): string[] {
  const gone = new Set(dropped.map(({ path }) => keyText(path)));
  const isGone = (path: Path): boolean => prefixes(path).some((prefix) => gone.has(keyText(prefix)));
  return grouped(dropped, ({ reason }) => reason).flatMap((group) => {
    const paths = abbreviated(
      group.map(({ path }) => path),
      data,
      isGone,
    );
    const pieces = paths.map((path, index) => (index < paths.length - 1 ? `${path},` : path));
    return [`  ${printable(group[0].reason)}:`, ...filled(pieces, "    ")];
  });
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
