// Joint attacks. Every force beside an enemy first reckons on all the others that could attack it too. Those that choose
// the attack then reckon again on each other alone, until none drops out, and time their marches to arrive together.

import { greater, lesser } from "../../maths";
import { run } from "../../run/state";
import { drawUniform, Salt } from "../draws";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";
import { withoutFirst } from "../zones";
import { ticksToEnter } from "./approaches";
import { mayLeaveFor } from "./guard";
import { addFriend, addFriendlyGuns, clearOurs, clearTheirs, ours, theirs } from "./hosts";
import { AMPLE_ODDS, addEnemiesAround, addEnemiesIn, addEnemyGunsAround, addFriendsIn, NEARLY, oddsIn } from "./odds";

/** Who is counted on, besides the friends that are there or on their way. */
export enum Attackers {
  Nobody,
  Pledged,
  AllWhoCould,
}

const MAX_WAIT: f64 = 1000;
/** A force that has turned straight back waits twice this long before it does so again, and twice as long each time. */
const PATIENCE_TICKS = 4;

/** What a force's guard duty and its last moves allow. */
export function mayStep(force: Force, there: Region): bool {
  if ((there === force.cameFrom) & (force.turns > 0)) {
    if (run.clock - force.arrivedAt < PATIENCE_TICKS << force.turns) return false;
  }
  const post = force.post;
  return post ? mayLeaveFor(force, post, there) : true;
}

export function canAdvance(force: Force): bool {
  return (force.pace > 0) & (force.morale >= conflict.movement.routBelow);
}

/** Its fire counts for more from next door, where it takes no losses. */
export function prefersRange(force: Force): bool {
  return (force.ranged >= 0.5) | ((force.ranged > 0) & !(force.pace > 0));
}

function takesPart(force: Force, faction: Faction, target: Region, party: Attackers): bool {
  if (force.faction !== faction) return force.target === target;
  if (party === Attackers.Nobody || !force.isFree) return force.bound === target;
  if (party === Attackers.Pledged) return force.pledge === target;
  return canAdvance(force) && !force.isInBattle && mayStep(force, target);
}

function ticksToArrive(force: Force, target: Region): f64 {
  const ticks = ticksToEnter(force, target);
  if (force.isFree | (force.target === target)) return ticks;
  return ticks + f64(force.due - run.clock - force.faction.delay);
}

/** Fills our host with those who would be there within these ticks, and counts those who would march. */
function gatherParty(faction: Faction, target: Region, party: Attackers, ticks: f64): i32 {
  clearOurs();
  addFriendsIn(target);
  const count = addAttackers(faction, target, party, ticks, false);
  if (!conflict.hasRangedFire) return count;
  // Guns go in themselves only if nobody else does.
  target.isShelled = ours.strength > 0;
  if (!target.isShelled) return addAttackers(faction, target, party, ticks, true);
  addGunsAround(target);
  return count;
}

function addAttackers(faction: Faction, target: Region, party: Attackers, ticks: f64, withGuns: bool): i32 {
  let count = 0;
  for (let part = target.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & (zone.friends | zone.hiders); set; set = withoutFirst(set)) {
      for (let force = zone.firstOf(set).firstFriend; force; force = force!.nextFriend) {
        if (!takesPart(force, faction, target, party)) continue;
        if (conflict.hasRangedFire && !withGuns && prefersRange(force) && force.bound !== target) continue;
        if (ticks < Infinity && ticksToArrive(force, target) > ticks) continue;
        addFriend(force);
        count++;
      }
    }
  }
  return count;
}

export function addGunsAround(region: Region): void {
  for (let part = region.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & zone.guns; set; set = withoutFirst(set)) {
      for (let force = zone.firstOf(set).firstFriend; force; force = force!.nextFriend) {
        if (prefersRange(force) & !force.isInBattle & (force.target === null)) addFriendlyGuns(force);
      }
    }
  }
}

function gatherDefenders(faction: Faction, target: Region): void {
  if (theirs.defends === target) return;
  clearTheirs();
  theirs.defends = target;
  addEnemiesIn(faction, target);
  if (faction.wariness > 0) addEnemiesAround(target, faction.wariness);
  if (conflict.hasRangedFire) addEnemyGunsAround(target);
}

/** Leaves the odds of an attack in the region's picture, unless they are there already. */
export function weighAttack(faction: Faction, target: Region, party: Attackers): void {
  if (target.isWeighed) return;
  target.isWeighed = true;
  target.hasNoSpare = false;
  gatherDefenders(faction, target);
  target.oddsUnaided = 0;
  if (target.hasFriends) {
    clearOurs();
    addFriendsIn(target);
    target.oddsUnaided = oddsIn(faction, target);
  }
  target.attackers = gatherParty(faction, target, party, Infinity);
  target.odds = oddsIn(faction, target);
  target.ticksToAttack = -1;
}

/** Frees the pledged forces that their attacks could do without, the slowest and then the weakest first. True if any. */
export function releaseSpares(first: Force | null): bool {
  let hasReleased = false;
  for (let force = first; force; force = force!.nextInGroup) {
    const target = force.pledge;
    if (!target || target.hasNoSpare) continue;
    while (target.odds > enoughFor(force.faction) && releaseSpare(first, force.faction, target)) hasReleased = true;
    target.hasNoSpare = true;
  }
  return hasReleased;
}

function enoughFor(faction: Faction): f64 {
  return greater(AMPLE_ODDS, (1 + faction.leastOdds) / 2);
}

function releaseSpare(first: Force | null, faction: Faction, target: Region): bool {
  let spare: Force | null = null;
  let most: f64 = 0;
  for (let force = first; force; force = force!.nextInGroup) {
    if (force.pledge !== target) continue;
    const weakness = 1 / (1 + force.strength / (1 + faction.strength));
    const rank = (ticksToEnter(force, target) + weakness) * (1 + NEARLY * drawUniform(faction, Salt.Spare, force.salt));
    if (rank <= most) continue;
    most = rank;
    spare = force;
  }
  if (!spare) return false;
  const wasShelled = target.isShelled;
  spare.pledge = null;
  gatherDefenders(faction, target);
  gatherParty(faction, target, Attackers.Pledged, Infinity);
  if (ours.strength > 0 && oddsIn(faction, target) > enoughFor(faction)) return true;
  spare.pledge = target;
  target.isShelled = wasShelled;
  return false;
}

/** How long this force must put off its march, to arrive with enough of the others. A battle under way cannot wait. */
export function waitOf(force: Force, target: Region): i32 {
  if (target.hasFriends | (target.attackers < 2)) return 0;
  if (target.ticksToAttack < 0) target.ticksToAttack = timeAttack(force.faction, target);
  return i32(lesser(greater(target.ticksToAttack - ticksToEnter(force, target), 0), MAX_WAIT));
}

function timeAttack(faction: Faction, target: Region): f64 {
  const wanted = lesser(target.odds, enoughFor(faction)) - NEARLY;
  gatherDefenders(faction, target);
  let ticks: f64 = 0;
  for (let next = nextArrival(faction, target, 0); next < Infinity; next = nextArrival(faction, target, ticks)) {
    ticks = next;
    gatherParty(faction, target, Attackers.Pledged, ticks);
    if (oddsIn(faction, target) >= wanted) break;
  }
  return ticks;
}

function nextArrival(faction: Faction, target: Region, after: f64): f64 {
  let next: f64 = Infinity;
  for (let part = target.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & (zone.friends | zone.hiders); set; set = withoutFirst(set)) {
      for (let force = zone.firstOf(set).firstFriend; force; force = force!.nextFriend) {
        if (!takesPart(force, faction, target, Attackers.Pledged)) continue;
        const ticks = ticksToArrive(force, target);
        if (ticks > after) next = lesser(next, ticks);
      }
    }
  }
  return next;
}
