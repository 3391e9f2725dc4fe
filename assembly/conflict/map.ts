import { Stream } from "../random/stream";
import { List } from "../run/list";
import { Faction } from "./factions";
import { Force } from "./forces";
import { conflict } from "./state";

/** What a terrain gives, and a region multiplies. */
@unmanaged
export class Ground {
  moveCost: f64;
  defense: f64;
  visibility: f64;
}

@unmanaged
export class RegionKeys extends Ground {
  value: f64;
  income: f64;
  supply: f64;
  civilians: f64;
}

@unmanaged
export class Border {
  to: Region;
}

@unmanaged
export class Region extends RegionKeys {
  // State that formulas read. `control` is the holder's index, or -1.
  control: f64;
  ticksHeld: f64;
  contested: f64;

  /** The fire of its last battle tick that fell on bystanders. */
  strayFire: f64;

  // With its terrain.
  cost: f64;
  cover: f64;
  openness: f64;

  // Scratch, for the faction that is thinking: the power that it counts here, how well it sees, and a search for paths.
  friends: f64;
  enemies: f64;
  /** The enemies next door. */
  threat: f64;
  watch: f64;
  distance: f64;
  step: f64;

  /** One bit for each faction with a force here. */
  present: u64;
  firstForce: Force | null;
  nextOccupied: Region | null;
  nextBattle: Region | null;
  nextQueued: Region | null;
  nextHostile: Region | null;
  holder: Faction | null;
  /** The moment after its last battle tick. */
  foughtUntil: i32;
  /** The survey that `watch` belongs to. */
  surveyed: i32;

  index: i32;
  salt: u32;
  terrain: Ground;
  terrainIndex: i32;
  borders: List<Border>;
  /** For discrete losses. */
  stream: Stream;

  /** It or one of its sites gives supply. */
  isSource: bool;
  hasSites: bool;
  isQueued: bool;
  /** Scratch: a friend here has asked for support. */
  isCalling: bool;
}

export function deriveMap(): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    region.cost = region.moveCost * region.terrain.moveCost;
    region.cover = region.defense * region.terrain.defense;
    region.openness = region.visibility * region.terrain.visibility;
    region.isSource = region.supply > 0;
  }
}
