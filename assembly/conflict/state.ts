import { MODEL_ADDRESS } from "../run/addresses";
import { List } from "../run/list";
import { Attrition } from "./attrition";
import { Combat, Side, Solver } from "./battle-state";
import { Cache } from "./cache";
import { Contingents } from "./command-state";
import { Score } from "./doctrine";
import { Faction } from "./factions";
import { ForceType } from "./force-types";
import { Force } from "./forces";
import { Site } from "./infrastructure";
import { Intelligence } from "./intelligence";
import { Region } from "./map";
import { Movement } from "./movement";
import { Institution, Politics } from "./politics";
import { Wave } from "./reinforcements";
import { Supply } from "./supply";
import { Technology } from "./technology";
import { Zone } from "./zones";

@unmanaged
export class Conflict {
  // State that formulas read.
  tension: f64;
  combatTicks: f64;

  // What this tick's fighting has done, for politics.
  casualties: f64;
  harm: f64;
  captures: f64;

  /** Derived: `morale_shock`, and 2 ÷ that. */
  moraleShock: f64;
  routSteepness: f64;
  /** Derived: a hash of every move cost, and of the rates behind supply lines. */
  costKey: u64;

  /** No reinforcements arrive before this tick. */
  nextWave: f64;

  /** Counts the times that a faction has looked for its enemies. */
  survey: i32;

  /** The regions that hold a force, and those that hold enemies, as of the last muster. */
  firstOccupied: Region | null;
  firstBattle: Region | null;
  /** Each is set by a change, and cleared by the work that it calls for. */
  needsMuster: bool;
  needsRollCall: bool;
  needsClaims: bool;
  needsSupplyLines: bool;

  sitesAreWhole: bool;

  /** Derived. Each is false where every number behind some work would leave things as they are. */
  hasAlliances: bool;
  hasFireSupport: bool;
  hasRecruits: bool;
  hasRangedFire: bool;
  anyHoldsPrimary: bool;
  typesMatter: bool;
  digsIn: bool;
  canRout: bool;
  forcesWear: bool;
  sitesAtRisk: bool;
  tensionVaries: bool;
  stabilityVaries: bool;

  regions: List<Region>;
  zones: List<Zone>;
  /** Derived: the first region with a `supply` of its own. */
  firstSource: Region | null;
  sites: List<Site>;
  factions: List<Faction>;
  firstFaction: Faction | null;
  /** Faction by faction. */
  forces: List<Force>;
  institutions: List<Institution>;
  technologies: List<Technology>;
  types: List<ForceType>;
  hasReinforcements: bool;
  hasHiders: bool;
  hasManyTypes: bool;
  /** Some region has more than one block of borders. */
  hasHubs: bool;
  noWaves: List<Wave>;

  // The scenario's tables. A null one switches its phase off.
  attrition: Attrition | null;
  supply: Supply | null;
  politics: Politics | null;
  intelligence: Intelligence | null;

  // Scratch space.
  sides: List<Side>;
  solver: Solver;
  /** One for each order, filled only in a traced run. */
  scores: List<Score>;
  /** The objective that the traced order is for, and whether its reason differs from that of the force's last. */
  objective: Region | null;
  isReasonNew: bool;
  /** Room for the types in the two hosts of `orders/odds.ts`. */
  ourContingents: List<Contingents>;
  theirContingents: List<Contingents>;
  linesCache: Cache;
  routesCache: Cache;

  // These two lie directly after it, so that their numbers have fixed addresses.
  @inline
  get combat(): Combat {
    return changetype<Combat>(usize(MODEL_ADDRESS) + ((offsetof<Conflict>() + 7) & ~7));
  }

  @inline
  get movement(): Movement {
    return changetype<Movement>(changetype<usize>(this.combat) + ((offsetof<Combat>() + 7) & ~7));
  }
}

export const conflict = changetype<Conflict>(usize(MODEL_ADDRESS));
