// A faction's plan: what each region is worth, and how far it is from a goal and from supply. It rests on belief alone.
// Plans are cached, so whatever this file reads must be part of the key in plan-key.ts.
import { greater, lesser } from "../../maths";
import { List } from "../../run/list";
import { Doctrine, keepsToBorders, Objective, sparesCivilians } from "../doctrine";
import { Faction } from "../factions";
import { Region } from "../map";
import { findPaths, openRegion } from "../paths";
import { conflict } from "../state";
import { reachAt } from "../supply";
import { TINY } from "./odds";

/** A region is worth at most this many of the best goal. */
const MAX_STAKE: f64 = 4;

/** What a plan makes of one region. */
@unmanaged
export class Prospect {
  /** Its worth, and the same if it is a goal or else 0. In a finished plan both are shares of the best goal's. */
  stake: f64;
  prize: f64;
  /** The cost of entering, which is infinite where an avoid condition forbids it, and of going on to a goal. */
  step: f64;
  distance: f64;
  /** 1 at the best goal, falling towards a half with distance, so that a far goal still draws. */
  pull: f64;
  supply: f64;
  hasEnemies: bool;
  isEnemys: bool;
  isGoal: bool;
  /** It is worth twice the best goal, or more. */
  isVital: bool;
  isFriends: bool;
  /** It may be entered, and it may be withdrawn to. */
  isOpen: bool;
  isRefuge: bool;
}

export type Plan = List<Prospect>;

/** Needs the faction's picture of its enemies on the map. */
export function makePlan(plan: Plan, faction: Faction, doctrine: Doctrine): void {
  const regions = conflict.regions;
  plan.length = regions.length;
  if (conflict.supply) expectSupplyLines(faction);
  let topWorth: f64 = 0;
  for (let i = 0, count = regions.length; i < count; i++) {
    appraise(regions.at(i), plan.at(i), faction, doctrine);
    topWorth = greater(topWorth, plan.at(i).prize);
  }
  findGoals(plan, topWorth, doctrine.horizon);
}

function expectSupplyLines(faction: Faction): void {
  const regions = conflict.regions;
  for (let i = 0; i < regions.length; i++) {
    const region = regions.at(i);
    const holder = faction.outlooks.at(i).holder;
    const step = region.firstEnemy ? region.hostileCost : region.cost;
    openRegion(
      region,
      region.isSource && holder === faction ? 0 : Infinity,
      faction.isFriendOf(holder) ? step : Infinity,
    );
  }
  findPaths();
}

function appraise(region: Region, prospect: Prospect, faction: Faction, doctrine: Doctrine): void {
  const outlook = faction.outlookOn(region);
  const holder = outlook.holder;
  const supply = conflict.supply ? reachAt(region) : 1;
  const isEnemys = faction.isEnemyOf(holder);
  const isFriends = faction.isFriendOf(holder);
  const hasEnemies = region.firstEnemy !== null;
  const isOpen = outlook.objective !== Objective.RedLine && !isAvoided(region, isEnemys, faction, doctrine);

  let worth = doctrine.expansion * region.value + f64(hasEnemies) * doctrine.aggression;
  if (outlook.objective === Objective.Primary) worth += doctrine.primaryWeight;
  if (outlook.objective === Objective.Secondary) worth += doctrine.secondaryWeight;
  const prize = worth * f64(isOpen & (hasEnemies | !isFriends));
  const step = region.cost * (1 + doctrine.supply * (1 - supply));

  prospect.stake = worth;
  prospect.prize = prize;
  prospect.step =
    isOpen & !region.isBypassed
      ? step * (1 + f64(hasEnemies | isEnemys) * (conflict.movement.contested - 1))
      : Infinity;
  prospect.supply = supply;
  prospect.hasEnemies = hasEnemies;
  prospect.isEnemys = isEnemys;
  prospect.isGoal = prize > 0;
  prospect.isFriends = isFriends;
  prospect.isOpen = isOpen;
  prospect.isRefuge = isOpen & !(hasEnemies | isEnemys);
}

function isAvoided(region: Region, isEnemys: bool, faction: Faction, doctrine: Doctrine): bool {
  if (keepsToBorders(doctrine) && isEnemys) return true;
  return sparesCivilians(faction, doctrine) && region.firstEnemy !== null && region.civilians > 0;
}

/** A goal of half the top worth counts as lying one `horizon` further off, and no goal as infinitely far. */
function findGoals(plan: Plan, topWorth: f64, horizon: f64): void {
  const regions = conflict.regions;
  const count = regions.length;
  const perTop = 1 / (topWorth + TINY);
  for (let i = 0; i < count; i++) {
    const prospect = plan.at(i);
    const start = prospect.step < Infinity ? horizon * ((topWorth + TINY) / prospect.prize - 1) : Infinity;
    openRegion(regions.at(i), start, prospect.step);
    prospect.isVital = prospect.stake >= 2 * topWorth;
    prospect.stake = topWorth > 0 ? lesser(prospect.stake / topWorth, MAX_STAKE) : f64(prospect.stake > 0);
    prospect.prize *= perTop;
  }
  findPaths();
  for (let i = 0; i < count; i++) {
    const distance = regions.at(i).distance;
    plan.at(i).distance = distance;
    plan.at(i).pull = 0.5 + (0.5 * horizon) / (horizon + distance);
  }
}
