// Lays factions and their institutions out as the core's records.
import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { bindRecord, idsOf } from "../../rules/records.ts";
import type { Layout } from "./layout.ts";
import { FOR_DRAWS } from "./map.ts";
import type { Member } from "./roster.ts";
import type { Conflict } from "./schema.ts";

/** The room for each kind of cache, unless one entry each is more. Together they should fit a processor's cache. */
const CACHE_BYTES = { routes: 1 << 18, lines: 1 << 18 };

function bindCaches({ document, memory }: Compilation<Conflict>, layout: Layout): void {
  const { faction, region } = layout.roster;
  /** A power of two of entries, each with an item for every region. */
  const cache = (itemBytes: number, room: number): Address => {
    const entryBytes = core.CacheEntry.size + core.LIST_HEADER + region.length * itemBytes;
    // A small map has few situations: about three bits for each region's holder and enemies.
    const count = 1 << Math.max(Math.min(3 * region.length, 31 - Math.clz32(room / entryBytes)), 0);
    const record = memory.tables.record(core.Cache, { mask: count - 1, entryBytes });
    return record.assign(core.Cache, { entries: memory.tables.allocate(count * entryBytes) });
  };
  const hasCommanders = faction.some(({ id }) => document.factions[id].doctrine);
  layout.root.assign(core.Conflict, {
    routesCache: hasCommanders ? cache(core.Waypoint.size, CACHE_BYTES.routes) : undefined,
    linesCache: document.supply && cache(core.Line.size, CACHE_BYTES.lines),
  });
}

/** All approaches together. Past this, posts share them, and work them out again as they need them. */
const APPROACHES_BYTES = 1 << 25;

/** Gives each faction a post for each primary objective. */
function bindPosts({ document, memory }: Compilation<Conflict>, layout: Layout): void {
  const { faction, region } = layout.roster;
  const room = Math.floor(APPROACHES_BYTES / (region.length * core.Approach.size));
  const caches: Address[] = [];
  let count = 0;
  const nextCache = (): Address => {
    const place = count++ % room;
    caches[place] ??= memory.tables.record(core.Approaches, {
      regions: memory.tables.emptyList(region.length, core.Approach.size),
    });
    return caches[place];
  };
  for (const [index, { id }] of faction.entries()) {
    const posts = [...new Set(document.factions[id].doctrine?.primary)]
      .sort()
      .map((primary) => ({ region: layout.recordOf("region", primary), approaches: nextCache() }));
    layout.record("faction", index).assign(core.Faction, { posts: memory.tables.list(core.Post, posts) });
  }
}

export function bindFactions(compilation: Compilation<Conflict>, layout: Layout): void {
  const { document, memory } = compilation;
  const { roster } = layout;
  const before = (members: readonly Member[], faction: number): number =>
    members.filter(({ parent }) => parent < faction).length;

  for (const [index, { id, path }] of roster.faction.entries()) {
    bindRecord(compilation, core.FactionKeys, path, { at: layout.record("faction", index), ...FOR_DRAWS }).assign(
      core.Faction,
      {
        index,
        bit: 1n << BigInt(index),
        next: index + 1 < roster.faction.length ? layout.record("faction", index + 1) : undefined,
        stability: 1,
        stream: memory.stream(`faction:${id}`),
        firstForce: before(roster.force, index),
        endForce: before(roster.force, index + 1),
        firstInstitution: before(roster.institution, index),
        endInstitution: before(roster.institution, index + 1),
        traits: memory.state.record(core.Traits),
        doctrine: document.factions[id].doctrine && bindRecord(compilation, core.Doctrine, [...path, "doctrine"]),
        outlooks: layout.outlooks.lists[index],
        sightings: layout.sightings.lists[index],
        allied: layout.allied.lists[index],
        has: layout.has.lists[index],
      },
    );
    fillRows(document, layout, index);
  }
  bindCaches(compilation, layout);
  bindPosts(compilation, layout);

  for (const [index, { id, path, parent }] of roster.institution.entries()) {
    const at = layout.record("institution", index);
    bindRecord(compilation, core.InstitutionKeys, path, { at, ...FOR_DRAWS }).assign(core.Institution, {
      index,
      faction: layout.record("faction", parent),
      stream: memory.stream(`institution:${id}`),
    });
  }
}

function fillRows(document: Conflict, layout: Layout, index: number): void {
  const { id } = layout.roster.faction[index];
  const { allies, technology, doctrine } = document.factions[id];
  for (const [place, { id: other }] of layout.roster.faction.entries()) {
    const isAllied = other === id || allies.includes(other) || document.factions[other].allies.includes(id);
    layout.allied.lists[index].item(place).write("f64", isAllied);
  }
  for (const [place, card] of idsOf(document.technology).entries()) {
    layout.has.lists[index].item(place).write("f64", technology.includes(card));
  }

  const objectives = new Map<string, number>([
    ...(doctrine?.primary ?? []).map((region) => [region, core.Objective.Primary] as const),
    ...(doctrine?.secondary ?? []).map((region) => [region, core.Objective.Secondary] as const),
    ...(doctrine?.red_lines ?? []).map((region) => [region, core.Objective.RedLine] as const),
  ]);
  for (const [place, { id: region }] of layout.roster.region.entries()) {
    layout.outlooks.lists[index].item(place, core.Outlook.size).assign(core.Outlook, {
      holder: layout.recordOf("faction", document.regions[region].control),
      objective: objectives.get(region),
    });
  }
}
