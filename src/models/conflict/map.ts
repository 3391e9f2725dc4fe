// Lays the map out as the core's records.
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import * as core from "../../generated/layout.ts";
import { type Compilation, ONLY_AT_START } from "../../rules/compilation.ts";
import { bindList, bindRecord, idsOf } from "../../rules/records.ts";
import type { Layout } from "./layout.ts";
import type { Conflict } from "./schema.ts";

/** Stands for an id in the core's draws, so that adding a region or a force moves none of them. */
export function saltOf(id: string): number {
  return hashOf(id).getInt32(0, true);
}

export function hashOf(id: string): DataView {
  return new DataView(sha256(utf8ToBytes(id)).buffer);
}

/** An entity's slots serve its draws. Formulas reach the same numbers through its kind. */
export const FOR_DRAWS = { roleOf: () => ONLY_AT_START };

export function bindMap(compilation: Compilation<Conflict>, layout: Layout): void {
  const { document, memory } = compilation;
  const terrainIds = idsOf(document.terrain);
  const terrains = bindList(compilation, core.Ground, ["terrain"], terrainIds);
  const plain = memory.tables.record(core.Ground, { moveCost: 1, defense: 1, visibility: 1 });

  for (const [index, { id, path }] of layout.roster.region.entries()) {
    const { borders, control, terrain = "" } = document.regions[id];
    if (borders.length > core.BORDER_BLOCK) layout.root.assign(core.Conflict, { hasHubs: true });
    const terrainIndex = terrainIds.indexOf(terrain);
    bindRecord(compilation, core.RegionKeys, path, { at: layout.record("region", index), ...FOR_DRAWS }).assign(
      core.Region,
      {
        index,
        salt: saltOf(id),
        control: layout.indexOf("faction", control),
        holder: layout.recordOf("faction", control),
        terrain: terrainIndex < 0 ? plain : terrains.item(terrainIndex, core.Ground.size),
        borders: layout.links(borders),
        stream: document.combat.losses === "discrete" ? memory.stream(`battle:${id}`) : undefined,
      },
    );
  }
  for (const [index, { path, parent }] of layout.roster.site.entries()) {
    bindRecord(compilation, core.Site, path, { at: layout.record("site", index), ...FOR_DRAWS }).assign(core.Site, {
      region: layout.record("region", parent),
    });
  }
}
