// Fire spreads over enemies in proportion to strength, so all of a faction's forces in a battle lose the same share.
// A battle therefore has one equation for each faction, however many forces take part.

import { following } from "../../run/list";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { fillSide } from "./modifiers";

export let sideCount = 0;

export function fillSides(region: Region): void {
  let count = 0;
  let force = region.firstForce;
  let side = conflict.sides.start;
  do {
    force = inline.always(fillSide(side, changetype<Force>(force), region));
    side = following(side);
    count++;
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
