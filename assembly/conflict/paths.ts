// Shortest paths from many starts at once, so that a tick's cost grows with the map and not with its square.

import { following } from "../run/list";
import { Region } from "./map";
import { conflict } from "./state";
import { Road, withoutFirst, Zone } from "./zones";

/** Before a search, every region needs its `distance` and `step`, and every zone its `passable` and `pending` sets. */
export function findPaths(): void {
  for (let zone = pendingZone(); zone; zone = pendingZone()) {
    for (let set = zone.pending; set; set = withoutFirst(set)) goOnFrom(zone.firstOf(set));
  }
}

/** The same from one region. Each needs only its `step`, which is infinite if it lets nothing through. */
export function findPathsFrom(start: Region): void {
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone))
    zone.passable = zone.all;
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region))
    region.distance = Infinity;
  start.distance = 0;
  start.zone.pending = start.bit;
  findPaths();
}

let turn = 0;

/** The zones take turns, so a search goes in rounds and ends within as many as the map has regions (Bellman-Ford). */
export function pendingZone(): Zone | null {
  const zones = conflict.zones;
  if (zones.length === 1) return zones.start.pending ? zones.start : null;
  for (let left = zones.length; left > 0; left--) {
    turn = turn + 1 < zones.length ? turn + 1 : 0;
    if (zones.at(turn).pending) return zones.at(turn);
  }
  return null;
}

/** Lowers each neighbour's `distance` to this one's plus its `step`. The order of these calls never shows. */
function goOnFrom(region: Region): void {
  region.zone.pending &= ~region.bit;
  const through = f64x2.splat(region.distance + region.step);
  for (let part = region.neighbours; part; part = part!.next) {
    const end = part.roads.end;
    let road = part.roads.start;
    let nearer = i64x2.splat(0);
    do {
      nearer = v128.or(nearer, v128.or(relax(road, through), relax(following(road), through)));
      road = following(following(road));
    } while (road !== end);
    part.zone.pending |= i64x2.extract_lane(nearer, 0) & part.zone.passable;
  }
}

/** Gives the region's bit, in lane 0, if it has come nearer. That is as good as random, so there is no branch on it. */
function relax(road: Road, through: v128): v128 {
  const region = changetype<usize>(road.to);
  const before = v128.load64_splat(region, offsetof<Region>("distance"));
  store<f64>(region, f64x2.extract_lane(f64x2.pmin(before, through), 0), offsetof<Region>("distance"));
  return v128.and(f64x2.lt(through, before), v128.load(changetype<usize>(road)));
}
