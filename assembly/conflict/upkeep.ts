// What resources pay for: upkeep first, then recruits. Fire support is paid as it is called.
import { lesser } from "../rules/maths";
import { recordChange } from "../run/trace";
import { Faction } from "./factions";
import { Force, gain, inUnits } from "./forces";
import { ConflictCause } from "./notes";
import { Order } from "./orders/scores";
import { backingOf } from "./politics";
import { conflict } from "./state";

/** Pays what it can, and returns that share. */
function pay<T>(faction: Faction, cost: f64, cause: i32): f64 {
  const before = faction.resources;
  faction.resources = cost < before ? before - cost : 0;
  recordChange<T>(changetype<usize>(faction) + offsetof<Faction>("resources"), cause, before);
  return cost <= before ? 1 : before / cost;
}

export function payForSupport<T>(faction: Faction): void {
  faction.supportedFire = 1;
  if (faction.fireSupport === 0) return;
  let calls: f64 = 0;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    if (force.order === Order.RequestSupport && force.isEngaged) calls += 1;
  }
  faction.supportedFire +=
    faction.fireSupport * pay<T>(faction, calls * faction.fireSupportCost, ConflictCause.FireSupport);
}

/** Unpaid upkeep is a shortfall of supply. */
export function payUpkeep<T>(faction: Faction): void {
  let upkeep: f64 = 0;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    upkeep += conflict.forces.at(i).upkeep * conflict.forces.at(i).strength;
  }
  const income = (faction.income + faction.regionIncome) * backingOf(faction);
  pay<T>(faction, -income, ConflictCause.Income);
  const paid = pay<T>(faction, upkeep * faction.traits.logisticsCost + faction.technologyUpkeep, ConflictCause.Upkeep);
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    force.supply = conflict.supply ? force.supply * paid : paid;
  }
}

/** Recruits join the forces that have room, in proportion to it. */
export function recruit<T>(faction: Faction): void {
  let room: f64 = 0;
  for (let i = faction.firstForce; i < faction.endForce; i++) room += roomIn(conflict.forces.at(i));
  if (room === 0) return;
  const wanted = lesser(faction.recruitRate * backingOf(faction), room);
  const share = (wanted * pay<T>(faction, wanted * faction.recruitCost, ConflictCause.Recruitment)) / room;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    const recruits = share * roomIn(force);
    if (recruits > 0) gain<T>(force, inUnits(force, recruits), ConflictCause.Recruitment);
  }
}

/** Recruits reach a force that survives, out of battle, on friendly ground, as far as supply does. */
function roomIn(force: Force): f64 {
  const room = force.fullStrength * force.faction.recruitLimit - force.strength;
  if (room <= 0 || force.strength === 0 || force.hasFought) return 0;
  return force.faction.isFriendOf(force.region.holder) ? room * force.supply : 0;
}
