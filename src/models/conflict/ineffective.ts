// Warns of numbers that can have no effect, because what they belong to is switched off.
import { type Path, valueAt } from "../../scenario/data.ts";
import type { Finding } from "../../scenario/problem.ts";
import type { Roster } from "./roster.ts";
import type { Conflict } from "./schema.ts";

/** One warning for each missing table is enough: at the first key that is not at its default. */
export function ineffectiveKeys(document: Conflict, roster: Roster): Finding[] {
  const under = (members: readonly { path: Path }[], key: string, unset: number | boolean): Path[] =>
    members
      .map(({ path }) => [...path, ...key.split(".")])
      .filter((path) => (valueAt(document, path) ?? unset) !== unset);
  const terrains = Object.keys(document.terrain).map((id) => ({ path: ["terrain", id] }));
  const watchers = [...roster.faction, ...roster.force];
  const needs: [table: keyof Conflict, keys: Path[]][] = [
    [
      "intelligence",
      [
        ...under([...terrains, ...roster.region], "visibility", 1),
        ...under(watchers, "recon", 1),
        ...under(watchers, "concealment", 1),
        ...under(roster.faction, "signals", 0),
        ...under(roster.force, "hides", false),
      ],
    ],
    ["supply", under([...roster.region, ...roster.site], "supply", 0)],
    ["politics", under(roster.faction, "doctrine.max_tension", 1)],
  ];
  return needs.flatMap(([table, [path]]) =>
    path && !document[table] ? [{ path, atKey: true, message: `this counts only with the table [${table}]` }] : [],
  );
}
