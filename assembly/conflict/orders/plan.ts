// A faction's plan: what each region is worth, and how well it would be supplied. It rests on belief alone.
// Plans are cached, so whatever this file reads must be part of the key in plan-key.ts.
import { greater, lesser } from "../../maths";
import { following, List } from "../../run/list";
import { Doctrine, keepsToBorders, Objective, sparesCivilians } from "../doctrine";
import { either } from "../either";
import { Faction } from "../factions";
import { conflict } from "../state";
import { findLines, markPassage } from "../supply-lines";
import { TINY } from "./odds";

/** A region is worth at most this many of the best goal. */
const MAX_STAKE: f64 = 4;

/** What a plan makes of one region. */
@unmanaged
export class Prospect {
  /** Its worth, and the same if it is a goal or else 0. In a finished plan both are shares of the best goal's. */
  stake: f64;
  prize: f64;
  /** The cost of entering, which is infinite where an avoid condition forbids it. */
  step: f64;
  /** A goal of half the top worth counts as lying one `horizon` further off, and no goal as infinitely far. */
  handicap: f64;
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
  plan.length = conflict.regions.length;
  if (conflict.supply) expectSupply(plan, faction);
  else
    for (let prospect = plan.start, end = plan.end; prospect !== end; prospect = following(prospect))
      prospect.supply = 1;
  const topWorth = appraise(plan, faction, doctrine);
  const perTop = 1 / (topWorth + TINY);
  for (let prospect = plan.start, end = plan.end; prospect !== end; prospect = following(prospect)) {
    prospect.handicap = doctrine.horizon * ((topWorth + TINY) / prospect.prize - 1);
    prospect.isVital = prospect.stake >= 2 * topWorth;
    prospect.stake = topWorth > 0 ? lesser(prospect.stake / topWorth, MAX_STAKE) : f64(prospect.stake > 0);
    prospect.prize *= perTop;
  }
}

function expectSupply(plan: Plan, faction: Faction): void {
  let passages: u64 = 0;
  let outlook = faction.outlooks.start;
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region)) {
    const isSource = region.isSource & (outlook.holder === faction);
    passages += markPassage(region, faction.isFriendOf(outlook.holder), region.firstEnemy !== null, isSource);
    outlook = following(outlook);
  }
  let line = findLines(passages).start;
  for (let prospect = plan.start, end = plan.end; prospect !== end; prospect = following(prospect)) {
    prospect.supply = line.reach;
    line = following(line);
  }
}

/** Returns the worth of the best goal. */
function appraise(plan: Plan, faction: Faction, doctrine: Doctrine): f64 {
  const avoidsEnemyLand = keepsToBorders(doctrine);
  const avoidsCivilians = sparesCivilians(faction, doctrine);
  let topWorth: f64 = 0;
  let region = conflict.regions.start;
  let outlook = faction.outlooks.start;
  for (let prospect = plan.start, end = plan.end; prospect !== end; prospect = following(prospect)) {
    const objective = outlook.objective;
    const isEnemys = faction.isEnemyOf(outlook.holder);
    const isFriends = faction.isFriendOf(outlook.holder);
    const hasEnemies = region.firstEnemy !== null;
    const isAvoided = (avoidsEnemyLand & isEnemys) | (avoidsCivilians & hasEnemies & (region.civilians > 0));
    const isOpen = (objective !== Objective.RedLine) & !isAvoided;

    let worth = doctrine.expansion * region.value + f64(hasEnemies) * doctrine.aggression;
    worth += f64(objective === Objective.Primary) * doctrine.primaryWeight;
    worth += f64(objective === Objective.Secondary) * doctrine.secondaryWeight;
    const prize = worth * f64(isOpen & (hasEnemies | !isFriends));
    const step = region.cost * (1 + doctrine.supply * (1 - prospect.supply));
    topWorth = greater(topWorth, prize);

    prospect.stake = worth;
    prospect.prize = prize;
    prospect.step = either(
      isOpen,
      step * (1 + f64(hasEnemies | isEnemys) * (conflict.movement.contested - 1)),
      Infinity,
    );
    prospect.hasEnemies = hasEnemies;
    prospect.isEnemys = isEnemys;
    prospect.isGoal = prize > 0;
    prospect.isFriends = isFriends;
    prospect.isOpen = isOpen;
    prospect.isRefuge = isOpen & !(hasEnemies | isEnemys);
    region = following(region);
    outlook = following(outlook);
  }
  return topWorth;
}
