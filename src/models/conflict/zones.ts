// Divides the map into zones, in whose sets each region has one bit.
import { sumOf } from "../../common/numbers.ts";
import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import type { Layout } from "./layout.ts";
import { hashOf } from "./map.ts";
import type { Conflict } from "./schema.ts";

const zoneOf = (region: number): number => Math.floor(region / core.ZONE_REGIONS);
const bitOf = (region: number): bigint => 1n << BigInt(region % core.ZONE_REGIONS);
const setOf = (regions: readonly number[]): bigint => regions.reduce((set, region) => set | bitOf(region), 0n);

/** These regions, by their zone. Both are in ascending order. */
function byZone(regions: Iterable<number>): Map<number, number[]> {
  const zones = new Map<number, number[]>();
  for (const region of [...regions].sort((a, b) => a - b))
    zones.set(zoneOf(region), [...(zones.get(zoneOf(region)) ?? []), region]);
  return zones;
}

export function bindZones({ document, memory }: Compilation<Conflict>, layout: Layout): void {
  const { region: regions, faction: factions } = layout.roster;
  const indicesOf = (ids: readonly string[] = []): number[] =>
    ids.map((id) => layout.indexOf("region", id)).filter((index) => index >= 0);
  const members = [...byZone(regions.keys()).values()];
  const zones = memory.state.list(
    core.Zone,
    members.map((own, index) => ({
      index,
      first: layout.record("region", own[0]),
      all: setOf(own),
      hash: hashOf(`zone ${index}`).getBigUint64(0, true),
    })),
  );
  layout.root.assign(core.Conflict, { zones });

  // A loop of varying length is mispredicted, so most regions get as many roads as each other.
  const meanBorders = sumOf(regions, ({ id }) => document.regions[id].borders.length) / regions.length;
  const roadsTo = (own: readonly number[], least: number): Address =>
    memory.tables.list(
      core.Road,
      Array.from({ length: 2 * Math.ceil(Math.max(own.length, least) / 2) }, (_, place) =>
        place < own.length
          ? { bit: bitOf(own[place]), to: layout.record("region", own[place]) }
          : { to: layout.nowhere },
      ),
    );
  for (const [index, { id }] of regions.entries()) {
    const parts = [...byZone(indicesOf(document.regions[id].borders))];
    const neighbours = parts.reduceRight<Address | undefined>(
      (next, [zone, own]) =>
        memory.tables.record(core.Neighbours, {
          set: setOf(own),
          zone: zones.item(zone, core.Zone.size),
          roads: roadsTo(own, parts.length > 1 ? 0 : meanBorders),
          next,
        }),
      undefined,
    );
    const zone = zones.item(zoneOf(index), core.Zone.size);
    layout.record("region", index).assign(core.Region, { zone, bit: bitOf(index), neighbours });
  }

  for (const [index, { id }] of factions.entries()) {
    const redLines = byZone(indicesOf(document.factions[id].doctrine?.red_lines));
    const territories = members.map((_, zone) => ({ redLines: setOf(redLines.get(zone) ?? []) }));
    layout
      .record("faction", index)
      .assign(core.Faction, { territories: memory.state.list(core.Territory, territories) });
  }
}
