import type { Conversion } from "./conversion.ts";
import { tidy } from "./draft.ts";

export function convertMap(from: Conversion): void {
  convertRegions(from);
  convertTerrain(from);
  for (const [id, site] of from.entries(from.input.map.infrastructure, from.ids.sites)) {
    from.draft.put(["sites", id], {
      name: site.name,
      region: from.region(site, "region"),
      status: site.initial_status,
      importance: site.criticality,
      repair: site.repairable > 0 ? tidy(1 / site.repairable) : 0,
    });
  }
}

function convertRegions(from: Conversion): void {
  const regions = from.entries(from.input.map.regions, from.ids.regions);
  const borders = new Map(regions.map(([id, region]) => [id, from.regions(region.borders)]));
  repairBorders(from, borders);
  for (const [id, region] of regions) {
    const { centroid } = region;
    from.draft.put(["regions", id], {
      name: region.name,
      borders: borders.get(id),
      control: region.initial_control === undefined ? undefined : from.faction(region, "initial_control"),
      value: region.strategic_value,
      position: centroid && [centroid.lon, -centroid.lat],
    });
  }
}

function repairBorders({ draft }: Conversion, borders: Map<string, string[]>): void {
  for (const [id, neighbours] of borders) {
    if (neighbours.includes(id)) {
      neighbours.splice(neighbours.indexOf(id), 1);
      draft.note(["regions", id, "borders"], "no longer lists the region itself");
    }
    for (const other of neighbours) {
      const back = borders.get(other);
      if (!back || back.includes(id)) continue;
      back.push(id);
      draft.note(["regions", other, "borders"], `gained ${id}, because that border ran one way`);
    }
  }
}

/** Faultline gives the numbers region by region, so a terrain is only a name. */
function convertTerrain(from: Conversion): void {
  const described = new Set<string>();
  for (const ground of from.input.map.terrain) {
    const id = from.region(ground, "region");
    if (described.has(id)) {
      from.skip(ground, "only the first terrain of a region counts");
      continue;
    }
    described.add(id);
    from.draft.put(["regions", id], {
      terrain: ground.terrain_type === undefined ? undefined : from.typeId("terrain", ground.terrain_type),
      move_cost: tidy(1 / Math.max(ground.movement_modifier, 0)),
      defense: ground.defense_modifier,
      visibility: from.hasFog ? ground.visibility : undefined,
    });
  }
}
