// What each order promises a force: control to gain, supply, the risk of defeat and a political cost.

import { greater } from "../../maths";
import { following } from "../../run/list";
import { Post } from "../command-state";
import { Doctrine, Order } from "../doctrine";
import { either, oneIf } from "../either";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { withoutFirst } from "../zones";
import { approachesTo } from "./approaches";
import { Attackers, addGunsAround, canAdvance, mayStep, prefersRange, weighAttack } from "./attack";
import { addFriend, addShareOf, clearOurs, clearTheirs, theirs } from "./hosts";
import {
  addEnemiesAround,
  addEnemiesIn,
  addEnemyGunsAround,
  addFriendsIn,
  chanceAt,
  hasEnemiesAround,
  improved,
  isBattleSlow,
  NEARLY,
  NEXT_DOOR,
  oddsIn,
} from "./odds";
import { isFriendLand, isGoal, isOpen, isVital, prizeIn, stakeIn, supplyIn } from "./plan";
import { routes } from "./routes";
import { mayWin, mayWinAdvance, offer, offerJointly } from "./scores";

const GROUND_GIVEN: f64 = 0.1;
/** What a friend's request for support adds to the prize for going there. */
const CALL_BONUS: f64 = 0.5;
/** The share of a step's gain that is lost if the region cannot be kept. */
const AT_STAKE: f64 = 0.4;
const WORTH_OF_REST: f64 = 0.75;
/** It gives no ground at better odds than these. */
const EVEN: f64 = 0.5 + NEARLY;

/** With the party `Pledged`, the only attack that is open is the one that the force has chosen. */
export function offerInTheField<T>(force: Force, party: Attackers): void {
  const odds = offerToStay<T>(force);
  if (!(force.pace > 0)) return;
  if (canAdvance(force)) offerToAdvance<T>(force, party);
  if (((odds <= EVEN) | (force.supply < 1)) & mayWin<T>(-GROUND_GIVEN)) offerToWithdraw<T>(force, odds);
}

/** A battle is worth a half at least, so that a force does not leave one that only lies on its way. True if it is slow. */
export function offerInBattle<T>(force: Force, supply: f64): bool {
  const faction = force.faction;
  const here = force.region;
  const worth = stakeIn(here);
  const stake = greater(worth, (1 + worth) * 0.5);
  clearTheirs();
  addEnemiesIn(faction, here);
  clearOurs();
  addFriendsIn(here);
  if (conflict.hasRangedFire) {
    addEnemyGunsAround(here);
    addGunsAround(here);
  }

  const standing = oddsIn(faction, here);
  const isSlow = isBattleSlow();
  offer<T>(Order.Hold, here, stake * chanceAt(standing), supply, 1 - standing, here.civilians);
  if (isFriendLand(here)) {
    const dugIn = improved(standing, conflict.combat.digIn);
    offer<T>(Order.Defend, here, stake * chanceAt(dugIn), supply, 1 - dugIn, here.civilians);
  }
  const fire = faction.resources >= faction.fireSupportCost ? 1 + faction.fireSupport : 1;
  const hasHelp = addReservesAround(here, null);
  if (hasHelp | (fire > 1)) {
    const helped = improved(hasHelp ? oddsIn(faction, here) : standing, fire);
    offer<T>(Order.RequestSupport, here, stake * chanceAt(helped), supply, 1 - helped, here.civilians * fire);
  }
  const mayLeave = (force.pace > 0) & ((standing <= EVEN) | (supply < 1));
  if (mayLeave & mayWin<T>(-GROUND_GIVEN)) offerToWithdraw<T>(force, standing);
  return isSlow;
}

/** Adds the friends next door that could come, and says whether there are any. */
function addReservesAround(region: Region, except: Force | null): bool {
  let hasAny = false;
  for (let part = region.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & ((zone.friends & ~zone.enemies) | zone.hiders); set; set = withoutFirst(set)) {
      for (let force = zone.firstOf(set).firstFriend; force; force = force!.nextFriend) {
        if ((force === except) | force.isInBattle | !(force.pace > 0)) continue;
        addShareOf(force, NEXT_DOOR);
        hasAny = true;
      }
    }
  }
  return hasAny;
}

/** Fills the hosts for an attack on a region from next door, but for this force. False if none could come. */
function expectAttackOn(region: Region, force: Force): bool {
  if (!hasEnemiesAround(region)) return false;
  clearTheirs();
  addEnemiesAround(region, 1);
  if (!(theirs.strength > 0)) return false;
  clearOurs();
  for (let friend = region.firstFriend; friend; friend = friend!.nextFriend) {
    if (friend !== force) addFriend(friend);
  }
  return true;
}

/** The odds of keeping a region, if the force went there and the enemies next door attacked. */
function oddsOfKeeping(region: Region, force: Force): f64 {
  if (!expectAttackOn(region, force)) return 1;
  addFriend(force);
  addReservesAround(region, force);
  return oddsIn(force.faction, region);
}

/**
 * Holding rests a force, which lessens its risk. Defending counts for as much as the region needs this force.
 * Returns the odds of keeping the region.
 */
function offerToStay<T>(force: Force): f64 {
  const here = force.region;
  const stake = stakeIn(here);
  let claim = oneIf(isGoal(here) & !force.isHidden) * (1 + stake);
  if (conflict.hasRangedFire && prefersRange(force)) claim = greater(claim, worthOfShelling(force));
  // Otherwise a quick commander would never give its forces the pauses that a slow one cannot help giving them.
  claim += WORTH_OF_REST * needOfRest(force);
  // A force that hides trusts its cover, and does not run from an enemy that may never find it.
  if (force.hides & conflict.hasHiders || !expectAttackOn(here, force)) {
    offer<T>(Order.Hold, here, claim, force.supply, -needOfRest(force), 0);
    return 1;
  }

  const isAlone = (here.firstFriend === force) & (force.nextFriend === null);
  const without = isAlone | !isFriendLand(here) ? 0 : oddsIn(force.faction, here);
  addFriend(force);
  addReservesAround(here, force);
  const odds = oddsIn(force.faction, here);
  offer<T>(Order.Hold, here, claim, force.supply, NEXT_DOOR * (1 - odds) - needOfRest(force), 0);
  if (!isFriendLand(here)) return odds;
  const dugIn = improved(odds, conflict.combat.digIn);
  const needed = NEXT_DOOR * stake * (1 - without);
  offer<T>(Order.Defend, here, needed, force.supply, NEXT_DOOR * (1 - dugIn), 0);
  return odds;
}

/** The worth of the best battle next door, under way or in prospect, that its fire would reach. */
export function worthOfShelling(force: Force): f64 {
  const borders = force.region.borders;
  let worth: f64 = 0;
  for (let border = borders.start, end = borders.end; border !== end; border = following(border)) {
    const there = border.to;
    if (!there.firstEnemy || !isOpen(there)) continue;
    weighAttack(force.faction, there, Attackers.AllWhoCould);
    if (there.hasFriends | (there.isShelled & (there.odds >= force.faction.leastOdds)))
      worth = greater(worth, 1 + prizeIn(there));
  }
  return worth;
}

function needOfRest(force: Force): f64 {
  const attrition = conflict.attrition;
  if (!attrition) return 0;
  const weary = attrition.moraleRecovery > 0 ? greater(force.fullMorale - force.morale, 0) : 0;
  return force.supply * (attrition.repair > 0 ? weary + 1 - force.equipment : weary);
}

function offerToAdvance<T>(force: Force, party: Attackers): void {
  const here = force.region;
  const distance = routes.at(here.index).distance;
  const horizon = changetype<Doctrine>(force.faction.doctrine).horizon;
  // 1 at the best goal, falling towards a half with distance, so that a far goal still draws.
  const pull = 0.5 + (0.5 * horizon) / (horizon + distance);
  for (let part = here.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & zone.open & ~zone.bypassed; set; set = withoutFirst(set)) {
      const there = zone.firstOf(set);
      const route = routes.at(there.index);
      // 1 on the best path. A step that brings no goal nearer gains nothing, or a force that must wait would wander.
      const isNearer = route.distance < distance * (1 - NEARLY);
      const heading = either(isNearer, 1 - (route.step + route.distance - distance) / (2 * route.step), 0);
      const prize = greater(pull * heading, prizeIn(there)) + oneIf(there.isCalling) * CALL_BONUS;
      const cost = oneIf(there.isIn(zone.enemyLand)) * conflict.tension;
      const hasEnemies = there.firstEnemy !== null;
      if (!((prize > 0) & mayWinAdvance<T>(there, prize, supplyIn(there), cost, hasEnemies))) continue;
      if (!mayStep(force, there)) continue;
      if (hasEnemies) {
        if (party === Attackers.AllWhoCould || force.pledge === there)
          offerToAttack<T>(force, there, prize, cost, party);
      } else {
        const odds = oddsOfKeeping(there, force);
        const kept = 1 - AT_STAKE * (1 - chanceAt(odds));
        offer<T>(Order.Advance, there, prize * kept, supplyIn(there), NEXT_DOOR * (1 - odds), cost);
      }
    }
  }
}

function offerToAttack<T>(force: Force, there: Region, prize: f64, cost: f64, party: Attackers): void {
  weighAttack(force.faction, there, party);
  if (there.odds < force.faction.leastOdds) return;
  if (conflict.hasRangedFire && there.isShelled && prefersRange(force) && force.target !== there) return;
  // Where friends are fighting already, only what they could not win alone is its doing.
  const gain = prize * chanceAt(there.odds) * (1 - there.oddsUnaided);
  offerJointly<T>(there, gain, supplyIn(there), 1 - there.odds, cost + there.civilians);
}

/** At good odds, only to better supply. */
function offerToWithdraw<T>(force: Force, odds: f64): void {
  const here = force.region;
  for (let part = here.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & zone.open & ~(zone.enemies | zone.enemyLand); set; set = withoutFirst(set)) {
      const there = zone.firstOf(set);
      if ((odds > EVEN) & !(supplyIn(there) > supplyIn(here))) continue;
      if (force.isInBattle ? isLastStand(force) : !mayStep(force, there)) continue;
      const risk = force.isInBattle ? 0 : NEXT_DOOR * (1 - oddsOfKeeping(there, force));
      offer<T>(Order.Withdraw, there, -GROUND_GIVEN, supplyIn(there), risk, 0);
    }
  }
}

/** A garrison does not leave a battle that its relief could win. */
function isLastStand(force: Force): bool {
  const post = force.post;
  return post ? (post.region === force.region) & (post.odds >= 0.5) : false;
}

/** To stay away is to lose the objective. It goes by regions that are free of enemies. */
export function offerToReturn<T>(force: Force, post: Post): void {
  const here = force.region;
  const approaches = approachesTo(post, force.faction);
  const cost = approaches.at(here.index).ownCost;
  const stake = 1 + stakeIn(post.region);
  const order = force.isEngaged ? Order.Withdraw : Order.Advance;
  offer<T>(Order.Hold, here, 0, force.supply, 1, 0);
  for (let border = here.borders.start, end = here.borders.end; border !== end; border = following(border)) {
    const there = border.to;
    const beyond = approaches.at(there.index).ownCost;
    if (!(beyond < cost)) continue;
    if (there === post.region ? isLost(post, force.faction) : !isOpen(there) | (there.firstEnemy !== null)) continue;
    offer<T>(order, there, (stake * cost) / (there.cost + beyond), supplyIn(there), 1 - post.odds, 0);
  }
}

function isLost(post: Post, faction: Faction): bool {
  return (post.region.firstEnemy !== null) & !isVital(post.region) & (post.odds < faction.leastOdds / 2);
}
