// Force composition: what each type is good against, and where.

import { greater } from "../maths";
import { following, Numbers } from "../run/list";
import { Faction } from "./factions";
import { Region } from "./map";
import { conflict } from "./state";

/** Forces that name no type have one of their own, whose multipliers are 1. */
@unmanaged
export class ForceType {
  index: i32;
  /** What each type's fire against this one is multiplied by. */
  vulnerability: Numbers;
  /** Derived: the same, less 1. */
  excess: Numbers;
  /** Where its fire lies in a list of `Contingents`. */
  place: usize;
  /** Scratch: the strength of this type among the enemies of the side being filled. */
  opposing: f64;
}

let enemyStrength: f64 = 0;

export function deriveTypes(): void {
  conflict.typesMatter = false;
  for (let i = 0; i < conflict.types.length; i++) {
    const type = conflict.types.at(i);
    conflict.typesMatter |= !areAllOne(type.vulnerability);
    for (let other = 0; other < type.excess.length; other++) type.excess.set(other, type.vulnerability.get(other) - 1);
  }
  for (let i = 0; i < conflict.regions.length && !conflict.typesMatter; i++)
    conflict.typesMatter = !areAllOne(conflict.regions.at(i).typeFire);
}

function areAllOne(multipliers: Numbers): bool {
  for (let i = 0; i < multipliers.length; i++) {
    if (multipliers.get(i) !== 1) return false;
  }
  return true;
}

/** A force that has yet to land counts too. @noinline */
export function countEnemyTypes(faction: Faction, region: Region): void {
  enemyStrength = 0;
  for (let i = 0; i < conflict.types.length; i++) conflict.types.at(i).opposing = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (!faction.isEnemyOf(force.faction)) continue;
    enemyStrength += force.strength + force.inflow;
    force.type.opposing += force.strength + force.inflow;
  }
}

/** Its terrain's multiplier, times the mean of those against the enemies last counted. */
export function matchUp(type: ForceType, region: Region): f64 {
  if (enemyStrength === 0) return 1;
  let excess: f64 = 0;
  for (let other = conflict.types.start, end = conflict.types.end; other !== end; other = following(other))
    excess += other.excess.get(type.index) * other.opposing;
  return greater(1 + excess / enemyStrength, 0) * region.typeFire.get(type.index);
}
