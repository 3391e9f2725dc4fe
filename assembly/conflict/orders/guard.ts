// A faction guards the primary objectives that it holds. For each, it names the nearest forces that could beat the known
// threat. They may do as they like, so long as they could be back in time.

import { greater, lesser } from "../../maths";
import { following, List } from "../../run/list";
import { Approach, Post } from "../command-state";
import { Objective } from "../doctrine";
import { drawUniform, Salt } from "../draws";
import { either, oneIf } from "../either";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Sighting } from "../intelligence";
import { Region } from "../map";
import { findPathsFrom } from "../paths";
import { conflict } from "../state";
import { approachesTo, ticksToEnter, ticksToReturn } from "./approaches";
import { addEnemy, addFriend, clearOurs, clearTheirs, ours, TINY, theirFireIn, theirs } from "./hosts";
import { AMPLE_ODDS, NEARLY, oddsIn } from "./odds";
import { firstKnown } from "./picture";
import { isVital, stakeIn } from "./plan";

/** The odds that it wants against enemies that may come. Against those that have, it wants ample ones. */
const GARRISON_ODDS: f64 = 0.6;
/** Enemies that could arrive within this many ticks of the first are one threat. */
const THREAT_TICKS: f64 = 3;
/** A force in battle counts as this many ticks further off, so that a free one is called first. */
const DISENGAGING_TICKS: f64 = 2;

/** The most urgent post chooses first. */
export function postGuards(faction: Faction): void {
  const posts = faction.posts;
  let pending = 0;
  for (let post = posts.start, end = posts.end; post !== end; post = following(post)) {
    post.isPending = faction.isFriendOf(faction.outlookOn(post.region).holder) && findThreat(post, faction);
    pending += i32(post.isPending);
  }
  for (; pending > 0; pending--) {
    const post = posts.length === 1 ? posts.start : mostUrgentOf(faction);
    post.isPending = false;
    // Each enemy keeps its ticks from one post only.
    if (posts.length > 1) findThreat(post, faction);
    chooseGuards(post, faction);
  }
}

function mostUrgentOf(faction: Faction): Post {
  let first = faction.posts.start;
  let least: f64 = Infinity;
  for (let post = faction.posts.start, end = faction.posts.end; post !== end; post = following(post)) {
    if (!post.isPending) continue;
    const luck = NEARLY * drawUniform(faction, Salt.Guard, post.region.salt);
    const slack = (post.soonest + 1) * (1 + luck) - stakeIn(post.region) / 8;
    if (slack >= least) continue;
    least = slack;
    first = post;
  }
  return first;
}

function findThreat(post: Post, faction: Faction): bool {
  const approaches = approachesTo(post, faction);
  let soonest: f64 = Infinity;
  for (let sighting = firstKnown; sighting; sighting = sighting!.nextKnown) {
    sighting.ticksAway = ticksOfThreat(sighting, approaches);
    soonest = lesser(soonest, sighting.ticksAway);
  }
  post.soonest = soonest;
  return soonest < Infinity;
}

/** Infinity for one that is no threat. An enemy with no commander is one only from next door. */
function ticksOfThreat(sighting: Sighting, approaches: List<Approach>): f64 {
  const region = changetype<Region>(sighting.region);
  const approach = approaches.at(region.index);
  if (approach.borders === 0) return 0;
  if (!sighting.force.faction.doctrine && approach.borders > 1) return Infinity;
  const ticks = greater(approach.costBeyond / sighting.pace + 1, approach.borders);
  return either(region.hasFriends | !(sighting.pace > 0), Infinity, ticks);
}

function isPartOfThreat(sighting: Sighting, post: Post, approaches: List<Approach>): bool {
  return ticksOfThreat(sighting, approaches) <= post.soonest + THREAT_TICKS;
}

const threatHead = changetype<Sighting>(memory.data(offsetof<Sighting>(), 8));

/** Who is part of it is as good as random, so the list is made without a branch on that. */
function listThreat(post: Post): Sighting | null {
  const latest = post.soonest + THREAT_TICKS;
  let last = threatHead;
  for (let sighting = firstKnown; sighting; sighting = sighting!.nextKnown) {
    last.nextInGroup = sighting;
    last = select<Sighting>(last, sighting, sighting.ticksAway > latest);
  }
  last.nextInGroup = null;
  return threatHead.nextInGroup;
}

function chooseGuards(post: Post, faction: Faction): void {
  const region = post.region;
  const approaches = approachesTo(post, faction);
  clearTheirs();
  post.firstThreat = listThreat(post);
  for (let sighting = post.firstThreat; sighting; sighting = sighting!.nextInGroup)
    addEnemy(sighting, sighting.counted, sighting.counted);
  clearOurs();
  for (let force = region.firstFriend; force; force = force!.nextFriend) {
    if ((force.faction !== faction) | !(force.pace > 0)) addFriend(force);
  }
  const standing = ours.strength;
  const holdsOut = standing > 0 ? (standing * region.cover) / (theirFireIn(region) + TINY) : 0;
  post.deadline = post.soonest + holdsOut;

  const wanted = post.soonest > 0 ? GARRISON_ODDS : AMPLE_ODDS;
  let odds = standing > 0 ? oddsIn(faction, region) : 0;
  const candidates = odds < wanted ? listCandidates(faction, approaches) : null;
  while (odds < wanted) {
    const guard = nextGuard(candidates);
    if (!guard) break;
    guard.post = post;
    guard.lateness = Infinity;
    addFriend(guard);
    odds = oddsIn(faction, region);
  }
  post.odds = odds;
  // Strict guards cost the war their strength, so they are for a vital objective, or where half of the army is enough.
  post.isStrict = isVital(region) || 2 * (ours.strength - standing) <= mobileStrengthOf(faction);
}

function mobileStrengthOf(faction: Faction): f64 {
  let strength: f64 = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay)
    strength += oneIf(force.pace > 0) * force.strength;
  return strength;
}

/** Those that could guard a post, each with its `lateness`. */
function listCandidates(faction: Faction, approaches: List<Approach>): Force | null {
  let first: Force | null = null;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if ((force.post !== null) | !(force.pace > 0) | !(force.strength > 0)) continue;
    const region = force.region;
    const approach = approaches.at(region.index);
    const mustDisengage = force.isInBattle & (approach.borders > 0);
    if (mustDisengage & (faction.outlookOn(region).objective === Objective.Primary) & faction.isFriendOf(region.holder))
      continue;
    const ticks = ticksToReturn(force, approach) + oneIf(mustDisengage) * DISENGAGING_TICKS;
    force.lateness = (ticks + 1) * (1 + NEARLY * drawUniform(faction, Salt.Guard, force.salt));
    force.nextInGroup = first;
    first = force;
  }
  return first;
}

/** The nearest. Of those as near, the smallest that makes up the shortfall, or else the largest. */
function nextGuard(candidates: Force | null): Force | null {
  let nearest: Force | null = null;
  let least: f64 = Infinity;
  const lacking = greater(theirs.strength - ours.strength, theirs.strength / 4);
  for (let force = candidates; force; force = force!.nextInGroup) {
    const fit = oneIf(force.strength >= lacking) + lesser(force.strength, lacking) / greater(force.strength, lacking);
    const rank = force.lateness - fit / 4;
    nearest = select<Force | null>(nearest, force, rank >= least);
    least = lesser(rank, least);
  }
  return nearest;
}

/** The ticks that a strict guard keeps in hand: one for the enemy's next move, and those of an order in transit. */
function marginOf(post: Post, faction: Faction): f64 {
  return oneIf(post.isStrict) * f64(1 + faction.delay);
}

/** The objective is under attack, or to wait any longer would make this guard late. */
export function mustReturn(force: Force, post: Post): bool {
  if (force.region === post.region) return false;
  if (post.soonest === 0) return true;
  const approach = approachesTo(post, force.faction).at(force.region.index);
  const ticks = ticksToReturn(force, approach) + marginOf(post, force.faction);
  return ticks > post.deadline + NEARLY && !barsTheWay(force, post, force.region, ticks);
}

export function isOnTheWayBack(force: Force, post: Post, there: Region): bool {
  const approaches = approachesTo(post, force.faction);
  return approaches.at(there.index).ownCost < approaches.at(force.region.index).ownCost;
}

/** A guard may go where it could still be back in time, or where the threat could not get past it. */
export function mayLeaveFor(force: Force, post: Post, there: Region): bool {
  if (isOnTheWayBack(force, post, there)) return true;
  if (post.soonest === 0) return false;
  const approach = approachesTo(post, force.faction).at(there.index);
  const march = oneIf(post.isStrict) * (ticksToEnter(force, there) + f64(force.faction.delay));
  const ticks = march + ticksToReturn(force, approach);
  return ticks <= post.deadline + NEARLY || barsTheWay(force, post, there, ticks);
}

/** The whole threat must come by way of `outer` and then this force's region, or else take these ticks to go round. */
function barsTheWay(force: Force, post: Post, outer: Region, ticks: f64): bool {
  const approaches = approachesTo(post, force.faction);
  let pace: f64 = 0;
  for (let sighting = post.firstThreat; sighting; sighting = sighting!.nextKnown) {
    if (!isPartOfThreat(sighting, post, approaches)) continue;
    if (!mustPass(changetype<Region>(sighting.region), outer, force.region, approaches)) return false;
    pace = greater(pace, sighting.pace);
  }
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region))
    region.step = greater(region.cost / pace, 1);
  outer.step = Infinity;
  findPathsFrom(post.region);
  const holdsOut = post.deadline - post.soonest;
  for (let sighting = post.firstThreat; sighting; sighting = sighting!.nextKnown) {
    if (!isPartOfThreat(sighting, post, approaches)) continue;
    if (ticksAround(changetype<Region>(sighting.region), force.region) + holdsOut < ticks) return false;
  }
  return true;
}

/** Just after a search: the ticks from here by any neighbour but the barred one. */
function ticksAround(start: Region, barred: Region): f64 {
  let ticks: f64 = Infinity;
  for (let border = start.borders.start, end = start.borders.end; border !== end; border = following(border)) {
    if ((border.to !== barred) & (border.to.step < Infinity)) ticks = lesser(ticks, border.to.distance + 1);
  }
  return ticks;
}

/** True if the only shortest way in from `start` leads through `outer` and then `inner`, which may be the same. */
function mustPass(start: Region, outer: Region, inner: Region, approaches: List<Approach>): bool {
  for (let region: Region | null = start; region; ) {
    const next = approaches.at(region.index).onlyWayIn;
    if (region === outer) return (outer === inner) | (next === inner);
    region = next;
  }
  return false;
}
