import { Stream } from "../random/stream";
import { following, List, Numbers } from "../run/list";
import { Faction } from "./factions";
import { Force } from "./forces";
import { Sighting } from "./intelligence";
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
  // Scratch, for the faction that is deciding: who it counts here. These 16 bytes are cleared as one.
  firstFriend: Force | null;
  firstEnemy: Sighting | null;
  /** Friends that are not in hiding. */
  hasFriends: bool;
  hasEnemiesAround: bool;
  /** A friend here has asked for support. */
  isCalling: bool;
  /** Its enemies here are too strong to attack, or as good as beaten. */
  isBypassed: bool;
  /** The next five describe an attack on it. */
  isWeighed: bool;
  /** Guns would stay next door. */
  isShelled: bool;
  odds: f64;
  oddsUnaided: f64;
  ticksToAttack: f64;
  attackers: i32;

  index: i32;
  /** These stand for it in the key of a plan, and in a draw. */
  hash: u64;
  salt: u32;
  borders: List<Border>;

  // State that formulas read. `control` is the holder's index, or -1.
  control: f64;
  ticksHeld: f64;
  contested: f64;

  /** The fire of its last battle tick that fell on bystanders. */
  strayFire: f64;

  // With its terrain. `hostileCost` is the cost where an enemy contests it.
  cost: f64;
  hostileCost: f64;
  costHash: u64;
  cover: f64;
  openness: f64;

  // Scratch: the recon that the faction that is looking has here, and a search for paths.
  scouts: f64;
  distance: f64;
  step: f64;

  /** One bit for each faction with a force here. */
  present: u64;
  /** The same, with those in hiding. */
  watching: u64;
  firstForce: Force | null;
  nextOccupied: Region | null;
  nextBattle: Region | null;
  nextQueued: Region;
  /** 1 unless it is in the queue of a search, or lets nothing through. */
  mayQueue: i32;
  /** Scratch: the next that has enemies in the picture, and what it is to supply lines. */
  nextHostile: Region | null;
  passage: i32;
  holder: Faction | null;
  /** The clock value after its last battle tick. */
  foughtUntil: i32;

  terrain: Ground;
  /** What its terrain multiplies the fire of each type by. */
  typeFire: Numbers;
  /** For discrete losses. */
  stream: Stream;

  /** It or one of its sites gives supply. */
  isSource: bool;
  hasSites: bool;

  @inline
  clearPicture(): void {
    v128.store(changetype<usize>(this), f64x2.splat(0), offsetof<Region>("firstFriend"));
  }
}

/** Borders to an empty region fill each list up to a multiple of this, as a loop of varying length is mispredicted. */
export const BORDER_BLOCK: i32 = 4;

/** The sum of the neighbours' numbers at this offset. */
export function sumAround(region: Region, field: usize): f64 {
  const borders = region.borders;
  let sum = sumOfBlock(borders.start, field);
  // Entering a loop costs more than this test, and few regions need it.
  if (borders.length <= BORDER_BLOCK) return sum;
  for (let i = BORDER_BLOCK; i < borders.length; i += BORDER_BLOCK) sum += sumOfBlock(borders.at(i), field);
  return sum;
}

function sumOfBlock(first: Border, field: usize): f64 {
  const second = following(first);
  const third = following(second);
  return across(first, field) + across(second, field) + (across(third, field) + across(following(third), field));
}

function across(border: Border, field: usize): f64 {
  return load<f64>(changetype<usize>(border.to) + field);
}

export function deriveMap(): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    region.cost = region.moveCost * region.terrain.moveCost;
    region.hostileCost = region.cost * conflict.movement.contested;
    region.cover = region.defense * region.terrain.defense;
    region.openness = region.visibility * region.terrain.visibility;
    region.isSource = region.supply > 0;
  }
}
