// The records that `orders/` works on.

import { List } from "../run/list";
import { Sighting } from "./intelligence";
import { Region } from "./map";

/** Types are taken this many at a time. */
export const TYPE_BLOCK: i32 = 4;

/** The troops of one block of types in a host. */
@unmanaged
export class Contingents {
  /** The aimed and area fire of each. */
  first: v128;
  second: v128;
  third: v128;
  fourth: v128;
  /** For each, the host's strength, weighted by what each part's type adds to the multiplier of its fire. */
  earlyExposure: v128;
  lateExposure: v128;
}

/** One side of a battle that a commander has in mind. */
@unmanaged
export class Host {
  /** Its aimed and area fire in a tick. Protection counts as fire here, since either wins a battle as well as the other. */
  fire: v128;
  strength: f64;
  /** It is the defence of this region, if that is what was last gathered. */
  defends: Region | null;
}

/** The way from one region to a primary objective. */
@unmanaged
export class Approach {
  borders: f64;
  /** The cost that is left after the first border, which an enemy may be about to cross. */
  costBeyond: f64;
  /** The cost for the faction's own forces, which go round its red lines. */
  ownCost: f64;
  /** The neighbour that is nearer, if only one is. */
  onlyWayIn: Region | null;
}

/** A cache outside the state block. On a very large map, several posts share one. */
@unmanaged
export class Approaches {
  /** The post and the `costKey` that it was filled for. */
  post: Post | null;
  costKey: u64;
  regions: List<Approach>;
}

/** A primary objective, as its faction guards it in this tick. */
@unmanaged
export class Post {
  /** The ticks until the first known enemy could be there, and until help would come too late. */
  soonest: f64;
  deadline: f64;
  /** The odds of holding it, with all of its guards. */
  odds: f64;
  region: Region;
  approaches: Approaches;
  /** The first of the known enemies that is part of its threat. */
  firstThreat: Sighting | null;
  /** It has a threat, and no guards yet. */
  isPending: bool;
  /** Its guards keep ahead of any move that an enemy could make. Otherwise they answer the moves that it does make. */
  isStrict: bool;
}
