// Fire spreads over enemies in proportion to strength, so all of a faction's forces in a battle lose the same share.
// A battle therefore has one equation for each faction, however many forces take part.
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { drawUp } from "./modifiers";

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
  kept: f64;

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

export let sideCount = 0;

export function drawUpSides(region: Region): void {
  let count = 0;
  let force = region.firstForce;
  do {
    const side = conflict.sides.at(count++);
    force = drawUp(side, changetype<Force>(force), region);
  } while (force);
  sideCount = count;
}

/** Sums each force's `left` again. */
export function sumSides(region: Region): void {
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    side.strength = 0;
    side.aimedFire = 0;
    side.areaFire = 0;
    side.weakest = Infinity;
  }
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    const side = force.faction.side;
    side.strength += force.left;
    side.aimedFire += force.left * force.aimedFire;
    side.areaFire += force.left * force.areaFire;
    if (force.left > 0 && force.inflow === 0) side.weakest = min(side.weakest, force.left);
  }
}

/** Each side's `hazard`, from every side's strength and fire now. */
export function findHazards(): void {
  const sides = conflict.sides;
  for (let i = 0; i < sideCount; i++) {
    const side = sides.at(i);
    let targets: f64 = 0;
    for (let j = 0; j < sideCount; j++) {
      if (side.faction.isEnemyOf(sides.at(j).faction)) targets += sides.at(j).strengthNow;
    }
    side.pressure = targets === 0 ? 0 : side.aimedNow / targets + side.areaNow;
  }
  for (let i = 0; i < sideCount; i++) {
    const side = sides.at(i);
    let pressure: f64 = 0;
    for (let j = 0; j < sideCount; j++) {
      if (side.faction.isEnemyOf(sides.at(j).faction)) pressure += sides.at(j).pressure;
    }
    side.hazard = side.exposure * pressure;
  }
}
