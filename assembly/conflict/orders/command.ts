import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Doctrine } from "../doctrine";
import { Faction } from "../factions";
import { Force } from "../forces";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { offerInBattle, offerInTheField } from "./options";
import { countEnemies, countFriends } from "./picture";
import { Plan } from "./plan";
import { findPlan } from "./plan-cache";
import { ranking, startRanking, weighFor } from "./scores";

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
  // Counting friends comes second, so that it overlaps the load of the plan from memory.
  const plan = findPlan(faction, doctrine, countEnemies(faction));
  countFriends(faction);
  weighFor(faction, doctrine);
  do {
    startRanking<T>(force);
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

/** Forces in one battle take one order, so that noise never splits them. Those that cannot move take their own. */
function commandBattle<T>(faction: Faction, first: Force, plan: Plan): void {
  first.nextInGroup = null;
  // A force alone takes the mean too, since that can round.
  const supply = first.nextInPlay ? gatherGroup(faction, first) : (first.strength * first.supply) / first.strength;
  offerInBattle<T>(faction, first.region, plan, supply, first.pace > 0);
  send<T>(first, faction);
  for (let force = first.nextInGroup; force; force = force!.nextInGroup) send<T>(force, faction);
}

/** Lists after `first` those that take its order, and returns the group's mean supply. */
function gatherGroup(faction: Faction, first: Force): f64 {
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
  force.sent = ranking.order;
  force.sentTarget = ranking.region;
  force.due = run.clock + faction.delay;
  record<T>(ConflictNote.Order, force.index, force.sent, faction.delay, 0);
}
