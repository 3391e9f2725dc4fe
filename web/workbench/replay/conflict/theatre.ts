// What stays the same through a run: the factions, the ground and the forces, under their display names.

import type { Conflict } from "../../../../src/page/conflict.ts";
import { DisplayNames, forceTable, rosterOf } from "../../../../src/page/conflict.ts";
import { capitalised, groupBy } from "../../../../src/page/helpers.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { type DisplayText, dotted, inLanguage } from "../../../../src/page/scenario.ts";
import type { Point } from "../geometry/plane.ts";
import { type Livery, liveriesOf } from "./livery.ts";

export interface Named {
  id: string;
  name: string;
  /** What its columns in a frame begin with. */
  path: string;
}

export interface Faction extends Named, Livery {}

export interface Force extends Named {
  faction: Faction;
  type?: string;
}

export interface Region extends Named {
  index: number;
  /** Indices. */
  borders: number[];
  position?: Point;
  bearing: Point;
  terrain?: string;
  /** These two are as written, with the terrain's counted in. */
  moveCost: number;
  defense: number;
  isSource: boolean;
  sites: Named[];
}

export interface Theatre {
  rules: Conflict;
  factions: Map<string, Faction>;
  regions: Map<string, Region>;
  forces: Map<string, Force>;
  /** The names of the terrains that the map uses. */
  terrains: Map<string, string>;
}

const byId = <T extends Named>(all: T[]): Map<string, T> => new Map(all.map((one) => [one.id, one]));

export function theatreOf({ document, language }: Loaded): Theatre {
  const rules = document as Conflict;
  const roster = rosterOf(rules);
  const words = new DisplayNames(roster, language);
  const named = (kind: keyof typeof roster): Named[] =>
    roster[kind].map(({ id, path }, index) => ({
      id,
      name: capitalised(words.name(kind, index) || id),
      path: dotted(path),
    }));
  const nameIn = (table: Record<string, { name?: DisplayText }>, id: string): string =>
    capitalised(inLanguage(table[id].name, language) || id.replaceAll("_", " "));

  const liveries = liveriesOf(roster.faction.map(({ id }) => id));
  const factions = named("faction").map((faction, index) => ({ ...faction, ...liveries[index] }));
  const forces = named("force").map((force, index) => {
    const { type } = forceTable(rules, roster.force[index]);
    return { ...force, faction: factions[roster.force[index].parent], type: type && nameIn(rules.force_types, type) };
  });
  const regions = regionsOf(rules, named("region"), named("site"));
  const terrains = new Set(regions.flatMap(({ terrain }) => terrain ?? []));
  return {
    rules,
    factions: byId(factions),
    regions: byId(regions),
    forces: byId(forces),
    terrains: new Map([...terrains].sort().map((id) => [id, nameIn(rules.terrain, id)])),
  };
}

/** A region called `north_gate` belongs at the top. */
function bearingOf(id: string): Point {
  const says = (word: string): number => Number(id.toLowerCase().includes(word));
  return [says("east") - says("west"), says("south") - says("north")];
}

function regionsOf(rules: Conflict, regions: Named[], sites: Named[]): Region[] {
  const indices = new Map(regions.map(({ id }, index) => [id, index]));
  const sitesIn = groupBy(sites, ({ id }) => rules.sites[id].region);
  return regions.map((region, index) => {
    const { borders, position, terrain, move_cost, defense, supply } = rules.regions[region.id];
    const ground = terrain === undefined ? undefined : rules.terrain[terrain];
    const own = sitesIn.get(region.id) ?? [];
    return {
      ...region,
      index,
      borders: borders.map((id) => indices.get(id) as number).sort((a, b) => a - b),
      position,
      bearing: bearingOf(region.id),
      terrain,
      moveCost: move_cost * (ground?.move_cost ?? 1),
      defense: defense * (ground?.defense ?? 1),
      isSource: supply > 0 || own.some(({ id }) => rules.sites[id].supply > 0),
      sites: own,
    };
  });
}
