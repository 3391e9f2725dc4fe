// What a force's fire is multiplied by, and a side's losses divided by. Both hold for the whole tick.
import { run } from "../../run/state";
import { Force } from "../forces";
import { luckOf, Question } from "../luck";
import { Region } from "../map";
import { Order } from "../orders/scores";
import { conflict } from "../state";
import { Side } from "./sides";
import { countEnemyTypes, matchUp } from "./types";

/** Fills a side from the forces of `first`'s faction, and returns the next faction's first. */
export function drawUp(side: Side, first: Force, region: Region): Force | null {
  const combat = conflict.combat;
  const faction = first.faction;
  const foughtAt = faction.hasEnemyIn(region) ? run.moment : 0;
  const luck = combat.noise > 0 ? 1 + combat.noise * (2 * luckOf(faction.stream, Question.Fire, region.salt) - 1) : 1;
  if (conflict.typesMatter) countEnemyTypes(faction, region);
  faction.side = side;
  side.faction = faction;
  side.clear();

  let inflow: f64 = 0;
  let dugIn: f64 = 0;
  let force: Force | null = first;
  while (force) {
    if (force.faction !== faction) break;
    let modifier = luck * force.equipment;
    modifier *= (1 - combat.moraleEffect * (1 - force.morale)) * (1 - combat.supplyEffect * (1 - force.supply));
    if (conflict.typesMatter) modifier *= matchUp(force.type, region);
    if (force.order === Order.RequestSupport) modifier *= faction.supportedFire;
    if (force.order === Order.Defend) dugIn += force.strength + force.inflow;
    force.aimedFire = modifier * force.aimedPower;
    force.areaFire = modifier * force.areaPower;
    force.left = force.strength;
    force.foughtAt = foughtAt;
    inflow += force.inflow;
    side.count(force);
    force = force.nextInRegion;
  }

  let exposure = 1 / (region.holder === faction ? faction.traits.protection * region.cover : faction.traits.protection);
  if (dugIn > 0 && faction.isFriendOf(region.holder)) {
    exposure *= 1 + (dugIn / (side.strength + inflow)) * (1 / combat.digIn - 1);
  }
  side.exposure = exposure;
  side.inflow = inflow;
  return force;
}
