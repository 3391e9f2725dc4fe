import { Faction } from "./factions";
import { conflict } from "./state";

@unmanaged
export class Doctrine {
  control: f64;
  supply: f64;
  politics: f64;
  caution: f64;
  noise: f64;
  expansion: f64;
  aggression: f64;
  primaryWeight: f64;
  secondaryWeight: f64;
  horizon: f64;
  maxCollateral: f64;
  maxTension: f64;
}

export enum Objective {
  None,
  Secondary,
  Primary,
  RedLine,
}

export enum Order {
  Hold,
  Defend,
  Advance,
  Withdraw,
  RequestSupport,
}

/** Why a force has its order, where it is more than the best score. */
export enum Reason {
  None,
  Garrison,
  Relief,
  JointAttack,
  RangedFire,
  Hiding,
}

/** The best option of one order, term by term. */
@unmanaged
export class Score {
  total: f64;
  control: f64;
  supply: f64;
  risk: f64;
  politics: f64;
  noise: f64;
  /** The region's index, or -1 if the order was not open. */
  region: i32;
}

/** The two avoid conditions that can come into force. */
export function sparesCivilians(faction: Faction, doctrine: Doctrine): bool {
  return faction.collateral > doctrine.maxCollateral;
}

export function keepsToBorders(doctrine: Doctrine): bool {
  return conflict.tension > doctrine.maxTension;
}

/**
 * No noise leads a commander into an attack at worse odds. They are even odds, but less for a bold one, and for a very
 * cautious one those at which the best goal just pays for the risk.
 */
export function leastOddsOf(doctrine: Doctrine): f64 {
  const caution = doctrine.caution;
  return max(min(2 * caution, 0.5), caution / (1 + caution)) * (1 - 1e-9);
}

/** The share of the enemies next door to its target that a commander expects to join the battle. */
export function warinessOf(doctrine: Doctrine): f64 {
  return min(max(doctrine.caution - 0.5, 0), 1);
}

/** There is always this much noise for each unit of weight, so that chance breaks a tie, and never a name or rounding. */
const MIN_NOISE: f64 = 1e-9;

/** The most that noise adds to a score. */
export function spreadOf(doctrine: Doctrine): f64 {
  const weights = doctrine.control + doctrine.supply + doctrine.caution + doctrine.politics;
  return doctrine.noise + MIN_NOISE * (weights > 0 ? weights : 1);
}
