// Force composition: what each type is good against, and where.
import { Numbers } from "../run/list";
import { Faction } from "./factions";
import { Region } from "./map";
import { conflict } from "./state";

/** Multipliers of fire: against each type of force, and in each terrain. */
@unmanaged
export class ForceType {
  index: i32;
  against: Numbers;
  terrain: Numbers;
  /** Scratch: the strength of this type among the enemies of the side being filled. */
  opposing: f64;
}

let enemyStrength: f64 = 0;

export function deriveTypes(): void {
  conflict.typesMatter = false;
  for (let i = 0; i < conflict.types.length; i++) {
    const type = conflict.types.at(i);
    if (!areAllOne(type.against) || !areAllOne(type.terrain)) conflict.typesMatter = true;
  }
}

function areAllOne(multipliers: Numbers): bool {
  for (let i = 0; i < multipliers.length; i++) {
    if (multipliers.get(i) !== 1) return false;
  }
  return true;
}

/** A force that has yet to land counts too. */
export function countEnemyTypes(faction: Faction, region: Region): void {
  enemyStrength = 0;
  for (let i = 0; i < conflict.types.length; i++) conflict.types.at(i).opposing = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (!faction.isEnemyOf(force.faction)) continue;
    const type = force.type;
    enemyStrength += force.strength + force.inflow;
    if (type) type.opposing += force.strength + force.inflow;
  }
}

/** Its terrain's multiplier, times the mean of those against the enemies last counted. */
export function matchUp(type: ForceType | null, region: Region): f64 {
  if (!type || enemyStrength === 0) return 1;
  let excess: f64 = 0;
  for (let i = 0; i < conflict.types.length; i++) excess += (type.against.get(i) - 1) * conflict.types.at(i).opposing;
  return max(1 + excess / enemyStrength, 0) * (region.terrainIndex < 0 ? 1 : type.terrain.get(region.terrainIndex));
}
