// What each order promises a force: control to gain, supply, the risk of defeat and a political cost.
// A moving war's conditions cannot be predicted, so multiplying by one is quicker here than branching on it.

import { greater } from "../../maths";
import { following } from "../../run/list";
import { Order } from "../doctrine";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region, sumAround } from "../map";
import { conflict } from "../state";
import { Plan, Prospect, TINY } from "./plan";
import { mayWin, offer } from "./scores";

/** An enemy next door may attack, and a friend next door may come. */
const NEXT_DOOR: f64 = 0.5;
const GROUND_GIVEN: f64 = 0.1;
/** Less than this is rounding. */
const MIN_HEADING: f64 = 1e-9;

export function offerInTheField<T>(force: Force, plan: Plan): void {
  const here = force.region;
  const threat = threatTo(here);
  offerToStay<T>(force, plan.at(here.index), threat);
  if (!(force.pace > 0)) return;
  if (force.morale >= conflict.movement.routBelow) offerToAdvance<T>(here, plan);
  if ((threat > 0) | (force.supply < 1)) offerToWithdraw<T>(here, plan);
}

function threatTo(region: Region): f64 {
  return sumAround(region, offsetof<Region>("enemies"));
}

/** The chance of winning, by the square law. `edge` multiplies the friends' fighting strength. */
function odds(friends: f64, enemies: f64, edge: f64): f64 {
  const own = friends * friends * edge + TINY;
  return own / (own + enemies * enemies);
}

/** A battle is worth a half at least, so that a force does not leave one that only lies on its way. */
export function offerInBattle<T>(faction: Faction, here: Region, plan: Plan, supply: f64, canMove: bool): void {
  const prospect = plan.at(here.index);
  const stake = greater(prospect.stake, (1 + prospect.stake) / 2);
  const help = sumAround(here, offsetof<Region>("reserves"));

  const standing = odds(here.friends, here.enemies, prospect.edge);
  offer<T>(Order.Hold, here, stake * standing, supply, 1 - standing, here.civilians);
  if (prospect.isFriends) {
    const dugIn = odds(here.friends, here.enemies, prospect.edge * conflict.combat.digIn);
    offer<T>(Order.Defend, here, stake * dugIn, supply, 1 - dugIn, here.civilians);
  }
  const fire = faction.resources >= faction.fireSupportCost ? 1 + faction.fireSupport : 1;
  if (help > 0 || fire > 1) {
    const helped = odds(here.friends + NEXT_DOOR * help, here.enemies, prospect.edge * fire);
    offer<T>(Order.RequestSupport, here, stake * helped, supply, 1 - helped, here.civilians * fire);
  }
  if (canMove) offerToWithdraw<T>(here, plan);
}

/** Holding rests a force, which lessens its risk. Defending counts for as much as the region needs this force. */
function offerToStay<T>(force: Force, prospect: Prospect, threat: f64): void {
  const here = force.region;
  const claim = f64(prospect.isGoal) * (1 + prospect.stake);
  const risk = NEXT_DOOR * (1 - odds(here.friends, threat, prospect.edge));
  offer<T>(Order.Hold, here, claim, force.supply, risk - needOfRest(force), 0);

  if (!((threat > 0) & prospect.isFriends)) return;
  const others = greater(here.friends - force.power, 0);
  const needed = NEXT_DOOR * prospect.stake * (1 - odds(others, threat, prospect.edge));
  const dugIn = odds(here.friends, threat, prospect.edge * conflict.combat.digIn);
  offer<T>(Order.Defend, here, needed, force.supply, NEXT_DOOR * (1 - dugIn), 0);
}

function needOfRest(force: Force): f64 {
  const attrition = conflict.attrition;
  if (!attrition) return 0;
  const weary = attrition.moraleRecovery > 0 ? greater(force.fullMorale - force.morale, 0) : 0;
  return force.supply * (attrition.repair > 0 ? weary + 1 - force.equipment : weary);
}

function offerToAdvance<T>(here: Region, plan: Plan): void {
  const distance = plan.at(here.index).distance;
  const pull = plan.at(here.index).pull;
  for (let border = here.borders.start, end = here.borders.end; border !== end; border = following(border)) {
    const there = border.to;
    const prospect = plan.at(there.index);
    if (!prospect.isOpen) continue;
    // 1 on the best path, 0 for a step straight back, and not a number where no path leads to a goal.
    const heading = 1 - (prospect.step + prospect.distance - distance) / (2 * prospect.step);
    const prize = greater(pull * (heading - MIN_HEADING), prospect.prize) + there.call;
    if (!(prize > 0)) continue;

    const friends = here.friends + there.friends;
    const chance = odds(friends, there.enemies, prospect.edge);
    // Where friends are fighting already, only what it adds to their odds is its doing.
    const share = chance - f64(prospect.hasEnemies) * odds(there.friends, there.enemies, prospect.edge);
    const risk = greater(1 - chance, NEXT_DOOR * (1 - odds(friends, threatTo(there), prospect.edge)));
    const cost = f64(prospect.hasEnemies) * there.civilians + f64(prospect.isEnemys) * conflict.tension;
    offer<T>(Order.Advance, there, prize * share, prospect.supply, risk, cost);
  }
}

function offerToWithdraw<T>(here: Region, plan: Plan): void {
  if (!mayWin<T>(-GROUND_GIVEN)) return;
  for (let border = here.borders.start, end = here.borders.end; border !== end; border = following(border)) {
    const there = border.to;
    const prospect = plan.at(there.index);
    if (!prospect.isRefuge) continue;
    offer<T>(Order.Withdraw, there, -GROUND_GIVEN, prospect.supply, 0, 0);
  }
}
