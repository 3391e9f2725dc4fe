import { Faction } from "../factions";
import { conflict } from "../state";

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

/** The avoid conditions that can come into force, as bits. */
export enum Restraint {
  Civilians = 1,
  Borders = 2,
}

export function restraintsOn(faction: Faction, doctrine: Doctrine): i32 {
  return (
    i32(faction.collateral > doctrine.maxCollateral) * Restraint.Civilians +
    i32(conflict.tension > doctrine.maxTension) * Restraint.Borders
  );
}

/** There is always this much noise for each unit of weight, so that luck breaks a tie, and never a name or rounding. */
const LEAST_NOISE: f64 = 1e-9;

/** The most that noise adds to a score. */
export function spreadOf(doctrine: Doctrine): f64 {
  const weights = doctrine.control + doctrine.supply + doctrine.caution + doctrine.politics;
  return doctrine.noise + LEAST_NOISE * (weights > 0 ? weights : 1);
}
