// What a force's fire is multiplied by, and a side's losses divided by. Both hold for the whole tick.

import { lesser } from "../../maths";
import { run } from "../../run/state";
import { Combat, Side } from "../battle-state";
import { Order } from "../doctrine";
import { drawNoise, Salt } from "../draws";
import { Faction } from "../factions";
import { countEnemyTypes, matchUp } from "../force-types";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";

/** Fills a side from the forces of `first`'s faction, and returns the next faction's first. */
export function fillSide(side: Side, first: Force, region: Region): Force | null {
  const combat = conflict.combat;
  const faction = first.faction;
  const foughtAt = faction.hasEnemyIn(region) ? run.clock : 0;
  const noise = 1 + drawNoise(faction, Salt.Fire, region.salt, combat.noise);
  if (conflict.typesMatter) countEnemyTypes(faction, region);
  faction.side = side;
  side.faction = faction;

  let strength: f64 = 0;
  let aimedFire: f64 = 0;
  let areaFire: f64 = 0;
  let weakest: f64 = Infinity;
  let inflow: f64 = 0;
  let dugIn: f64 = 0;
  let force = first;
  while (true) {
    const own = force.strength;
    const modifier = noise * modifierOf(force, faction, region, combat);
    const aimed = modifier * force.aimedPower;
    const area = modifier * force.areaPower;
    force.aimedFire = aimed;
    force.areaFire = area;
    force.left = own;
    force.foughtAt = foughtAt;
    strength += own;
    aimedFire += own * aimed;
    areaFire += own * area;
    // Whether a force defends is as good as random, so a branch on it would often be mispredicted.
    dugIn += f64(i32(force.order === Order.Defend)) * (own + force.inflow);
    if (force.inflow > 0) inflow += force.inflow;
    else weakest = lesser(own, weakest);

    const next = force.nextInRegion;
    if (!next) break;
    if (next.faction !== faction) break;
    force = next;
  }
  side.strength = strength;
  side.aimedFire = aimedFire;
  side.areaFire = areaFire;
  side.weakest = weakest;
  side.survival = 1;

  let exposure = 1 / (faction.traits.protection * select<f64>(region.cover, 1, region.holder === faction));
  if (faction.isFriendOf(region.holder)) {
    exposure *= 1 + (dugIn / (strength + inflow)) * (1 / combat.digIn - 1);
  }
  side.exposure = exposure;
  side.inflow = inflow;
  return force.nextInRegion;
}

export function modifierOf(force: Force, faction: Faction, region: Region, combat: Combat): f64 {
  let modifier = force.equipment;
  modifier *= (1 - combat.moraleEffect * (1 - force.morale)) * (1 - combat.supplyEffect * (1 - force.supply));
  if (faction.supportingFire > 0) modifier *= 1 + f64(force.order === Order.RequestSupport) * faction.supportingFire;
  return conflict.typesMatter ? modifier * matchUp(force.type, region) : modifier;
}
