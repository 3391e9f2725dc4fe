// The records that `combat/` works on.

import { Numbers } from "../run/list";
import { Faction } from "./factions";

@unmanaged
export class Combat {
  areaScale: f64;
  destroyedBelow: f64;
  noise: f64;
  digIn: f64;
  moraleEffect: f64;
  supplyEffect: f64;
  precision: f64;
  isDiscrete: bool;
}

/** One faction in the battle being fought. */
@unmanaged
export class Side {
  /** As the tick found it, and what it has lost. Only a trace fills these. */
  opening: f64;
  lost: f64;
  /** Multiplies the fire that it takes. */
  exposure: f64;

  // Sums over its forces as they now stand.
  strength: f64;
  aimedFire: f64;
  areaFire: f64;
  /** The same over what is arriving in a tick. */
  inflow: f64;
  aimedInflow: f64;
  areaInflow: f64;
  /** The least strength among its forces that can be destroyed. */
  weakest: f64;
  /** The share of each force's `left` that the end of a duel leaves it. */
  survival: f64;

  // At some instant: its strength and fire, the share of each enemy that it kills in a tick, and the share it loses.
  strengthNow: f64;
  aimedNow: f64;
  areaNow: f64;
  pressure: f64;
  hazard: f64;

  faction: Faction;
  /** Its reinforcements die as they arrive. */
  isSwamped: bool;
}

export const SOLVER_STAGES: i32 = 7;

/** The scratch space of `combat/solver.ts`. */
@unmanaged
export class Solver {
  values: Numbers;
  trial: Numbers;
  /** For each value, its slope at each stage. */
  slopes: Numbers;

  @inline
  slope(value: i32, stage: i32): f64 {
    return this.slopes.get(value * SOLVER_STAGES + stage);
  }

  @inline
  setSlope(value: i32, stage: i32, slope: f64): void {
    this.slopes.set(value * SOLVER_STAGES + stage, slope);
  }
}
