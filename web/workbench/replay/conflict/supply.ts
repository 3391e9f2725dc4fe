// The ways by which supply gets from a faction's sources to its forces.
import { frameAt } from "../data/recording.ts";
import type { Situation, War } from "./situation.ts";
import type { Faction, Region } from "./theatre.ts";

export interface SupplyLine {
  faction: Faction;
  /** Each leads one region nearer to a source. */
  legs: [from: Region, to: Region][];
}

export function supplyLinesAt(war: War, tick: number, { friends, pieces }: Situation): SupplyLine[] {
  if (!war.rules.supply) return [];
  return [...friends].map((faction) => {
    const feeders = feedersOf(war, tick, faction);
    const fed = new Set(pieces.filter(({ force }) => force.faction === faction).map(({ region }) => region));
    const legs: SupplyLine["legs"] = [];
    for (const region of fed) {
      const feeder = feeders.get(region);
      if (!feeder) continue;
      legs.push([region, feeder]);
      fed.add(feeder);
    }
    return { faction, legs };
  });
}

/** For each region in reach, the neighbour that supplies it. The best supplied regions pass it on first. */
function feedersOf(war: War, tick: number, { id, path }: Faction): Map<Region, Region | undefined> {
  const frame = frameAt(war.recording, tick);
  const regions = [...war.regions.values()];
  const reach = regions.map((region) => frame[`${path}.reach.${region.id}`] as number);
  const queue = regions.filter((region) => region.isSource && frame[`${region.path}.control`] === id);
  const feeders = new Map<Region, Region | undefined>(queue.map((source) => [source, undefined]));
  for (let region = queue.shift(); region; region = queue.shift()) {
    for (const index of region.borders) {
      if (reach[index] === 0 || feeders.has(regions[index])) continue;
      feeders.set(regions[index], region);
      queue.splice(queue.findLastIndex((other) => reach[other.index] >= reach[index]) + 1, 0, regions[index]);
    }
  }
  return feeders;
}
