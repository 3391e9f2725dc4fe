// Rules between keys, which no schema of single values can state.
import { dotted, type Path, sortedEntries, valueAt } from "../scenario/data.ts";
import { settingLayer } from "../scenario/layer.ts";
import { canonicalPath, merge } from "../scenario/merge.ts";
import type { Finding } from "../scenario/problem.ts";
import { type Range, rangeAt } from "../scenario/shape.ts";
import type { Compilation } from "./compilation.ts";
import type { Model } from "./model.ts";
import type { Rules } from "./schema.ts";
import { variedSlots } from "./uncertain.ts";

/** The numbers at these paths, where given, must not fall from one to the next. */
export function mustRise(document: unknown, ...paths: Path[]): Finding[] {
  const given: { path: Path; value: number }[] = [];
  let rises = true;
  for (let index = 0; index < paths.length; index++) {
    const value = valueAt(document, paths[index]);
    if (typeof value !== "number") continue;
    rises &&= given.length === 0 || given[given.length - 1].value <= value;
    given.push({ path: paths[index], value });
  }
  if (rises) return [];
  // The two ends first: if they cross, nothing between them could be right.
  const pairs = [[given[0], given.at(-1)], ...given.slice(1).map((high, index) => [given[index], high])];
  const [low, high] = pairs.find(([a, b]) => a && b && a.value > b.value) ?? [];
  if (!low || !high) return [];
  const message = `${dotted(low.path)} (${low.value}) must not be above ${dotted(high.path)} (${high.value})`;
  return [{ path: low.path, related: [high.path], message }];
}

function varContradictions(document: unknown, varPath: Path, start: Path = [...varPath, "start"]): Finding[] {
  return mustRise(document, [...varPath, "min"], start, [...varPath, "max"]);
}

/** The bounds of a kind's vars, against its own start values and those of the entities at these paths. */
export function kindContradictions(document: unknown, kind: string, entities: readonly Path[]): Finding[] {
  const namesAt = (path: Path): string[] => Object.keys(valueAt(document, [...path, "vars"]) ?? {});
  return [
    ...namesAt(["kinds", kind]).flatMap((name) => varContradictions(document, ["kinds", kind, "vars", name])),
    ...entities.flatMap((path) =>
      namesAt(path).flatMap((name) =>
        varContradictions(document, ["kinds", kind, "vars", name], [...path, "vars", name]),
      ),
    ),
  ];
}

export function ruleContradictions(document: Rules): Finding[] {
  const ranges = [
    ...Object.keys(document.tune).map((path) => ["tune", path]),
    ...sortedEntries(document.decisions).flatMap(([id, { sets = {} }]) =>
      Object.keys(sets).map((path) => ["decisions", id, "sets", path]),
    ),
  ];
  return [
    ...Object.keys(document.vars).flatMap((name) => varContradictions(document, ["vars", name])),
    ...Object.keys(document.gates).flatMap((id) => mustRise(document, ["gates", id, "min"], ["gates", id, "max"])),
    ...ranges.flatMap((path) => mustRise(document, [...path, 0], [...path, 1])),
  ];
}

/** The `[tune]` paths that name a number, each with the values that it may take. */
export function tunedRanges(compilation: Compilation): Map<string, Range> {
  const paths = [...variedSlots(compilation, "tune").map(([known]) => known), ...compilation.leftOut];
  const rangeOf = (path: string): Range =>
    compilation.slots.get(canonicalPath(path))?.range ?? (rangeAt(compilation.schema, path.split(".")) as Range);
  return new Map(paths.map((path) => [path, rangeOf(path)]));
}

/**
 * Those of the scenario as it stands, and at both ends of each `[tune]` range, which must make a legal scenario too.
 * An inherited range never stands in the way of an edit.
 */
export function allContradictions<Document extends Rules>(
  document: Document,
  model: Model<Document>,
  tuned: ReadonlyMap<string, Range>,
): Finding[] {
  const contradictions = (candidate: Document): Finding[] => [
    ...ruleContradictions(candidate),
    ...model.contradictions(candidate),
  ];
  const findings = contradictions(document);
  const already = new Set(findings.map((finding) => finding.message));
  for (const [path, range] of tuned) {
    for (const [end, value] of document.tune[path].entries()) {
      const refuse = (cause: string, related: Path[] = []): void =>
        void findings.push({
          path: ["tune", path, end],
          related,
          yields: true,
          message: `at this end of the range, ${cause}`,
        });
      if (value < range.low || value > range.high) {
        refuse(
          `${path} would be ${value < range.low ? `below its least value, ${range.low}` : `above its greatest value, ${range.high}`}`,
        );
        continue;
      }
      const moved = merge([{ name: "", data: document }, settingLayer(canonicalPath(path), value, "")]) as Document;
      for (const found of contradictions(moved).filter(({ message, warning }) => !warning && !already.has(message))) {
        refuse(
          found.message,
          [found.path, ...(found.related ?? [])].filter((key) => dotted(key) !== canonicalPath(path)),
        );
      }
    }
  }
  return findings;
}
