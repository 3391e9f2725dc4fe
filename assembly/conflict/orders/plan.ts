// A faction's plan: where it may go, what each region is worth, and how well it would be supplied. It rests on belief
// alone. Routes are cached, so whatever they read of it must be part of their key.

import { greater, lesser } from "../../maths";
import { following, List } from "../../run/list";
import { Doctrine, keepsToBorders, Objective, sparesCivilians } from "../doctrine";
import { oneIf } from "../either";
import { Faction, Outlook } from "../factions";
import { coverFor, Region } from "../map";
import { conflict } from "../state";
import { findLines, Line, markPassages } from "../supply-lines";
import { withoutFirst } from "../zones";
import { TINY } from "./hosts";

/** A region is worth at most this many of the best goal. */
const MAX_STAKE: f64 = 4;

/** That of the faction that is deciding. Its sets of regions are in the zones. */
@unmanaged
export class Plan {
  /** The worth of the best goal. */
  topWorth: f64;
  linesKey: u64;
  /** Null where there is no supply to run short of. */
  lines: List<Line> | null;
  outlooks: List<Outlook>;
}

export const plan = changetype<Plan>(memory.data(offsetof<Plan>(), 8));

export function deriveWorth(faction: Faction, doctrine: Doctrine): void {
  let region = conflict.regions.start;
  for (
    let outlook = faction.outlooks.start, end = faction.outlooks.end;
    outlook !== end;
    outlook = following(outlook)
  ) {
    const land = doctrine.expansion * region.value;
    let weight: f64 = 0;
    if (outlook.objective === Objective.Primary) weight = doctrine.primaryWeight;
    else if (outlook.objective === Objective.Secondary) weight = doctrine.secondaryWeight;
    outlook.cover = coverFor(outlook.holder === faction, region);
    outlook.worth = land + weight;
    outlook.hostileWorth = land + doctrine.aggression + weight;
    region = following(region);
  }
}

/** Needs the faction's picture. */
export function makePlan(faction: Faction, doctrine: Doctrine): void {
  plan.outlooks = faction.outlooks;
  let topWorth: f64 = 0;
  let linesKey = conflict.costKey;
  let territory = faction.territories.start;
  const end = conflict.zones.end;
  let zone = conflict.zones.start;
  do {
    let avoided = territory.redLines;
    if (keepsToBorders(doctrine)) avoided |= territory.enemyLand;
    if (sparesCivilians(faction, doctrine)) avoided |= zone.enemies & zone.inhabited;
    const open = zone.all & ~avoided;
    const wanted = open & (zone.enemies | ~territory.friendLand);
    zone.friendLand = territory.friendLand;
    zone.enemyLand = territory.enemyLand;
    zone.open = open;
    zone.wanted = wanted;
    for (let set = wanted; set; set = withoutFirst(set)) topWorth = greater(topWorth, worthOf(zone.firstOf(set)));
    if (conflict.supply) linesKey += markPassages(zone, territory.own, territory.friendLand, zone.enemies);
    territory = following(territory);
    zone = following(zone);
  } while (zone !== end);
  plan.topWorth = topWorth;
  plan.linesKey = linesKey;
  plan.lines = conflict.supply ? findLines(linesKey) : null;
}

/** `hostileWorth` follows `worth`, so whether it has enemies picks a field, and needs no branch. */
export function worthOf(region: Region): f64 {
  const outlook = changetype<usize>(plan.outlooks.at(region.index));
  return load<f64>(outlook + 8 * usize(region.firstEnemy !== null), offsetof<Outlook>("worth"));
}

/** Its worth, as a multiple of the best goal's. */
export function stakeIn(region: Region): f64 {
  const worth = worthOf(region);
  return plan.topWorth > 0 ? lesser(worth / plan.topWorth, MAX_STAKE) : f64(worth > 0);
}

/** The same if it is a goal, or else 0. */
export function prizeIn(region: Region): f64 {
  return worthOf(region) * oneIf(region.isIn(region.zone.wanted)) * (1 / (plan.topWorth + TINY));
}

export function isGoal(region: Region): bool {
  return region.isIn(region.zone.wanted) & (worthOf(region) > 0);
}

/** It is worth twice the best goal, or more. */
export function isVital(region: Region): bool {
  return worthOf(region) >= 2 * plan.topWorth;
}

export function isFriendLand(region: Region): bool {
  return region.isIn(region.zone.friendLand);
}

export function isOpen(region: Region): bool {
  return region.isIn(region.zone.open);
}

export function supplyIn(region: Region): f64 {
  const lines = plan.lines;
  return lines ? lines.at(region.index).reach : 1;
}
