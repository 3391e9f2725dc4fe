// The scenario's entities in the order in which the core numbers them.
import { idsOf } from "../../rules/records.ts";
import { sortedEntries } from "../../scenario/data.ts";
import type { DisplayText } from "../../scenario/fields.ts";
import type { Conflict, KindId } from "./schema.ts";

export interface Member {
  /** A force's or an institution's is `FACTION.ID`. */
  id: string;
  path: string[];
  name?: DisplayText;
  /** Its faction's index, or for a site its region's. */
  parent: number;
  /** For a force that exists only once an institution defects: the force that it then takes over from. */
  origin?: Member;
}

export type Roster = Record<KindId, Member[]>;

export function rosterOf(document: Conflict): Roster {
  const listed = (table: "factions" | "regions" | "sites"): Member[] =>
    idsOf(document[table]).map((id) => ({ id, path: [table, id], name: document[table][id].name, parent: 0 }));
  const [faction, region] = [listed("factions"), listed("regions")];
  const regionIndex = indexById(region);
  const within = (table: "forces" | "institutions"): Member[] =>
    faction.flatMap(({ id, path }, parent) =>
      sortedEntries<{ name?: DisplayText }>(document.factions[id][table]).map(([own, { name }]) => ({
        id: `${id}.${own}`,
        path: [...path, table, own],
        name,
        parent,
      })),
    );

  const forces = within("forces");
  return {
    faction,
    region,
    force: [...forces, ...forces.flatMap((force) => turncoatOf(document, force, faction))].sort(
      (a, b) => a.parent - b.parent,
    ),
    institution: within("institutions"),
    site: listed("sites").map((site) => ({ ...site, parent: regionIndex.get(document.sites[site.id].region) ?? 0 })),
  };
}

/** A force never changes faction. Its strength passes to an empty twin, `OLD_FACTION_ID`, in the other one. */
function turncoatOf(document: Conflict, origin: Member, factions: readonly Member[]): Member[] {
  const [, from, , own] = origin.path;
  const { forces, institutions } = document.factions[from];
  const { institution = "" } = forces[own];
  const to = Object.hasOwn(institutions, institution) ? institutions[institution].defects_to : undefined;
  const parent = factions.findIndex(({ id }) => id === to);
  if (to === undefined || parent < 0) return [];
  const id = `${from}_${own}`;
  return [{ id: `${to}.${id}`, path: ["factions", to, "forces", id], name: origin.name, parent, origin }];
}

export function indexById(members: readonly Member[]): Map<string, number> {
  return new Map(members.map(({ id }, index) => [id, index]));
}

export function forceTable(document: Conflict, force: Member): Conflict["factions"][string]["forces"][string] {
  const [, faction, , id] = (force.origin ?? force).path;
  return document.factions[faction].forces[id];
}
