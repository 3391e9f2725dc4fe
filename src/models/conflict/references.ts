// Every id that one table gives for an entry of another must exist, and borders must run both ways.
import { MAX_FACTIONS } from "../../generated/layout.ts";
import { type Path, sortedEntries } from "../../scenario/data.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { type Finding, quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { Roster } from "./roster.ts";
import type { Conflict } from "./schema.ts";

function known(noun: string, table: object, path: Path, id: string | undefined, atKey = false): Finding[] {
  if (id === undefined || Object.hasOwn(table, id)) return [];
  return [{ path, atKey, message: unknown(noun, id, Object.keys(table)) }];
}

function allKnown(noun: string, table: object, path: Path, ids: readonly string[]): Finding[] {
  return ids.flatMap((id, index) =>
    ids.indexOf(id) < index
      ? [{ path: [...path, index], message: `${quoted(id)} is listed twice` }]
      : known(noun, table, [...path, index], id),
  );
}

function keysKnown(noun: string, table: object, path: Path, keyed: object): Finding[] {
  return Object.keys(keyed).flatMap((id) => known(noun, table, [...path, id], id, true));
}

export function badReferences(document: Conflict, roster: Roster): Finding[] {
  const { regions, force_types: types } = document;
  return [
    ...Object.keys(regions).flatMap((id) => ofRegion(document, id)),
    ...sortedEntries(document.sites).flatMap(([id, site]) =>
      known("region", regions, ["sites", id, "region"], site.region),
    ),
    ...sortedEntries(types).flatMap(([id, { against, terrain }]) => [
      ...keysKnown("force type", types, ["force_types", id, "against"], against),
      ...keysKnown("terrain", document.terrain, ["force_types", id, "terrain"], terrain),
    ]),
    ...Object.keys(document.technology).flatMap((id) => ofTechnology(document, id)),
    ...Object.keys(document.factions).flatMap((id) => ofFaction(document, id)),
    ...clashingTurncoats(roster),
  ];
}

function clashingTurncoats({ force }: Roster): Finding[] {
  const firstWithId = new Map(force.toReversed().map((member) => [member.id, member]));
  return force.flatMap((member) => {
    const first = firstWithId.get(member.id) ?? member;
    if (!member.origin || first === member) return [];
    return [
      {
        path: (first.origin ?? first).path,
        atKey: true,
        message: `${member.origin.id} takes this id if it defects: ${member.id}`,
      },
    ];
  });
}

function ofRegion({ regions, factions, terrain }: Conflict, id: string): Finding[] {
  const path = ["regions", id];
  const { borders, control } = regions[id];
  const unreturned = borders.flatMap((other, index): Finding[] => {
    const at = [...path, "borders", index];
    if (other === id) return [{ path: at, message: "a region cannot border itself" }];
    if (!Object.hasOwn(regions, other) || regions[other].borders.includes(id)) return [];
    const message = `this border runs one way: ${id} lists ${other}, but ${other} does not list ${id}`;
    return [{ path: at, related: [["regions", other, "borders"]], message }];
  });
  return [
    ...allKnown("region", regions, [...path, "borders"], borders),
    ...unreturned,
    ...known("faction", factions, [...path, "control"], control),
    ...known("terrain", terrain, [...path, "terrain"], regions[id].terrain),
  ];
}

function ofTechnology({ technology }: Conflict, id: string): Finding[] {
  return Object.entries(technology[id].counters).flatMap(([other, shares]) => {
    const path = ["technology", id, "counters", other];
    if (!Object.hasOwn(technology, other)) return known("technology", technology, path, other, true);
    return typeof shares === "object" ? keysKnown(`effect of ${other}`, technology[other].effects, path, shares) : [];
  });
}

function ofFaction(document: Conflict, id: string): Finding[] {
  const { factions, regions } = document;
  const { allies, technology, doctrine, forces, institutions } = factions[id];
  const path = ["factions", id];
  const another = (at: Path, other: string | undefined): Finding[] =>
    other === id ? [{ path: at, message: "this is the faction itself" }] : [];
  const lists = (["primary", "secondary", "red_lines"] as const).map((key) => ({
    at: [...path, "doctrine", key],
    ids: doctrine?.[key] ?? [],
  }));
  return [
    ...allKnown("faction", factions, [...path, "allies"], allies),
    ...allies.flatMap((other, index) => another([...path, "allies", index], other)),
    ...allKnown("technology", document.technology, [...path, "technology"], technology),
    ...lists.flatMap(({ at, ids }) => allKnown("region", regions, at, ids)),
    ...lists.flatMap(({ at, ids }, rank) =>
      lists.slice(0, rank).flatMap((earlier) =>
        ids
          .filter((region) => earlier.ids.includes(region))
          .map((region) => ({
            path: [...at, ids.indexOf(region)],
            related: [earlier.at],
            message: `${quoted(region)} is in both ${earlier.at.at(-1)} and ${at.at(-1)}`,
          })),
      ),
    ),
    ...Object.entries(forces).flatMap(([own, force]) => [
      ...known("region", regions, [...path, "forces", own, "region"], force.region),
      ...known("force type", document.force_types, [...path, "forces", own, "type"], force.type),
      ...known("institution", institutions, [...path, "forces", own, "institution"], force.institution),
    ]),
    ...Object.entries(institutions).flatMap(([own, { defects_to: to }]) => [
      ...known("faction", factions, [...path, "institutions", own, "defects_to"], to),
      ...another([...path, "institutions", own, "defects_to"], to),
    ]),
  ];
}

/** Some memory goes by the square of these, so they are refused before anything is laid out. */
export function exceededLimits(document: Conflict): Finding[] {
  const forces = Object.values(document.factions).flatMap((faction) => Object.keys(faction.forces));
  const counts: [table: string, noun: string, count: number, most: number][] = [
    ["factions", "factions", Object.keys(document.factions).length, MAX_FACTIONS],
    ["factions", "forces", forces.length, LIMITS.pieces],
    ["regions", "regions", Object.keys(document.regions).length, LIMITS.pieces],
    ["sites", "sites", Object.keys(document.sites).length, LIMITS.pieces],
    ["terrain", "terrains", Object.keys(document.terrain).length, LIMITS.types],
    ["force_types", "force types", Object.keys(document.force_types).length, LIMITS.types],
    ["technology", "technology cards", Object.keys(document.technology).length, LIMITS.types],
  ];
  return counts
    .filter(([, , count, most]) => count > most)
    .map(([table, noun, , most]) => ({
      path: [table],
      atKey: true,
      message: `a conflict may have at most ${grouped(most)} ${noun}`,
    }));
}
