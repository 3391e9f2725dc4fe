import type { Survey } from "../../../src/analysis/survey.ts";
import { dotted, leaves, type Table } from "../../../src/scenario/data.ts";

const LONGEST_VALUE = 24;

function valuesOf({ loaded, result }: Survey): Map<string, string> {
  const document = { ...loaded.document, run: { ...loaded.document.run, runs: result.runs, seed: result.seed } };
  return new Map(leaves(document as Table).map(([path, value]) => [dotted(path), JSON.stringify(value)]));
}

/** The keys that differ between two batches, as `key 1 → 2` where the values are short enough to show. */
export function changedKeys(survey: Survey, pinned: Survey): string[] {
  const [now, was] = [survey, pinned].map(valuesOf);
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((key) => {
    const [from, to] = [was.get(key) ?? "unset", now.get(key) ?? "unset"];
    // An empty table stands in for keys that the other side lists one by one.
    if (from === to || from === "{}" || to === "{}") return [];
    return Math.max(from.length, to.length) > LONGEST_VALUE ? key : `${key} ${from} → ${to}`;
  });
}
