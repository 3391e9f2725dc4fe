import { run } from "../../run/state";
import { isTraced, record, Silent } from "../../run/trace";
import { Post } from "../command-state";
import { Doctrine, keepsToBorders, Order, Reason } from "../doctrine";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { Attackers, canAdvance, prefersRange, releaseSpares, waitOf, weighAttack } from "./attack";
import { isOnTheWayBack, mayLeaveFor, mustReturn, postGuards } from "./guard";
import { offerInBattle, offerInTheField, offerToReturn, worthOfShelling } from "./options";
import { drawPicture } from "./picture";
import { makePlan } from "./plan";
import { findRoutes } from "./routes";
import { ranking, startRanking, weighFor } from "./scores";

/** With no news, a force that stays is thought about again this often. */
const REVIEW_TICKS = 4;
/** An attack under way is called off only at this share of the odds that it needed. */
const RESOLVE: f64 = 0.9;

/** No order is obeyed before the movement phase, so all factions decide on the same tick. */
export function giveOrders<T>(): void {
  const isReview = u32(run.clock) % REVIEW_TICKS === 0;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (!doctrine) continue;
    if (keepsToBorders(doctrine) !== faction.wasRestrained) {
      faction.wasRestrained = !faction.wasRestrained;
      faction.hasNews = true;
    }
    if (faction.hasNews) decide<T>(faction, doctrine, true);
    else if (needsOrders(faction, isReview)) decide<T>(faction, doctrine, isReview);
  }
}

/** No step reads what it has settled for another force, so the order of the forces decides nothing. */
function decide<T>(faction: Faction, doctrine: Doctrine, isReview: bool): void {
  if (!takeStock(faction, isReview)) return;
  drawPicture(faction);
  makePlan(faction, doctrine);
  weighFor(faction, doctrine);
  if (faction.posts.length > 0 && mayAnyMove(faction)) {
    postGuards(faction);
    recallGuards<T>(faction);
  }
  if (isAnyMarching & isReview) reviewAttacks(faction);

  let hasRoutes = false;
  let pledged: Force | null = null;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!force.isFree | force.isSettled) continue;
    if (force.isInBattle) {
      commandBattle<T>(force);
      continue;
    }
    if (!hasRoutes & canAdvance(force)) {
      findRoutes(faction, doctrine);
      hasRoutes = true;
    }
    if (commandAlone<T>(force)) continue;
    force.nextInGroup = pledged;
    pledged = force;
  }
  if (pledged) launchAttacks<T>(pledged);
}

let isAnyMarching = false;

function needsOrders(faction: Faction, isReview: bool): bool {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (force.due | changetype<i32>(force.target) | i32(force.isSettled & !isReview)) continue;
    if (force.strength > 0) return true;
  }
  return false;
}

/** Notes which forces are free and where the others are bound. False if none could be given an order. */
function takeStock(faction: Faction, isReview: bool): bool {
  faction.hasNews = false;
  let isAnyFree = false;
  let isMarching = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const bound = select<Region | null>(force.sentTarget, force.target, force.due);
    force.bound = select<Region | null>(null, bound, bound === force.region);
    force.pledge = null;
    force.post = null;
    force.isSettled &= !isReview;
    const isFree = !force.isBusy & (force.strength > 0);
    force.isFree = isFree;
    isAnyFree |= isFree;
    isMarching |= mayBeRecalled(force, faction);
  }
  isAnyMarching = isMarching;
  return isAnyFree | isMarching;
}

/** It is advancing, or waiting to, and no order is on its way to it. */
function mayBeRecalled(force: Force, faction: Faction): bool {
  const isWaiting = force.due >= run.clock + faction.delay;
  return (force.bound !== null) & select<bool>(isWaiting, force.order === Order.Advance, force.due);
}

/** Otherwise it does not matter who its guards are. */
function mayAnyMove(faction: Faction): bool {
  let mayAny = isAnyMarching;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) mayAny |= force.isFree & (force.pace > 0);
  return mayAny;
}

function recallGuards<T>(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const post = force.post;
    if (!post) continue;
    const mayBeSent = select<bool>(force.region !== post.region, mayBeRecalled(force, faction), force.isFree);
    if (!mayBeSent) continue;
    const isDue = mustReturn(force, post);
    if (!force.isFree) {
      const bound = changetype<Region>(force.bound);
      if (isDue ? isOnTheWayBack(force, post, bound) : mayLeaveFor(force, post, bound)) continue;
      force.isFree = true;
      force.bound = null;
    }
    if (isDue) sendBack<T>(force, post);
  }
}

/** A guard with no clear way back stays free, to fight its way there with the others. */
function sendBack<T>(force: Force, post: Post): void {
  startRanking<T>(force);
  offerToReturn<T>(force, post);
  if (ranking.order === Order.Hold) return;
  send<T>(force, 0, post.soonest > 0 ? Reason.Garrison : Reason.Relief);
  force.isFree = false;
  force.bound = ranking.region;
}

/** Frees the forces whose attack has lost its odds since they set out. */
function reviewAttacks(faction: Faction): void {
  let hasWeighed = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const target = destinationOf(force);
    if (!((target.firstEnemy !== null) & mayBeRecalled(force, faction))) continue;
    if (isRelieving(force, target)) continue;
    weighAttack(faction, target, Attackers.Nobody);
    force.isFree = target.odds < RESOLVE * faction.leastOdds;
    hasWeighed = true;
  }
  if (!hasWeighed) return;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    destinationOf(force).isWeighed = false;
    force.bound = select<Region | null>(null, force.bound, force.isFree);
  }
}

function destinationOf(force: Force): Region {
  return select<Region>(changetype<Region>(force.bound), force.region, force.bound !== null);
}

function isRelieving(force: Force, target: Region): bool {
  const post = force.post;
  return post ? post.region === target : false;
}

/** False if it has chosen an attack that rests on others too. */
function commandAlone<T>(force: Force): bool {
  startRanking<T>(force);
  offerInTheField<T>(force, Attackers.AllWhoCould);
  const target = ranking.region;
  if ((ranking.order === Order.Advance) & (target.firstEnemy !== null)) {
    force.pledge = target;
    force.pledgedOdds = target.odds;
    if ((target.attackers > 1) | conflict.hasRangedFire) return false;
  }
  send<T>(force, 0, reasonInTheField<T>(force));
  return true;
}

function launchAttacks<T>(first: Force | null): void {
  while (dropDoubters(first) || releaseSpares(first)) {}
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    // A pledge is the best option by now, so only a trace needs its scores.
    if (target && !isTraced<T>() && ASC_NO_ASSERT) ranking.choose(Order.Advance, target);
    else rankAmongPledged<T>(force);
    assert(!target || ranking.region === target, "a pledged force would rather not attack");
    if (!target) send<T>(force, 0, reasonInTheField<T>(force));
    else send<T>(force, waitOf(force, target), target.attackers > 1 ? Reason.JointAttack : Reason.None);
  }
}

function rankAmongPledged<T>(force: Force): void {
  startRanking<T>(force);
  offerInTheField<T>(force, Attackers.Pledged);
}

/** True if any force would rather not attack with only those who have pledged. */
function dropDoubters(first: Force | null): bool {
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    if (target) target.isWeighed = false;
  }
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    if (target) weighAttack(force.faction, target, Attackers.Pledged);
  }
  let hasDropped = false;
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    if (!target) continue;
    // At the same odds it would choose as it did, unless it is a gun that may stay behind.
    if ((target.odds === force.pledgedOdds) & !prefersRange(force)) continue;
    rankAmongPledged<Silent>(force);
    force.pledgedOdds = target.odds;
    if (ranking.region === target) continue;
    force.pledge = null;
    hasDropped = true;
  }
  return hasDropped;
}

/** Forces in one battle take one order, so that noise never splits them. Those that cannot move take their own. */
function commandBattle<T>(first: Force): void {
  const faction = first.faction;
  const here = first.region;
  const canMove = first.pace > 0;
  let leader = first;
  let group: Force | null = null;
  let strength: f64 = 0;
  let supplied: f64 = 0;
  for (let force = here.firstFriend; force; force = force!.nextFriend) {
    if (force.faction !== faction) continue;
    if (!force.isFree) continue;
    if (force.isHidden) continue;
    if (force.pace > 0 !== canMove) continue;
    strength += force.strength;
    supplied += force.strength * force.supply;
    force.isFree = false;
    force.nextInGroup = group;
    group = force;
    if (isRelieving(force, here)) leader = force;
  }
  startRanking<T>(first);
  const isSlow = offerInBattle<T>(leader, supplied / strength);
  const stays = ranking.region === here;
  // Fire support is paid for by the tick.
  const isSettled = stays & isSlow & !(faction.fireSupportCost > faction.resources / REVIEW_TICKS);
  for (let force = group; force; force = force!.nextInGroup) {
    send<T>(force, 0, stays && isRelieving(force, here) ? Reason.Garrison : Reason.None);
    force.isSettled = isSettled;
  }
}

function reasonInTheField<T>(force: Force): Reason {
  if (!isTraced<T>()) return Reason.None;
  const post = force.post;
  if (ranking.region !== force.region) return post && post.soonest === 0 ? Reason.Relief : Reason.None;
  if (force.isHidden) return Reason.Hiding;
  if (prefersRange(force) && worthOfShelling(force) > 0) return Reason.RangedFire;
  return isRelieving(force, force.region) ? Reason.Garrison : Reason.None;
}

function send<T>(force: Force, wait: i32, reason: Reason): void {
  const delay = force.faction.delay + wait;
  const target = ranking.region;
  force.sent = ranking.order;
  force.sentTarget = target;
  force.due = run.clock + delay;
  force.isSettled = target === force.region;
  if (!isTraced<T>()) return;
  const post = force.post;
  conflict.objective = post && (reason === Reason.Garrison || reason === Reason.Relief) ? post.region : null;
  conflict.isReasonNew = reason !== force.reason;
  force.reason = reason;
  record<T>(ConflictNote.Order, force.index, force.sent, delay, reason);
}
