import { clamp, lesser } from "../rules/maths";
import { recordChange } from "../run/trace";
import { Force, inUnits, lose } from "./forces";
import { ConflictCause } from "./notes";
import { Order } from "./orders/scores";
import { conflict } from "./state";
import { supplyForces } from "./supply";
import { payUpkeep, recruit } from "./upkeep";

@unmanaged
export class Attrition {
  wastage: f64;
  starvation: f64;
  moraleDecay: f64;
  moraleShock: f64;
  moraleShortage: f64;
  moraleRecovery: f64;
  wearMarch: f64;
  wearBattle: f64;
  wearShortage: f64;
  repair: f64;
}

export function sustainForces<T>(): void {
  const supply = conflict.supply;
  const attrition = conflict.attrition;
  if (supply) supplyForces<T>(supply);
  for (let f = 0; f < conflict.factions.length; f++) {
    const faction = conflict.factions.at(f);
    payUpkeep<T>(faction);
    if (attrition) {
      for (let i = faction.firstForce; i < faction.endForce; i++) wearDown<T>(conflict.forces.at(i), attrition);
    }
    if (faction.recruitRate > 0) recruit<T>(faction);
  }
}

function wearDown<T>(force: Force, attrition: Attrition): void {
  if (force.strength === 0) return;
  const shortfall = 1 - force.supply;
  const morale = force.morale;
  const equipment = force.equipment;
  let strain = attrition.moraleDecay + attrition.moraleShortage * shortfall;
  let wear = attrition.wearShortage * shortfall;
  if (force.hasMarched) wear += attrition.wearMarch;
  if (force.hasFought) {
    strain += attrition.moraleShock * force.bloodied;
    wear += attrition.wearBattle;
  } else if (!force.hasMarched && force.order === Order.Hold) {
    strain -= lesser(attrition.moraleRecovery * force.supply, max(force.fullMorale - morale + strain, 0));
    wear -= attrition.repair * force.supply;
  }
  force.morale = clamp(morale - strain, 0, 1);
  force.equipment = clamp(equipment - wear, 0, 1);
  recordChange<T>(changetype<usize>(force) + offsetof<Force>("morale"), ConflictCause.Attrition, morale);
  recordChange<T>(changetype<usize>(force) + offsetof<Force>("equipment"), ConflictCause.Attrition, equipment);

  const wasted = force.strength * (attrition.wastage + attrition.starvation * shortfall);
  if (wasted > 0) lose<T>(force, -inUnits(force, -wasted), ConflictCause.Attrition);
}
