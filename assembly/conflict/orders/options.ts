// What each order promises a force: control to gain, supply, the risk of defeat and a political cost.
import { lesser } from "../../rules/maths";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { Doctrine, Outlook } from "./plan";
import { Order, offer } from "./scores";

/** An enemy next door may attack, and a friend next door may come. */
const NEXT_DOOR: f64 = 0.5;
/** A region is worth at most this many of the best goal. */
const MOST_STAKE: f64 = 4;
const CALL_BONUS: f64 = 0.5;
const GROUND_GIVEN: f64 = 0.1;

export function offerOptions<T>(force: Force, doctrine: Doctrine): void {
  const here = force.region;
  let threat: f64 = 0;
  let help: f64 = 0;
  for (let i = 0; i < here.borders.length; i++) {
    const neighbour = here.borders.at(i).to;
    threat += neighbour.enemies;
    if (neighbour.enemies === 0) help += neighbour.friends;
  }

  const isEngaged = here.enemies > 0;
  if (isEngaged) offerToFight<T>(force, doctrine, help);
  else offerToStay<T>(force, threat);
  if (force.speed * force.faction.traits.mobility === 0) return;
  if (!isEngaged && force.morale >= conflict.movement.routBelow) offerToAdvance<T>(force, doctrine);
  if (isEngaged || threat > 0 || force.supply < 1) offerToWithdraw<T>(force);
}

/** The chance of winning, by the square law. `edge` multiplies the friends' fighting strength. */
function odds(friends: f64, enemies: f64, edge: f64): f64 {
  if (enemies === 0) return 1;
  const own = friends * friends * edge;
  return own / (own + enemies * enemies);
}

function edgeIn(faction: Faction, region: Region, outlook: Outlook): f64 {
  if (outlook.holder === faction) return region.cover;
  return faction.isEnemyOf(outlook.holder) ? 1 / region.cover : 1;
}

function stakeIn(faction: Faction, outlook: Outlook): f64 {
  if (outlook.worth === 0) return 0;
  return faction.topWorth > 0 ? lesser(outlook.worth / faction.topWorth, MOST_STAKE) : 1;
}

/** 1 at the best goal, falling towards a half with distance, so that a far goal still draws. */
function appeal(distance: f64, doctrine: Doctrine): f64 {
  return distance < Infinity ? 0.5 + (0.5 * doctrine.horizon) / (doctrine.horizon + distance) : 0;
}

function offerToFight<T>(force: Force, doctrine: Doctrine, help: f64): void {
  const faction = force.faction;
  const here = force.region;
  const outlook = faction.outlookOn(here);
  const stake = max(stakeIn(faction, outlook), appeal(outlook.distance, doctrine));
  const edge = edgeIn(faction, here, outlook);

  const standing = odds(here.friends, here.enemies, edge);
  offer<T>(force, Order.Hold, here, stake * standing, force.supply, 1 - standing, here.civilians);
  if (faction.isFriendOf(outlook.holder)) {
    const dugIn = odds(here.friends, here.enemies, edge * conflict.combat.digIn);
    offer<T>(force, Order.Defend, here, stake * dugIn, force.supply, 1 - dugIn, here.civilians);
  }
  const fire = faction.resources >= faction.fireSupportCost ? 1 + faction.fireSupport : 1;
  if (help > 0 || fire > 1) {
    const helped = odds(here.friends + NEXT_DOOR * help, here.enemies, edge * fire);
    offer<T>(force, Order.RequestSupport, here, stake * helped, force.supply, 1 - helped, here.civilians * fire);
  }
}

/** Holding rests a force, which lessens its risk. Defending counts for as much as the region needs this force. */
function offerToStay<T>(force: Force, threat: f64): void {
  const faction = force.faction;
  const here = force.region;
  const outlook = faction.outlookOn(here);
  const edge = edgeIn(faction, here, outlook);
  const claim = outlook.isGoal ? 1 + stakeIn(faction, outlook) : 0;
  const risk = NEXT_DOOR * (1 - odds(here.friends, threat, edge));
  offer<T>(force, Order.Hold, here, claim, force.supply, risk - needOfRest(force), 0);

  if (threat === 0 || !faction.isFriendOf(outlook.holder)) return;
  const others = max(here.friends - force.strength * force.quality, 0);
  const needed = NEXT_DOOR * stakeIn(faction, outlook) * (1 - odds(others, threat, edge));
  const dugIn = odds(here.friends, threat, edge * conflict.combat.digIn);
  offer<T>(force, Order.Defend, here, needed, force.supply, NEXT_DOOR * (1 - dugIn), 0);
}

function needOfRest(force: Force): f64 {
  const attrition = conflict.attrition;
  if (!attrition) return 0;
  const weary = attrition.moraleRecovery > 0 ? max(force.fullMorale - force.morale, 0) : 0;
  return force.supply * (attrition.repair > 0 ? weary + 1 - force.equipment : weary);
}

function offerToAdvance<T>(force: Force, doctrine: Doctrine): void {
  const faction = force.faction;
  const here = force.region;
  const distance = faction.outlookOn(here).distance;
  const pull = appeal(distance, doctrine);
  for (let i = 0; i < here.borders.length; i++) {
    const there = here.borders.at(i).to;
    const outlook = faction.outlookOn(there);
    if (outlook.step === Infinity) continue;
    // 1 on the best path, and 0 for a step straight back.
    const heading = 1 - (outlook.step + outlook.distance - distance) / (2 * outlook.step);
    let prize = heading > 1e-9 ? pull * heading : 0;
    if (outlook.isGoal) prize = max(prize, stakeIn(faction, outlook));
    if (there.isCalling) prize += CALL_BONUS;
    if (prize === 0) continue;

    const chance = odds(here.friends + there.friends, there.enemies, edgeIn(faction, there, outlook));
    const cost = (there.enemies > 0 ? there.civilians : 0) + (faction.isEnemyOf(outlook.holder) ? conflict.tension : 0);
    offer<T>(force, Order.Advance, there, prize * chance, outlook.expectedSupply, 1 - chance, cost);
  }
}

function offerToWithdraw<T>(force: Force): void {
  const faction = force.faction;
  const borders = force.region.borders;
  for (let i = 0; i < borders.length; i++) {
    const there = borders.at(i).to;
    const outlook = faction.outlookOn(there);
    if (there.enemies > 0 || outlook.step === Infinity || faction.isEnemyOf(outlook.holder)) continue;
    offer<T>(force, Order.Withdraw, there, -GROUND_GIVEN, outlook.expectedSupply, 0, 0);
  }
}
