// Every change of strength goes through `gain` or `lose`, so a faction's start plus gains less losses is its strength.

import { greater, lesser } from "../maths";
import { List } from "../run/list";
import { run } from "../run/state";
import { change, record } from "../run/trace";
import { Post } from "./command-state";
import { Order, Reason } from "./doctrine";
import { Faction, spreadNews } from "./factions";
import { ForceType } from "./force-types";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { Institution } from "./politics";
import { Wave } from "./reinforcements";
import { conflict } from "./state";

@unmanaged
export class ForceKeys {
  strength: f64;
  firepower: f64;
  aimed: f64;
  ranged: f64;
  speed: f64;
  morale: f64;
  equipment: f64;
  upkeep: f64;
  recon: f64;
  concealment: f64;
}

@unmanaged
export class Force extends ForceKeys {
  // State that formulas read. `place` is its region's index.
  place: f64;
  supply: f64;

  /** The most strength that it has been given, and the morale that rest restores. */
  fullStrength: f64;
  fullMorale: f64;
  /** The strength that is due to arrive in this tick. */
  inflow: f64;
  /** Under discrete losses, the fraction of a unit that it has gained or lost so far. */
  fraction: f64;
  progress: f64;

  // Its keys with its faction's traits.
  aimedPower: f64;
  areaPower: f64;
  pace: f64;
  stealth: f64;
  /** Its worth in a fight for each unit of strength, as commanders reckon it. */
  quality: f64;
  protection: f64;
  /** The share of supply that reaches it from its `network`, as of the last supply lines. */
  reach: f64;

  // Scratch, for an order, a move, a battle or recruiting.
  fitness: f64;
  /** Its fire, as commanders reckon it. */
  aimedReckoned: f64;
  areaReckoned: f64;
  /** How late it would reach the post that is choosing guards, and the odds at which it pledged an attack. */
  lateness: f64;
  pledgedOdds: f64;
  room: f64;
  toll: f64;
  left: f64;
  arriving: f64;
  arrived: f64;
  aimedFire: f64;
  areaFire: f64;

  index: i32;
  faction: Faction;
  type: ForceType;
  salt: u32;
  waves: List<Wave>;
  institution: Institution | null;
  /** What it becomes, in the other faction, if its institution defects. */
  turncoat: Force | null;

  region: Region;
  network: Region;
  nextInRegion: Force | null;
  nextInPlay: Force | null;
  /** Scratch: among those that take one order, cross a border or want recruits. */
  nextInGroup: Force | null;
  /** The factions that have a position for it. */
  watchers: i32;
  order: Order;
  /** Where it is marching to. */
  target: Region | null;
  /** The last clock values at which it did so. */
  marchedAt: i32;
  foughtAt: i32;
  /** An order on its way, which arrives at the clock value `due`. 0 if there is none. */
  due: i32;
  sent: Order;
  sentTarget: Region | null;
  /** Its last march, and how many in a row have gone straight back. */
  cameFrom: Region | null;
  arrivedAt: i32;
  turns: i32;
  /** That of its last order. Only a trace keeps it. */
  reason: Reason;

  // Scratch, while its faction decides.
  nextFriend: Force | null;
  /** The objective that it guards, where its orders are taking it, and the attack that it has chosen. */
  post: Post | null;
  bound: Region | null;
  pledge: Region | null;
  isFree: bool;
  willHide: bool;

  /** It was told to stay, and has had no cause to think again. */
  isSettled: bool;
  hides: bool;
  isHidden: bool;

  /** It has strength, or some is arriving. */
  isPresent: bool;
  /** A turncoat before the defection, to which nothing can give strength. */
  isDormant: bool;
  isCutOff: bool;
  isCrossing: bool;
  isStopped: bool;
  isRouted: bool;

  /** `aimedPower` and `areaPower`. */
  @inline
  get powers(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Force>("aimedPower"));
  }

  /** `aimedReckoned` and `areaReckoned`. */
  @inline
  get fire(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Force>("aimedReckoned"));
  }

  @inline
  set fire(fire: v128) {
    v128.store(changetype<usize>(this), fire, offsetof<Force>("aimedReckoned"));
  }

  /** `aimedFire` and `areaFire`. */
  @inline
  set unitFire(fire: v128) {
    v128.store(changetype<usize>(this), fire, offsetof<Force>("aimedFire"));
  }

  /** Its worth in a fight. */
  @inline
  get power(): f64 {
    return this.strength * this.quality;
  }

  @inline
  get isEngaged(): bool {
    return this.faction.hasEnemyIn(this.region) & !this.isHidden;
  }

  /** In the picture of the faction that is deciding. */
  @inline
  get isInBattle(): bool {
    return (this.region.firstEnemy !== null) & !this.isHidden;
  }

  /** Marching, or waiting for an order. */
  @inline
  get isBusy(): bool {
    return (this.due | changetype<i32>(this.target)) !== 0;
  }

  @inline
  get hasMarched(): bool {
    return this.marchedAt === run.clock;
  }

  @inline
  get hasFought(): bool {
    return this.foughtAt === run.clock;
  }

  @inline
  halt(): void {
    this.order = Order.Hold;
    this.target = null;
    this.progress = 0;
  }
}

export function gain<T>(force: Force, amount: f64, cause: i32): void {
  force.faction.gains += amount;
  if ((force.strength === 0) & (amount > 0)) spreadNews(force.faction);
  change<T>(addressOfStrength(force), force.strength + amount, cause);
  if (!force.isPresent) updatePresence(force);
}

/** Takes all that it has if too little would be left. */
export function lose<T>(force: Force, amount: f64, cause: i32): void {
  reduceTo<T>(force, force.strength - amount, cause);
}

export function reduceTo<T>(force: Force, left: f64, cause: i32): void {
  const before = force.strength;
  if (left > conflict.combat.destroyedBelow) {
    force.faction.losses += before - left;
    change<T>(addressOfStrength(force), left, cause);
  } else {
    reduceToRemnant<T>(force, left, cause, cause);
  }
}

/** `fate` is what the trace says became of it, if that is nothing. @noinline */
export function reduceToRemnant<T>(force: Force, left: f64, cause: i32, fate: i32): void {
  const remnant = force.inflow > 0 && left > 0 ? left : 0;
  force.faction.losses += force.strength - remnant;
  change<T>(addressOfStrength(force), remnant, cause);
  const wasPresent = force.isPresent;
  updatePresence(force);
  if (wasPresent && !force.isPresent) record<T>(ConflictNote.Destruction, force.index, force.region.index, fate, 0);
}

/** @noinline */
export function updatePresence(force: Force): void {
  const isPresent = force.strength > 0 || force.inflow > 0;
  if (isPresent === force.isPresent) return;
  force.isPresent = isPresent;
  force.isHidden = false;
  spreadNews(force.faction);
  force.due = 0;
  force.halt();
  conflict.needsMuster = true;
  conflict.needsRollCall = true;
}

export function setMorale<T>(force: Force, morale: f64, cause: i32): void {
  change<T>(changetype<usize>(force) + offsetof<Force>("morale"), greater(0, lesser(1, morale)), cause);
}

export function place<T>(force: Force, region: Region, cause: i32): void {
  force.region = region;
  spreadNews(force.faction);
  change<T>(changetype<usize>(force) + offsetof<Force>("place"), f64(region.index), cause);
  force.due = 0;
  force.halt();
  conflict.needsMuster = true;
}

/** Ten gains of 0.1 must make a unit, though their f64 sum falls just short. */
const UNIT_SLACK: f64 = 1e-9;

/** Under discrete losses strength changes by whole units, and the rest waits. `amount` has a sign. */
export function inUnits(force: Force, amount: f64): f64 {
  if (!conflict.combat.isDiscrete) return amount;
  const owed = force.fraction + amount;
  const units = trunc(owed + copysign(UNIT_SLACK, owed));
  force.fraction = owed - units;
  return units;
}

/** Gives a force that has no firepower a presence in its enemies' reckoning. */
const MIN_QUALITY: f64 = 1e-9;
export const MIN_FIRE: f64 = MIN_QUALITY * MIN_QUALITY;

export function deriveForce(force: Force): void {
  const traits = force.faction.traits;
  const power = force.firepower * traits.attack;
  const aimed = lesser(force.aimed + traits.aim, 1);
  force.aimedPower = power * aimed;
  force.areaPower = (power * (1 - aimed)) / conflict.combat.areaScale;
  force.protection = traits.protection;
  force.pace = force.speed * traits.mobility;
  force.stealth = force.concealment * traits.concealment;
  // By the square law, strength counts for as much as the root of firepower.
  force.quality = sqrt(power * traits.protection) + MIN_QUALITY;
}

/** What its equipment, morale and supply multiply its fire by. */
export function readinessOf(force: Force): f64 {
  const combat = conflict.combat;
  const spirit = 1 - combat.moraleEffect * (1 - force.morale);
  return force.equipment * (spirit * (1 - combat.supplyEffect * (1 - force.supply)));
}

/** What commanders multiply a force's fire by: its readiness, its protection, and its will to fight on. */
export function fitnessOf(force: Force): f64 {
  const fitness = readinessOf(force) * force.protection;
  return conflict.canRout ? fitness * staminaAt(force.morale) : fitness;
}

/** A force that is about to break still fires until it does. */
const MIN_STAMINA: f64 = 0.01;

/**
 * Shock routs a force when it keeps the share exp(-(morale - rout_below) / morale_shock). By the square law it has then
 * used 1 less the square of that of its might. Three terms of the series stand in for exp.
 */
function staminaAt(morale: f64): f64 {
  const x = greater(morale - conflict.movement.routBelow, 0) * conflict.routSteepness;
  return greater(1 - 1 / (1 + x * (1 + x * (0.5 + x / 6))), MIN_STAMINA);
}

/** Needs a muster since any force came into play. */
export function tallyForces<T>(faction: Faction, cause: i32): void {
  let strength: f64 = 0;
  let spirit: f64 = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    strength += force.strength;
    spirit += force.strength * force.morale;
  }
  setTotals<T>(faction, strength, spirit, cause);
}

export function setTotals<T>(faction: Faction, strength: f64, spirit: f64, cause: i32): void {
  faction.spirit = spirit;
  change<T>(changetype<usize>(faction) + offsetof<Faction>("strength"), strength, cause);
  change<T>(changetype<usize>(faction) + offsetof<Faction>("morale"), strength > 0 ? spirit / strength : 0, cause);
}

function addressOfStrength(force: Force): usize {
  return changetype<usize>(force) + offsetof<Force>("strength");
}
