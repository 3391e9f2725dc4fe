// What resources pay for: upkeep first, then recruits. Fire support is paid as it is called.

import { lesser } from "../maths";
import { change } from "../run/trace";
import { Order } from "./doctrine";
import { Faction } from "./factions";
import { Force, gain, inUnits } from "./forces";
import { ConflictCause } from "./notes";
import { conflict } from "./state";

function resourcesOf(faction: Faction): usize {
  return changetype<usize>(faction) + offsetof<Faction>("resources");
}

/** Pays what it can, and returns that share. */
function pay<T>(faction: Faction, resources: f64, cost: f64, cause: i32): f64 {
  if (resources >= cost) {
    change<T>(resourcesOf(faction), resources - cost, cause);
    return 1;
  }
  change<T>(resourcesOf(faction), 0, cause);
  return resources / cost;
}

/** @noinline */
export function payForSupport<T>(faction: Faction): void {
  let calls: f64 = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (force.order === Order.RequestSupport && force.isEngaged) calls += 1;
  }
  faction.supportingFire =
    faction.fireSupport *
    pay<T>(faction, faction.resources, calls * faction.fireSupportCost, ConflictCause.FireSupport);
}

/** Unpaid upkeep is a shortfall of supply. */
export function payUpkeep<T>(faction: Faction): void {
  let upkeep: f64 = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    upkeep += force.upkeep * force.strength;
    if (!conflict.supply) force.supply = 1;
  }
  const resources = faction.resources + (faction.income + faction.regionIncome) * faction.backing;
  change<T>(resourcesOf(faction), resources, ConflictCause.Income);
  const cost = upkeep * faction.traits.logisticsCost + faction.technologyUpkeep;
  const paid = pay<T>(faction, resources, cost, ConflictCause.Upkeep);
  if (paid < 1) for (let force = faction.firstInPlay; force; force = force!.nextInPlay) force.supply *= paid;
}

/** Recruits join the forces out of battle that have room, in proportion to it. */
export function recruit<T>(faction: Faction): void {
  let room: f64 = 0;
  let wanting: Force | null = null;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (force.hasFought) continue;
    const own = roomIn(force, faction);
    if (!(own > 0)) continue;
    force.room = own;
    room += own;
    force.nextInGroup = wanting;
    wanting = force;
  }
  if (!(room > 0)) return;
  const wanted = lesser(faction.recruitRate * faction.backing, room);
  const share =
    (wanted * pay<T>(faction, faction.resources, wanted * faction.recruitCost, ConflictCause.Recruitment)) / room;
  for (let force = wanting; force; force = force!.nextInGroup) {
    gain<T>(force, inUnits(force, share * force.room), ConflictCause.Recruitment);
  }
}

/** Recruits reach a force that survives, on friendly ground, as far as supply does. */
function roomIn(force: Force, faction: Faction): f64 {
  const room = force.fullStrength * faction.recruitLimit - force.strength;
  if (!(force.strength > 0)) return 0;
  return faction.isFriendOf(force.region.holder) ? room * force.supply : 0;
}
