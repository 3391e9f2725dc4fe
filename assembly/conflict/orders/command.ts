import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { Doctrine } from "./doctrine";
import { offerInBattle, offerInTheField } from "./options";
import { drawEnemies, drawFriends } from "./picture";
import { Plan } from "./plan";
import { recallPlan } from "./recall";
import { contest, openContest, weighFor } from "./scores";

/** No order is obeyed before the movement phase, so all factions decide on the same tick. */
export function giveOrders<T>(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) decide<T>(faction, doctrine);
  }
}

function decide<T>(faction: Faction, doctrine: Doctrine): void {
  let force = firstReadyFrom(faction.firstInPlay);
  if (!force) return;
  // Friends are drawn while the plan is on its way from memory.
  const plan = recallPlan(faction, doctrine, drawEnemies(faction));
  drawFriends(faction);
  weighFor(faction, doctrine);
  do {
    openContest<T>(force);
    if (force.region.enemies > 0) {
      commandBattle<T>(faction, force, plan);
    } else {
      offerInTheField<T>(force, plan);
      send<T>(force, faction);
    }
    force = firstReadyFrom(force.nextInPlay);
  } while (force);
}

function firstReadyFrom(first: Force | null): Force | null {
  let force = first;
  for (; force; force = force!.nextInPlay) {
    if (force.isBusy) continue;
    if (force.strength > 0) break;
  }
  return force;
}

/** Forces in one battle take one order, so that none leaves the others on a whim. Those that cannot move take their own. */
function commandBattle<T>(faction: Faction, first: Force, plan: Plan): void {
  first.nextInGroup = null;
  // A force alone takes the mean too, since that can round.
  const supply = first.nextInPlay ? gatherComrades(faction, first) : (first.strength * first.supply) / first.strength;
  offerInBattle<T>(faction, first.region, plan, supply, first.pace > 0);
  send<T>(first, faction);
  for (let force = first.nextInGroup; force; force = force!.nextInGroup) send<T>(force, faction);
}

/** Lists after `first` those that take its order, and returns the group's mean supply. */
function gatherComrades(faction: Faction, first: Force): f64 {
  const canMove = first.pace > 0;
  let strength = first.strength;
  let supplied = strength * first.supply;
  // A region lists a faction's forces together, in the reverse of the order in which they decide.
  for (let force = first.region.firstForce!; force !== first; force = force.nextInRegion!) {
    if (force.faction !== faction) continue;
    if (force.isBusy | (force.pace > 0 !== canMove) | !(force.strength > 0)) continue;
    strength += force.strength;
    supplied += force.strength * force.supply;
    force.nextInGroup = first.nextInGroup;
    first.nextInGroup = force;
  }
  return supplied / strength;
}

function send<T>(force: Force, faction: Faction): void {
  force.sent = contest.order;
  force.sentTarget = contest.region;
  force.due = run.moment + faction.delay;
  record<T>(ConflictNote.Order, force.index, force.sent, faction.delay, 0);
}

export function obey(force: Force): void {
  force.due = 0;
  force.order = force.sent;
  force.target = select<Region | null>(null, force.sentTarget, force.sentTarget === force.region);
}
