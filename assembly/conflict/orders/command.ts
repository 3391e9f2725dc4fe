import { wholeTicks } from "../../rules/maths";
import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { offerOptions } from "./options";
import { Doctrine, updatePlan } from "./plan";
import { Order, openContest } from "./scores";

/** No order takes effect until every faction has decided, so all see the same tick. */
export function giveOrders<T>(): void {
  for (let i = 0; i < conflict.factions.length; i++) {
    const faction = conflict.factions.at(i);
    const doctrine = faction.doctrine;
    if (doctrine) decide<T>(faction, doctrine);
  }
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (force.due === run.moment) obey(force);
  }
}

function decide<T>(faction: Faction, doctrine: Doctrine): void {
  let delay = -1;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    if (force.strength === 0 || force.due !== 0 || force.target) continue;
    if (delay < 0) {
      delay = wholeTicks(faction.commandDelay + faction.jammed);
      drawPicture(faction);
      updatePlan(faction, doctrine);
    }
    openContest<T>(force, doctrine);
    offerOptions<T>(force, doctrine);
    force.due = run.moment + delay;
    record<T>(ConflictNote.Order, force.index, force.sent, delay, f64(force.sent === force.order));
  }
  if (delay >= 0) erasePicture(faction);
}

/** Marks the map with its friends as they are, and its enemies as it last knew them. */
function drawPicture(faction: Faction): void {
  const isFoggy = conflict.intelligence !== null;
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (!faction.isEnemyOf(force.faction)) {
      force.region.friends += force.strength * force.quality;
      if (force.order === Order.RequestSupport) force.region.isCalling = true;
    } else if (!isFoggy) {
      force.region.enemies += force.strength * force.quality;
    } else {
      const sighting = faction.sightings.at(i);
      const region = sighting.region;
      if (region) region.enemies += sighting.credited;
    }
  }
}

function erasePicture(faction: Faction): void {
  const isFoggy = conflict.intelligence !== null;
  for (let i = 0; i < conflict.forces.length; i++) {
    const region = conflict.forces.at(i).region;
    region.friends = 0;
    region.enemies = 0;
    region.isCalling = false;
    if (!isFoggy) continue;
    const lastKnown = faction.sightings.at(i).region;
    if (lastKnown) lastKnown.enemies = 0;
  }
}

function obey(force: Force): void {
  force.due = 0;
  force.order = force.sent;
  if (force.sent === Order.Advance || force.sent === Order.Withdraw) force.target = force.sentTarget;
  else force.progress = 0;
}
