import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { offerInBattle, offerInTheField } from "./options";
import { drawPicture } from "./picture";
import { Doctrine, updatePlan } from "./plan";
import { contest, Order, openContest } from "./scores";

/** No order is obeyed before the movement phase, so all factions decide on the same tick. */
export function giveOrders<T>(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) decide<T>(faction, doctrine);
  }
}

function decide<T>(faction: Faction, doctrine: Doctrine): void {
  let hasPicture = false;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!isFree(force)) continue;
    if (!hasPicture) {
      hasPicture = true;
      drawPicture(faction);
      updatePlan(faction, doctrine);
    }
    openContest<T>(force);
    if (force.region.enemies > 0) {
      commandBattle<T>(force, doctrine);
    } else {
      offerInTheField<T>(force, doctrine);
      send<T>(force);
    }
  }
}

function isFree(force: Force): bool {
  return (force.due | changetype<i32>(force.target)) === 0 && force.strength > 0;
}

/** Forces in one battle take one order, so that none leaves the others to it on a whim. Those that cannot move take their own. */
function commandBattle<T>(first: Force, doctrine: Doctrine): void {
  const canMove = first.pace > 0;
  let strength: f64 = 0;
  let supplied: f64 = 0;
  let members: Force | null = null;
  for (let force = first.region.firstForce; force; force = force!.nextInRegion) {
    if (force.faction !== first.faction) continue;
    if (!isFree(force) || force.pace > 0 !== canMove) continue;
    strength += force.strength;
    supplied += force.strength * force.supply;
    force.nextInGroup = members;
    members = force;
  }
  offerInBattle<T>(first.faction, first.region, doctrine, supplied / strength, canMove);
  for (let force = members; force; force = force!.nextInGroup) send<T>(force);
}

function send<T>(force: Force): void {
  force.sent = contest.order;
  force.sentTarget = contest.region;
  force.due = run.moment + force.faction.delay;
  record<T>(ConflictNote.Order, force.index, force.sent, force.faction.delay, 0);
}

export function obey(force: Force): void {
  force.due = 0;
  force.order = force.sent;
  if (force.sent === Order.Advance || force.sent === Order.Withdraw) force.target = force.sentTarget;
  else force.progress = 0;
}
