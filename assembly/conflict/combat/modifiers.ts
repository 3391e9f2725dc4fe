// What a force's fire is multiplied by, and a side's losses divided by. Both hold for the whole tick.
import { lesser } from "../../rules/maths";
import { Force, ForceType } from "../forces";
import { luckOf, Question } from "../luck";
import { Region } from "../map";
import { Order } from "../orders/scores";
import { conflict } from "../state";
import { openSide, Side, sideCount } from "./sides";

/** Opens a side for each faction. Every force counts in its side's averages, even one that has yet to land. */
export function takeCover(region: Region): void {
  const combat = conflict.combat;
  let force = region.firstForce;
  while (force) {
    const faction = force.faction;
    const side = openSide(faction, force === region.firstForce);
    const dugIn = faction.isFriendOf(region.holder) ? 1 / combat.digIn : 1;
    for (; force && force.faction === faction; force = force.nextInRegion) enlist(force, side, dugIn);

    const protection = region.holder === faction ? faction.traits.protection * region.cover : faction.traits.protection;
    const luck = combat.noise > 0 ? combat.noise * (2 * luckOf(faction.stream, Question.Fire, region.salt) - 1) : 0;
    side.exposure /= (side.opening + side.inflow) * protection;
    side.attack = faction.traits.attack * (1 + luck);
  }
}

function enlist(force: Force, side: Side, dugIn: f64): void {
  const weight = force.strength + force.inflow;
  side.opening += force.strength;
  side.inflow += force.inflow;
  side.exposure += force.order === Order.Defend ? weight * dugIn : weight;
  const type = force.type;
  if (conflict.typesMatter && type) side.mix.set(type.index, side.mix.get(type.index) + weight);
}

/** Sets its aimed and area fire for each unit of strength, and returns what harms bystanders. */
export function arm(force: Force, region: Region): f64 {
  const combat = conflict.combat;
  const faction = force.faction;
  let fire = force.firepower * faction.side.attack * force.equipment;
  fire *= (1 - combat.moraleEffect * (1 - force.morale)) * (1 - combat.supplyEffect * (1 - force.supply));
  if (force.order === Order.RequestSupport) fire *= faction.supportedFire;
  const type = force.type;
  if (conflict.typesMatter && type)
    fire *= matchUp(force, type) * (region.terrainIndex < 0 ? 1 : type.terrain.get(region.terrainIndex));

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
    for (let other = 0; other < side.mix.length; other++) excess += (type.against.get(other) - 1) * side.mix.get(other);
  }
  return strength > 0 ? max(1 + excess / strength, 0) : 1;
}
