// A force that hides lies low until an enemy finds it, or until it could win by coming out. Meanwhile it is in no
// region's list, so it neither fights nor holds ground.

import { record } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { find } from "../intelligence";
import { Region } from "../map";
import { muster } from "../muster";
import { ConflictNote, Cover } from "../notes";
import { conflict } from "../state";
import { clearOurs, clearTheirs } from "./hosts";
import { addEnemiesAround, addEnemiesIn, addFriendsIn, NEXT_DOOR, oddsIn } from "./odds";
import { drawPicture } from "./picture";

/** It comes out at these odds. */
const AMBUSH_ODDS: f64 = 2.0 / 3;

/** Needs a muster since the last move. Every faction chooses on the map as it was. @noinline */
export function takeCover<T>(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay)
      force.willHide = force.hides && force.strength > 0 && isInDanger(force) && !isFound(force);
  }
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    let hasPicture = false;
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (!force.willHide || !faction.doctrine) continue;
      if (!hasPicture) lookAround<T>(faction);
      hasPicture = true;
      force.willHide = oddsInTheOpen(faction, force.region) < AMBUSH_ODDS;
    }
  }
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.isHidden === force.willHide) continue;
      force.isHidden = force.willHide;
      conflict.needsMuster = true;
      faction.hasNews = true;
      const cover = force.isHidden ? Cover.Hid : isFound(force) ? Cover.Found : Cover.Emerged;
      if (force.isPresent) record<T>(ConflictNote.Hiding, force.index, force.region.index, cover, 0);
    }
  }
  muster();
}

function isInDanger(force: Force): bool {
  return force.faction.hasEnemyIn(force.region) | force.faction.isEnemyOf(force.region.holder);
}

/** An enemy that holds its region, or stands there, saw it there when it last looked. */
function isFound(force: Force): bool {
  for (let enemy = conflict.firstFaction; enemy; enemy = enemy!.next) {
    if (force.region.holder !== enemy && !(force.region.present & enemy.bit)) continue;
    const sighting = enemy.sightings.at(force.index);
    if (enemy.isEnemyOf(force.faction) && sighting.region === force.region && sighting.age === 0) return true;
  }
  return false;
}

/** Its picture is of the last tick's end, and its hiders see who has come since. */
function lookAround<T>(faction: Faction): void {
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    const enemy = sighting.force;
    if (!enemy.isHidden & (enemy.strength > 0) & faction.seesInto(enemy.region)) find<T>(faction, sighting);
  }
  drawPicture(faction);
}

function oddsInTheOpen(faction: Faction, region: Region): f64 {
  clearOurs();
  addFriendsIn(region);
  clearTheirs();
  addEnemiesIn(faction, region);
  addEnemiesAround(region, NEXT_DOOR);
  return oddsIn(faction, region);
}
