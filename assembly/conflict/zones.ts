// Sets of regions are bits, so that a commander visits only the neighbours that have what it looks for.

import { List } from "../run/list";
import { Region } from "./map";

export const ZONE_REGIONS: i32 = 64;

/** Consecutive regions, which have one bit each in every set here. Most maps are a single zone. */
@unmanaged
export class Zone {
  // Scratch: the picture of the faction that is deciding.
  /** Where its friends stand in the open, and where they hide. */
  friends: u64;
  hiders: u64;
  enemies: u64;
  /** Enemies that are too strong to attack, or as good as beaten. */
  bypassed: u64;
  /** Where some have fire at range. */
  guns: u64;
  enemyGuns: u64;

  // Scratch: its plan.
  friendLand: u64;
  enemyLand: u64;
  /** No avoid condition forbids entering them. */
  open: u64;
  /** The open regions that it has yet to win. Those with any worth are its goals. */
  wanted: u64;

  // Scratch: where one faction's supply starts, may pass, and must pass through a battle.
  sources: u64;
  supplied: u64;
  embattled: u64;

  // Scratch: the regions that a search may go on from, and has yet to.
  passable: u64;
  pending: u64;

  // Derived: the regions that give supply, and those with civilians.
  productive: u64;
  inhabited: u64;

  all: u64;
  /** Stands for it in the key of a cache. */
  hash: u64;
  first: Region;
  index: i32;

  /** The first region of a set. A walk goes on with `withoutFirst`. */
  @inline
  firstOf(set: u64): Region {
    return advanced(this.first, i32(ctz(set)));
  }
}

export function withoutFirst(set: u64): u64 {
  return set & (set - 1);
}

function advanced(region: Region, count: i32): Region {
  return changetype<Region>(changetype<usize>(region) + usize(count) * ((offsetof<Region>() + 7) & ~7));
}

/** Those of a region's neighbours that lie in one zone. */
@unmanaged
export class Neighbours {
  set: u64;
  zone: Zone;
  /** Those in a later zone. */
  next: Neighbours | null;
  /** The same regions, for a search. They come in pairs, and some may lead nowhere. */
  roads: List<Road>;
}

@unmanaged
export class Road {
  bit: u64;
  to: Region;
}

/** What one zone is to one faction. */
@unmanaged
export class Territory {
  /** Where it believes that it, its friends and its enemies hold. */
  own: u64;
  friendLand: u64;
  enemyLand: u64;
  redLines: u64;
  /** Where it truly holds, and has forces in the open. Only a war with supply keeps these. */
  held: u64;
  occupied: u64;
}
