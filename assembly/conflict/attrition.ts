import { greater, lesser } from "../maths";
import { change } from "../run/trace";
import { Order } from "./doctrine";
import { oneIf } from "./either";
import { Force, inUnits, lose, setMorale } from "./forces";
import { ConflictCause } from "./notes";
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

/** The shock of losses is part of combat. */
export function deriveWear(): void {
  const rates = conflict.attrition;
  if (!rates) return;
  conflict.canRout = (conflict.movement.routBelow > 0) & (rates.moraleShock > 0);
  conflict.moraleShock = rates.moraleShock;
  conflict.routSteepness = 2 / greater(rates.moraleShock, 1e-9);
  const onMorale = rates.moraleDecay + rates.moraleShortage + rates.moraleRecovery;
  const onEquipment = rates.wearMarch + rates.wearBattle + rates.wearShortage + rates.repair;
  conflict.forcesWear = rates.wastage + rates.starvation + onMorale + onEquipment > 0;
}

export function sustainForces<T>(): void {
  const supply = conflict.supply;
  if (supply) supplyForces<T>(supply);
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    payUpkeep<T>(faction);
    if (conflict.forcesWear) {
      for (let force = faction.firstInPlay; force; force = force!.nextInPlay) wearDown<T>(force);
    }
  }
  if (!conflict.hasRecruits) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (faction.recruitRate > 0) recruit<T>(faction);
  }
}

function wearDown<T>(force: Force): void {
  const attrition = changetype<Attrition>(conflict.attrition);
  if (!(force.strength > 0)) return;
  const shortfall = 1 - force.supply;
  const morale = force.morale;
  let strain = attrition.moraleDecay + attrition.moraleShortage * shortfall;
  let wear = attrition.wearShortage * shortfall;
  wear += oneIf(force.hasMarched) * attrition.wearMarch;
  wear += oneIf(force.hasFought) * attrition.wearBattle;
  const rest = oneIf(!force.hasFought & !force.hasMarched & (force.order === Order.Hold)) * force.supply;
  strain -= lesser(attrition.moraleRecovery * rest, greater(force.fullMorale - morale + strain, 0));
  wear -= attrition.repair * rest;
  setMorale<T>(force, morale - strain, ConflictCause.Attrition);
  change<T>(
    changetype<usize>(force) + offsetof<Force>("equipment"),
    greater(0, lesser(1, force.equipment - wear)),
    ConflictCause.Attrition,
  );

  const wasted = force.strength * (attrition.wastage + attrition.starvation * shortfall);
  if (wasted > 0) lose<T>(force, -inUnits(force, -wasted), ConflictCause.Attrition);
}
