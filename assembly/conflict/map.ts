import { Stream } from "../random/stream";
import { following, List, Numbers } from "../run/list";
import { Faction } from "./factions";
import { Force } from "./forces";
import { Sighting } from "./intelligence";
import { conflict } from "./state";
import { Neighbours, Zone } from "./zones";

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
  /** A friend here has asked for support. */
  isCalling: bool;
  /** The next six describe an attack on it. */
  isWeighed: bool;
  /** It needs all who have pledged. */
  hasNoSpare: bool;
  /** Guns would stay next door. */
  isShelled: bool;
  odds: f64;
  oddsUnaided: f64;
  ticksToAttack: f64;
  attackers: i32;

  index: i32;
  zone: Zone;
  /** Stands for it in a draw. */
  salt: u32;
  bit: u64;
  borders: List<Border>;
  neighbours: Neighbours | null;

  // State that formulas read. `control` is the holder's index, or -1.
  control: f64;
  ticksHeld: f64;
  contested: f64;
  /** What a tick adds to `ticksHeld`. */
  held: f64;

  /** The fire of its last battle tick that fell on bystanders. */
  strayFire: f64;

  // With its terrain. `hostileCost`, which must follow `cost`, applies where an enemy contests it.
  cost: f64;
  hostileCost: f64;
  cover: f64;
  openness: f64;

  // Scratch: the recon that the faction that is looking has here, and a search for paths.
  scouts: f64;
  distance: f64;
  step: f64;
  /** Scratch: what the supply network that has its root here gives, and is asked for. */
  output: f64;
  demand: f64;

  /** One bit for each faction with a force here. */
  present: u64;
  /** The same, with those in hiding. */
  watching: u64;
  firstForce: Force | null;
  nextOccupied: Region | null;
  nextBattle: Region | null;
  /** The next with a `supply` of its own. */
  nextSource: Region | null;
  holder: Faction | null;
  /** The clock value after its last battle tick. */
  foughtUntil: i32;

  terrain: Ground;
  /** What its terrain multiplies the fire of each type by. */
  typeFire: Numbers;
  /** For discrete losses. */
  stream: Stream;

  hasSites: bool;
  /** Derived: stray fire here could harm civilians or a site. */
  hasBystanders: bool;

  @inline
  isIn(set: u64): bool {
    return (set & this.bit) !== 0;
  }

  @inline
  clearPicture(): void {
    v128.store(changetype<usize>(this), f64x2.splat(0), offsetof<Region>("firstFriend"));
  }
}

/** Borders to an empty region fill each list up to two blocks or more, as a loop of varying length is mispredicted. */
export const BORDER_BLOCK: i32 = 4;

/** The sum of the neighbours' numbers at this offset. */
export function sumAround(region: Region, field: usize): f64 {
  const borders = region.borders;
  let sum = sumOfBlock(borders.start, field);
  if (!conflict.hasHubs) return sum;
  sum += sumOfBlock(borders.from(BORDER_BLOCK), field);
  if (borders.length <= 2 * BORDER_BLOCK) return sum;
  for (let i = 2 * BORDER_BLOCK; i < borders.length; i += BORDER_BLOCK) sum += sumOfBlock(borders.at(i), field);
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
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone)) {
    zone.productive = 0;
    zone.inhabited = 0;
  }
  conflict.firstSource = null;
  for (let i = conflict.regions.length - 1; i >= 0; i--) {
    const region = conflict.regions.at(i);
    region.cost = region.moveCost * region.terrain.moveCost;
    region.hostileCost = region.cost * conflict.movement.contested;
    region.cover = region.defense * region.terrain.defense;
    region.openness = region.visibility * region.terrain.visibility;
    region.hasBystanders = region.civilians > 0;
    if (region.civilians > 0) region.zone.inhabited |= region.bit;
    if (!(region.supply > 0)) continue;
    region.zone.productive |= region.bit;
    region.nextSource = conflict.firstSource;
    conflict.firstSource = region;
  }
}

const ONE = memory.data<f64>([1]);

/** What divides the losses of a faction here. Choosing an address needs no branch, which would often be mispredicted. */
export function coverFor(isHolder: bool, region: Region): f64 {
  return load<f64>(select<usize>(changetype<usize>(region) + offsetof<Region>("cover"), ONE, isHolder));
}

export function costOf(region: Region, isHostile: bool): f64 {
  return load<f64>(changetype<usize>(region) + 8 * usize(isHostile), offsetof<Region>("cost"));
}
