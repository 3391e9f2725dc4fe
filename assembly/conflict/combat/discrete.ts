// The exact Markov process, one unit at a time (Gillespie 1977). Reinforcements land at evenly spaced instants.

import { Fault, failAt, MAX_DISCRETE_STRENGTH } from "../../run/fault";
import { run } from "../../run/state";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { findHazards, sideCount, sumSides } from "./sides";

/** @noinline */
export function fightUnitByUnit(region: Region): void {
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (max(force.strength, force.arriving) > MAX_DISCRETE_STRENGTH) failAt(Fault.TooManyUnits, 0, 0);
    force.arrived = 0;
  }

  let address = u64(run.clock) << 36;
  for (let time: f64 = 0; ; sumSides(region)) {
    const rate = rateOfLosses();
    const lander = nextToLand(region);
    const deadline = lander ? landingTime(lander) : 1;
    // The process has no memory, so a wait that a landing cuts short can be drawn afresh.
    time = rate > 0 ? time - Math.log(region.stream.uniform(address++)) / rate : deadline;
    if (time < deadline) {
      loseUnit(region, rate * region.stream.uniform(address++));
    } else if (lander) {
      time = deadline;
      lander.arrived += 1;
      lander.left += 1;
    } else {
      return;
    }
  }
}

function rateOfLosses(): f64 {
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    side.strengthNow = side.strength;
    side.aimedNow = side.aimedFire;
    side.areaNow = side.areaFire;
  }
  findHazards();
  let rate: f64 = 0;
  for (let i = 0; i < sideCount; i++) rate += conflict.sides.at(i).hazard * conflict.sides.at(i).strength;
  return rate;
}

function landingTime(force: Force): f64 {
  return (force.arrived + 0.5) / force.arriving;
}

function nextToLand(region: Region): Force | null {
  let next: Force | null = null;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (force.arrived >= force.arriving) continue;
    if (!next || landingTime(force) < landingTime(next)) next = force;
  }
  return next;
}

/** `target` is uniform up to the total rate. */
function loseUnit(region: Region, target: f64): void {
  let rest = target;
  let victim = region.firstForce!;
  for (let force = region.firstForce; force && rest >= 0; force = force!.nextInRegion) {
    const rate = force.faction.side.hazard * force.left;
    if (rate > 0) victim = force;
    rest -= rate;
  }
  const left = victim.left - 1;
  victim.left = left > (victim.inflow > 0 ? 0 : conflict.combat.destroyedBelow) ? left : 0;
}
