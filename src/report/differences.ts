// How two merged scenarios differ.
import type { Rules } from "../rules/schema.ts";
import { dotted, leaves, type Table } from "../scenario/data.ts";

const LONGEST_VALUE = 24;

function valuesOf(document: Rules): Map<string, string> {
  return new Map(leaves(document as Table).map(([path, value]) => [dotted(path), JSON.stringify(value)]));
}

/** The keys that differ, as `key 1 → 2` where the values are short enough to show. */
export function changesBetween(earlier: Rules, later: Rules): string[] {
  const [was, now] = [earlier, later].map(valuesOf);
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((key) => {
    const [from, to] = [was.get(key) ?? "unset", now.get(key) ?? "unset"];
    // An empty table stands in for keys that the other side lists one by one.
    if (from === to || from === "{}" || to === "{}") return [];
    return Math.max(from.length, to.length) > LONGEST_VALUE ? key : `${key} ${from} → ${to}`;
  });
}
