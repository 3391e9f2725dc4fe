// What a force's fire is multiplied by, and a side's losses divided by. Both hold for the whole tick.

import { lesser } from "../../maths";
import { run } from "../../run/state";
import { Side } from "../battle-state";
import { Order } from "../doctrine";
import { drawNoise, Salt } from "../draws";
import { oneIf } from "../either";
import { Faction } from "../factions";
import { countEnemyTypes, matchUp } from "../force-types";
import { Force, readinessOf } from "../forces";
import { coverFor, Region } from "../map";
import { conflict } from "../state";

/** Fills a side from the forces of `first`'s faction, and returns the next faction's first. */
export function fillSide(side: Side, first: Force, region: Region): Force | null {
  const faction = first.faction;
  const foughtAt = select<i32>(run.clock, 0, faction.hasEnemyIn(region));
  if (conflict.typesMatter) countEnemyTypes(faction, region);
  const noise = 1 + drawNoise(faction, Salt.Fire, region.salt, conflict.combat.noise);
  faction.side = side;
  side.faction = faction;

  let strength: f64 = 0;
  let fire = f64x2.splat(0);
  let weakest = first.strength;
  let force = first;
  while (true) {
    const own = force.strength;
    const perUnit = f64x2.mul(f64x2.splat(noise * modifierOf(force, faction, region)), force.powers);
    force.unitFire = perUnit;
    force.left = own;
    force.foughtAt = foughtAt;
    strength += own;
    fire = f64x2.add(fire, f64x2.mul(f64x2.splat(own), perUnit));
    weakest = lesser(own, weakest);

    const next = force.nextInRegion;
    if (!next) break;
    if (next.faction !== faction) break;
    force = next;
  }
  side.strength = strength;
  side.aimedFire = f64x2.extract_lane(fire, 0);
  side.areaFire = f64x2.extract_lane(fire, 1);
  side.weakest = weakest;
  side.inflow = 0;
  side.survival = 1;
  side.exposure = 1 / (first.protection * coverFor(region.holder === faction, region));

  const end = force.nextInRegion;
  if (conflict.hasReinforcements) addArrivals(side, first, end);
  if (conflict.digsIn) digIn(side, first, end, region);
  return end;
}

/** A force that is being reinforced cannot be destroyed. @noinline */
function addArrivals(side: Side, first: Force | null, end: Force | null): void {
  side.weakest = Infinity;
  for (let force = first; force && force !== end; force = force!.nextInRegion) {
    if (force.inflow > 0) side.inflow += force.inflow;
    else side.weakest = lesser(force.strength, side.weakest);
  }
}

/** @noinline */
function digIn(side: Side, first: Force | null, end: Force | null, region: Region): void {
  if (!side.faction.isFriendOf(region.holder)) return;
  let dugIn: f64 = 0;
  for (let force = first; force && force !== end; force = force!.nextInRegion)
    dugIn += oneIf(force.order === Order.Defend) * (force.strength + force.inflow);
  side.exposure *= 1 + (dugIn / (side.strength + side.inflow)) * (1 / conflict.combat.digIn - 1);
}

export function modifierOf(force: Force, faction: Faction, region: Region): f64 {
  let modifier = readinessOf(force);
  if (conflict.hasFireSupport) modifier *= 1 + oneIf(force.order === Order.RequestSupport) * faction.supportingFire;
  return conflict.typesMatter ? modifier * matchUp(force.type, region) : modifier;
}
