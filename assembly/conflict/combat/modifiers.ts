// What a force's fire is multiplied by, and a side's losses divided by. Both hold for the whole tick.
import { lesser } from "../../rules/maths";
import { Force, ForceType } from "../forces";
import { luckOf, Question } from "../luck";
import { Region } from "../map";
import { Order } from "../orders/scores";
import { conflict } from "../state";
import { sideCount } from "./sides";

/** Every force counts in its side's averages, even one that has yet to land. */
function weightOf(force: Force): f64 {
  return force.strength + force.inflow;
}

export function takeCover(region: Region): void {
  const combat = conflict.combat;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    const side = force.faction.side;
    const weight = weightOf(force);
    const isDugIn = force.order === Order.Defend && force.faction.isFriendOf(region.holder);
    side.opening += force.strength;
    side.inflow += force.inflow;
    side.exposure += isDugIn ? weight / combat.digIn : weight;
    const type = force.type;
    if (type) side.mix.set(type.index, side.mix.get(type.index) + weight);
  }
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const faction = side.faction;
    const protection = region.holder === faction ? faction.traits.protection * region.cover : faction.traits.protection;
    side.exposure /= (side.opening + side.inflow) * protection;
    side.luck = combat.noise > 0 ? 1 + combat.noise * (2 * luckOf(faction.stream, Question.Fire, region.salt) - 1) : 1;
  }
}

/** Sets its aimed and area fire for each unit of strength, and returns what harms bystanders. */
export function arm(force: Force, region: Region): f64 {
  const combat = conflict.combat;
  const faction = force.faction;
  let fire = force.firepower * faction.traits.attack * faction.side.luck * force.equipment;
  fire *= (1 - combat.moraleEffect * (1 - force.morale)) * (1 - combat.supplyEffect * (1 - force.supply));
  if (force.order === Order.RequestSupport) fire *= faction.supportedFire;
  const type = force.type;
  if (type) fire *= matchUp(force, type) * (region.terrainIndex < 0 ? 1 : type.terrain.get(region.terrainIndex));

  const aimed = lesser(force.aimed + faction.traits.aim, 1);
  force.aimedFire = fire * aimed;
  force.areaFire = (fire * (1 - aimed)) / combat.areaScale;
  return fire * force.strength * (1 - combat.precision * aimed);
}

/** The mean of its multipliers against the enemies here, by their strength. */
function matchUp(force: Force, type: ForceType): f64 {
  let strength: f64 = 0;
  let excess: f64 = 0;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    if (!force.faction.isEnemyOf(side.faction)) continue;
    strength += side.opening + side.inflow;
    for (let other = 0; other < conflict.typeCount; other++)
      excess += (type.against.get(other) - 1) * side.mix.get(other);
  }
  return strength > 0 ? max(1 + excess / strength, 0) : 1;
}
