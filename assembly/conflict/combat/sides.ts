// Fire spreads over enemies in proportion to strength, so all of a faction's forces in a battle lose the same share.
// A battle therefore has one equation for each faction, however many forces take part.
import { Numbers } from "../../run/list";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";

/** One faction in the battle being fought. */
@unmanaged
export class Side {
  /** As the tick found it, and what it has lost, for the trace. */
  opening: f64;
  lost: f64;
  /** Multiplies the fire that it takes. */
  exposure: f64;
  /** Multiplies its own: the faction's attack, with this tick's luck. */
  attack: f64;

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

  // At some instant: its strength and fire, the share of each enemy that it kills in a tick, and the share it loses.
  strengthNow: f64;
  aimedNow: f64;
  areaNow: f64;
  pressure: f64;
  hazard: f64;

  faction: Faction;
  /** Its strength by type of force. */
  mix: Numbers;
  /** Its reinforcements die as they arrive. */
  isSwamped: bool;

  @inline
  clear(): void {
    this.strength = 0;
    this.aimedFire = 0;
    this.areaFire = 0;
    this.weakest = Infinity;
  }

  @inline
  count(force: Force): void {
    const left = force.left;
    this.strength += left;
    this.aimedFire += left * force.aimedFire;
    this.areaFire += left * force.areaFire;
    if ((left < this.weakest) & (left > 0) & !(force.inflow > 0)) this.weakest = left;
  }
}

export let sideCount = 0;

/** `isFirst` begins a new battle. */
export function openSide(faction: Faction, isFirst: bool): Side {
  if (isFirst) sideCount = 0;
  const side = conflict.sides.at(sideCount++);
  faction.side = side;
  side.faction = faction;
  side.opening = 0;
  side.exposure = 0;
  side.inflow = 0;
  side.clear();
  if (conflict.typesMatter) for (let type = 0; type < side.mix.length; type++) side.mix.set(type, 0);
  return side;
}

/** Sums each force's `left` again. */
export function sumSides(region: Region): void {
  for (let i = 0; i < sideCount; i++) conflict.sides.at(i).clear();
  for (let force = region.firstForce; force; force = force!.nextInRegion) force.faction.side.count(force);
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
