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
import { drawPicture, markThreatenedRegions } from "./picture";
import { Plan } from "./plan";
import { findPlan } from "./plan-cache";
import { findRoutes } from "./routes";
import { ranking, startRanking, weighFor } from "./scores";

/** With no news, a force that stays is thought about again this often. */
const REVIEW_TICKS = 4;
/** An attack under way is called off only at this share of the odds that it needed. */
const RESOLVE: f64 = 0.9;

/** No order is obeyed before the movement phase, so all factions decide on the same tick. */
export function giveOrders<T>(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) decide<T>(faction, doctrine);
  }
}

/** No step reads what it has settled for another force, so the order of the forces decides nothing. */
function decide<T>(faction: Faction, doctrine: Doctrine): void {
  const isRestrained = keepsToBorders(doctrine);
  const hasNews = faction.hasNews | (isRestrained !== faction.wasRestrained);
  faction.wasRestrained = isRestrained;
  const isReview = hasNews | (run.clock % REVIEW_TICKS === 0);
  if (!hasNews && !needsOrders(faction, isReview)) return;
  if (!takeStock(faction, isReview)) return;
  drawPicture(faction);
  const plan = findPlan(faction, doctrine);
  weighFor(faction, doctrine);
  if (faction.posts.length > 0) {
    postGuards(faction, plan);
    recallGuards<T>(faction, plan);
  }
  if (isAnyMarching & isReview) reviewAttacks(faction);

  let hasThreats = false;
  let hasRoutes = false;
  let pledged: Force | null = null;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!force.isFree | force.isSettled) continue;
    if (force.isInBattle) {
      commandBattle<T>(force, plan);
      continue;
    }
    if (!hasThreats) markThreatenedRegions();
    hasThreats = true;
    if (!hasRoutes & canAdvance(force)) {
      findRoutes(faction, plan);
      hasRoutes = true;
    }
    if (commandAlone<T>(force, plan)) continue;
    force.nextInGroup = pledged;
    pledged = force;
  }
  if (pledged) launchAttacks<T>(pledged, plan);
}

let isAnyMarching = false;

function needsOrders(faction: Faction, isReview: bool): bool {
  let isNeeded = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay)
    isNeeded |= !(force.isBusy | (force.isSettled & !isReview)) & (force.strength > 0);
  return isNeeded;
}

/** Notes which forces are free and where the others are bound. False if none could be given an order. */
function takeStock(faction: Faction, isReview: bool): bool {
  faction.hasNews = false;
  let isAnyFree = false;
  isAnyMarching = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const bound = force.due ? force.sentTarget : force.target;
    force.bound = select<Region | null>(null, bound, bound === force.region);
    force.pledge = null;
    force.post = null;
    force.isSettled &= !isReview;
    force.isFree = !force.isBusy & (force.strength > 0);
    isAnyFree |= force.isFree;
    isAnyMarching |= mayBeRecalled(force);
  }
  return isAnyFree | isAnyMarching;
}

/** It is advancing, or waiting to, and no order is on its way to it. */
function mayBeRecalled(force: Force): bool {
  if (force.bound === null) return false;
  return force.due ? force.due >= run.clock + force.faction.delay : force.order === Order.Advance;
}

function recallGuards<T>(faction: Faction, plan: Plan): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const post = force.post;
    if (!post) continue;
    const isDue = mustReturn(force, post);
    if (!force.isFree) {
      if (!mayBeRecalled(force)) continue;
      const bound = changetype<Region>(force.bound);
      if (isDue ? isOnTheWayBack(force, post, bound) : mayLeaveFor(force, post, bound)) continue;
      force.isFree = true;
      force.bound = null;
    }
    if (isDue) sendBack<T>(force, post, plan);
  }
}

/** A guard with no clear way back stays free, to fight its way there with the others. */
function sendBack<T>(force: Force, post: Post, plan: Plan): void {
  startRanking<T>(force);
  offerToReturn<T>(force, post, plan);
  if (ranking.order === Order.Hold) return;
  send<T>(force, 0, post.soonest > 0 ? Reason.Garrison : Reason.Relief);
  force.isFree = false;
  force.bound = ranking.region;
}

/** Frees the forces whose attack has lost its odds since they set out. */
function reviewAttacks(faction: Faction): void {
  let hasWeighed = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const target = force.bound;
    if (!target) continue;
    if (!target.firstEnemy || !mayBeRecalled(force) || isRelieving(force, target)) continue;
    weighAttack(faction, target, Attackers.Nobody);
    force.isFree = target.odds < RESOLVE * faction.leastOdds;
    hasWeighed = true;
  }
  if (!hasWeighed) return;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const target = force.bound;
    if (target) target.isWeighed = false;
    if (force.isFree) force.bound = null;
  }
}

function isRelieving(force: Force, target: Region): bool {
  const post = force.post;
  return post ? post.region === target : false;
}

/** False if it has chosen an attack that rests on others too. */
function commandAlone<T>(force: Force, plan: Plan): bool {
  startRanking<T>(force);
  offerInTheField<T>(force, plan, Attackers.AllWhoCould);
  const target = ranking.region;
  if ((ranking.order === Order.Advance) & (target.firstEnemy !== null)) {
    force.pledge = target;
    force.pledgedOdds = target.odds;
    if ((target.attackers > 1) | conflict.hasRangedFire) return false;
  }
  send<T>(force, 0, reasonInTheField<T>(force, plan));
  return true;
}

function launchAttacks<T>(first: Force | null, plan: Plan): void {
  while (dropDoubters(first, plan) || releaseSpares(first)) {}
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    // A pledge is the best option by now, so only a trace needs its scores.
    if (target && !isTraced<T>() && ASC_NO_ASSERT) ranking.choose(Order.Advance, target);
    else rankAmongPledged<T>(force, plan);
    assert(!target || ranking.region === target, "a pledged force would rather not attack");
    if (!target) send<T>(force, 0, reasonInTheField<T>(force, plan));
    else send<T>(force, waitOf(force, target), target.attackers > 1 ? Reason.JointAttack : Reason.None);
  }
}

function rankAmongPledged<T>(force: Force, plan: Plan): void {
  startRanking<T>(force);
  offerInTheField<T>(force, plan, Attackers.Pledged);
}

/** True if any force would rather not attack with only those who have pledged. */
function dropDoubters(first: Force | null, plan: Plan): bool {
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
    rankAmongPledged<Silent>(force, plan);
    force.pledgedOdds = target.odds;
    if (ranking.region === target) continue;
    force.pledge = null;
    hasDropped = true;
  }
  return hasDropped;
}

/** Forces in one battle take one order, so that noise never splits them. Those that cannot move take their own. */
function commandBattle<T>(first: Force, plan: Plan): void {
  const canMove = first.pace > 0;
  let leader = first;
  let group: Force | null = null;
  let strength: f64 = 0;
  let supplied: f64 = 0;
  for (let force = first.region.firstFriend; force; force = force!.nextFriend) {
    if (force.faction !== first.faction) continue;
    if (!force.isFree | force.isHidden | (force.pace > 0 !== canMove)) continue;
    strength += force.strength;
    supplied += force.strength * force.supply;
    force.isFree = false;
    force.nextInGroup = group;
    group = force;
    if (isRelieving(force, force.region)) leader = force;
  }
  startRanking<T>(first);
  const isSlow = offerInBattle<T>(leader, plan, supplied / strength);
  const stays = ranking.region === first.region;
  for (let force = group; force; force = force!.nextInGroup) {
    send<T>(force, 0, stays && isRelieving(force, force.region) ? Reason.Garrison : Reason.None);
    // Fire support is paid for by the tick.
    force.isSettled = stays & isSlow & !(force.faction.fireSupportCost > force.faction.resources / REVIEW_TICKS);
  }
}

function reasonInTheField<T>(force: Force, plan: Plan): Reason {
  if (!isTraced<T>()) return Reason.None;
  const post = force.post;
  if (ranking.region !== force.region) return post && post.soonest === 0 ? Reason.Relief : Reason.None;
  if (force.isHidden) return Reason.Hiding;
  if (prefersRange(force) && worthOfShelling(force, plan) > 0) return Reason.RangedFire;
  return isRelieving(force, force.region) ? Reason.Garrison : Reason.None;
}

function send<T>(force: Force, wait: i32, reason: Reason): void {
  const delay = force.faction.delay + wait;
  force.sent = ranking.order;
  force.sentTarget = ranking.region;
  force.due = run.clock + delay;
  force.isSettled = ranking.region === force.region;
  if (!isTraced<T>()) return;
  const post = force.post;
  conflict.objective = post && (reason === Reason.Garrison || reason === Reason.Relief) ? post.region : null;
  conflict.isReasonNew = reason !== force.reason;
  force.reason = reason;
  record<T>(ConflictNote.Order, force.index, force.sent, delay, reason);
}
