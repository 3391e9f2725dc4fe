// The records that `orders/` works on.
import { List } from "../run/list";
import { ForceType } from "./force-types";
import { Region } from "./map";

/** Strength, and its fire in a tick. Protection counts as fire here, since either wins a battle as well as the other. */
@unmanaged
export class Troops {
  strength: f64;
  aimed: f64;
  area: f64;
}

/** The troops of one type in a host. */
@unmanaged
export class Contingent extends Troops {
  type: ForceType | null;
}

/** One side of a battle that a commander has in mind. */
@unmanaged
export class Host extends Troops {
  /** Filled only where types matter. The first `count` are in use. */
  contingents: List<Contingent>;
  count: i32;
}

/** The way from one region to a primary objective. */
@unmanaged
export class Approach {
  cost: f64;
  borders: f64;
  /** The cost that is left after the first border, which an enemy may be about to cross. */
  costBeyond: f64;
  /** The cost for the faction's own forces, which go round its red lines. */
  ownCost: f64;
}

/** A cache outside the state block. On a very large map, several posts share one. */
@unmanaged
export class Approaches {
  key: u64;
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
  /** It has a threat, and no guards yet. */
  isPending: bool;
  /** Its guards keep ahead of any move that an enemy could make. Otherwise they answer the moves that it does make. */
  isStrict: bool;
}
