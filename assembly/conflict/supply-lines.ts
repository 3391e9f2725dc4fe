// How far supply reaches, from which regions let it through. True lines and expected ones share a cache.

import { greater } from "../maths";
import { following, List } from "../run/list";
import { checksumOf, needsFilling, seal } from "./cache";
import { hashOfSet } from "./keys";
import { costOf, Region } from "./map";
import { findPaths, pendingZone } from "./paths";
import { conflict } from "./state";
import { withoutFirst, Zone } from "./zones";

@unmanaged
export class Line {
  /** The share of supply that survives the way to the region, and the same or 0 if supply cannot enter it. */
  reach: f64;
  reachWithin: f64;
  /** The first source of the regions that are joined to it. */
  root: Region | null;
}

/** Call this for every zone. The results and `conflict.costKey` add up to the key for `findLines`. */
export function markPassages(zone: Zone, held: u64, supplied: u64, hostile: u64): u64 {
  const sources = held & zone.productive;
  const embattled = hostile & supplied;
  zone.sources = sources;
  zone.supplied = supplied;
  zone.embattled = embattled;
  return hashOfSet(sources, zone, 1) + hashOfSet(supplied, zone, 2) + hashOfSet(embattled, zone, 3);
}

/** One for each region, which holds until the next call. */
export function findLines(key: u64): List<Line> {
  const cache = conflict.linesCache;
  const entry = cache.entryFor(key);
  if (needsFilling(entry, key)) {
    const before = checksumOf(cache, entry);
    traceLines(entry.contents<List<Line>>());
    const isSound = seal(cache, entry, key, before);
    assert(isSound, "cached supply lines differ from fresh ones");
  }
  return entry.contents<List<Line>>();
}

function traceLines(lines: List<Line>): void {
  const regions = conflict.regions;
  const zones = conflict.zones;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    region.distance = Infinity;
    region.step = costOf(region, region.isIn(region.zone.embattled));
  }
  for (let zone = zones.start; zone !== zones.end; zone = following(zone)) {
    zone.passable = zone.supplied;
    zone.pending = zone.sources;
    for (let set = zone.sources; set; set = withoutFirst(set)) zone.firstOf(set).distance = 0;
  }
  findPaths();

  const falloff = conflict.supply!.falloff;
  lines.length = regions.length;
  let line = lines.start;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    // With no falloff, a region out of reach gives NaN, which `greater` passes over.
    line.reach = greater(1 - falloff * region.distance, 0);
    line.reachWithin = 0;
    line.root = null;
    line = following(line);
  }
  for (let zone = zones.start; zone !== zones.end; zone = following(zone)) {
    while (zone.sources & zone.passable) joinNetwork(lines, zone.firstOf(zone.sources & zone.passable));
  }
}

/** Takes the regions that it joins out of the `passable` sets. */
function joinNetwork(lines: List<Line>, source: Region): void {
  source.zone.pending = source.bit;
  for (let zone = pendingZone(); zone; zone = pendingZone()) {
    do {
      const region = zone.firstOf(zone.pending);
      zone.pending ^= region.bit;
      zone.passable ^= region.bit;
      const line = lines.at(region.index);
      line.reachWithin = line.reach;
      line.root = source;
      for (let part = region.neighbours; part; part = part!.next) part.zone.pending |= part.set & part.zone.passable;
    } while (zone.pending);
  }
}
