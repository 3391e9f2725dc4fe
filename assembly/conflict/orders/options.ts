// What each order promises a force: control to gain, supply, the risk of defeat and a political cost.
// A moving war's conditions cannot be predicted, so multiplying by one is quicker here than branching on it.
import { greater, lesser } from "../../rules/maths";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { Doctrine, findGoals, Outlook, TRACE } from "./plan";
import { mayWin, Order, offer } from "./scores";

/** An enemy next door may attack, and a friend next door may come. */
const NEXT_DOOR: f64 = 0.5;
/** A region is worth at most this many of the best goal. */
const MOST_STAKE: f64 = 4;
const CALL_BONUS: f64 = 0.5;
const GROUND_GIVEN: f64 = 0.1;
/** Less than this is rounding. */
const LEAST_HEADING: f64 = 1e-9;

export function offerInTheField<T>(force: Force, doctrine: Doctrine): void {
  const here = force.region;
  const threat = here.threat;
  offerToStay<T>(force, doctrine, threat);
  if (!(force.pace > 0)) return;
  if (force.morale >= conflict.movement.routBelow) offerToAdvance<T>(force.faction, here, doctrine);
  if (threat > 0 || force.supply < 1) offerToWithdraw<T>(force.faction, here, doctrine);
}

function helpFor(region: Region): f64 {
  const borders = region.borders;
  let help: f64 = 0;
  for (let i = 0, count = borders.length; i < count; i++) {
    const neighbour = borders.at(i).to;
    help += neighbour.friends * f64(!(neighbour.enemies > 0));
  }
  return help;
}

/** The chance of winning, by the square law. `edge` multiplies the friends' fighting strength. */
function odds(friends: f64, enemies: f64, edge: f64): f64 {
  const own = friends * friends * edge + TRACE;
  return own / (own + enemies * enemies);
}

function stakeIn(faction: Faction, outlook: Outlook): f64 {
  return faction.topWorth > 0 ? lesser(outlook.worth / faction.topWorth, MOST_STAKE) : f64(outlook.worth > 0);
}

/** A battle is worth a half at least, so that a force does not leave one that only lies on its way. */
export function offerInBattle<T>(faction: Faction, here: Region, doctrine: Doctrine, supply: f64, canMove: bool): void {
  const outlook = faction.outlookOn(here);
  const worth = stakeIn(faction, outlook);
  const stake = greater(worth, (1 + worth) / 2);

  const standing = odds(here.friends, here.enemies, outlook.edge);
  offer<T>(doctrine, Order.Hold, here, stake * standing, supply, 1 - standing, here.civilians);
  if (outlook.isFriends) {
    const dugIn = odds(here.friends, here.enemies, outlook.edge * conflict.combat.digIn);
    offer<T>(doctrine, Order.Defend, here, stake * dugIn, supply, 1 - dugIn, here.civilians);
  }
  const help = helpFor(here);
  const fire = faction.resources >= faction.fireSupportCost ? 1 + faction.fireSupport : 1;
  if (help > 0 || fire > 1) {
    const helped = odds(here.friends + NEXT_DOOR * help, here.enemies, outlook.edge * fire);
    offer<T>(doctrine, Order.RequestSupport, here, stake * helped, supply, 1 - helped, here.civilians * fire);
  }
  if (canMove) offerToWithdraw<T>(faction, here, doctrine);
}

/** Holding rests a force, which lessens its risk. Defending counts for as much as the region needs this force. */
function offerToStay<T>(force: Force, doctrine: Doctrine, threat: f64): void {
  const faction = force.faction;
  const here = force.region;
  const outlook = faction.outlookOn(here);
  const claim = outlook.prize > 0 ? 1 + stakeIn(faction, outlook) : 0;
  const risk = NEXT_DOOR * (1 - odds(here.friends, threat, outlook.edge));
  offer<T>(doctrine, Order.Hold, here, claim, force.supply, risk - needOfRest(force), 0);

  if (!((threat > 0) & outlook.isFriends)) return;
  const others = greater(here.friends - force.strength * force.quality, 0);
  const needed = NEXT_DOOR * stakeIn(faction, outlook) * (1 - odds(others, threat, outlook.edge));
  const dugIn = odds(here.friends, threat, outlook.edge * conflict.combat.digIn);
  offer<T>(doctrine, Order.Defend, here, needed, force.supply, NEXT_DOOR * (1 - dugIn), 0);
}

function needOfRest(force: Force): f64 {
  const attrition = conflict.attrition;
  if (!attrition) return 0;
  const weary = attrition.moraleRecovery > 0 ? greater(force.fullMorale - force.morale, 0) : 0;
  return force.supply * (attrition.repair > 0 ? weary + 1 - force.equipment : weary);
}

function offerToAdvance<T>(faction: Faction, here: Region, doctrine: Doctrine): void {
  if (faction.needsPaths) findGoals(faction, doctrine);
  const distance = faction.outlookOn(here).distance;
  // 1 at the best goal, falling towards a half with distance, so that a far goal still draws.
  const pull = 0.5 + (0.5 * doctrine.horizon) / (doctrine.horizon + distance);
  const perTop = 1 / (faction.topWorth + TRACE);
  const borders = here.borders;
  for (let i = 0, count = borders.length; i < count; i++) {
    const there = borders.at(i).to;
    const outlook = faction.outlookOn(there);
    if (!(outlook.step < Infinity)) continue;
    // 1 on the best path, 0 for a step straight back, and not a number where no path leads to a goal.
    const heading = 1 - (outlook.step + outlook.distance - distance) / (2 * outlook.step);
    const prize = greater(pull * (heading - LEAST_HEADING), outlook.prize * perTop) + CALL_BONUS * f64(there.isCalling);
    if (!(prize > 0)) continue;

    const friends = here.friends + there.friends;
    const chance = odds(friends, there.enemies, outlook.edge);
    // Where friends are fighting already, only what it adds to their odds is its doing.
    const share = chance - f64(outlook.hadEnemies) * odds(there.friends, there.enemies, outlook.edge);
    const risk = greater(1 - chance, NEXT_DOOR * (1 - odds(friends, there.threat, outlook.edge)));
    const cost = f64(outlook.hadEnemies) * there.civilians + f64(outlook.isEnemys) * conflict.tension;
    offer<T>(doctrine, Order.Advance, there, prize * share, outlook.expectedSupply, risk, cost);
  }
}

function offerToWithdraw<T>(faction: Faction, here: Region, doctrine: Doctrine): void {
  if (!mayWin<T>(doctrine, -GROUND_GIVEN)) return;
  const borders = here.borders;
  for (let i = 0, count = borders.length; i < count; i++) {
    const there = borders.at(i).to;
    const outlook = faction.outlookOn(there);
    if (outlook.hadEnemies | outlook.isEnemys | !(outlook.step < Infinity)) continue;
    offer<T>(doctrine, Order.Withdraw, there, -GROUND_GIVEN, outlook.expectedSupply, 0, 0);
  }
}
