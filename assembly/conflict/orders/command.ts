import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { offerOptions } from "./options";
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
    if (force.due | changetype<i32>(force.target)) continue;
    if (!(force.strength > 0)) continue;
    if (!hasPicture) {
      hasPicture = true;
      drawPicture(faction);
      updatePlan(faction, doctrine);
    }
    openContest<T>(force);
    offerOptions<T>(force, doctrine);
    force.sent = contest.order;
    force.sentTarget = contest.region;
    force.due = run.moment + faction.delay;
    record<T>(ConflictNote.Order, force.index, force.sent, faction.delay, 0);
  }
}

export function obey(force: Force): void {
  force.due = 0;
  force.order = force.sent;
  if (force.sent === Order.Advance || force.sent === Order.Withdraw) force.target = force.sentTarget;
  else force.progress = 0;
}
