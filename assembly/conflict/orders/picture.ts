// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.

import { following } from "../../run/list";
import { Order } from "../doctrine";
import { Faction } from "../factions";
import { fitnessOf } from "../forces";
import { describe, Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";
import {
  AMPLE_ODDS,
  addEnemiesIn,
  addFriend,
  addFriendlyGuns,
  addFriendsIn,
  clearOurs,
  clearTheirs,
  oddsIn,
} from "./odds";

export function drawPicture(faction: Faction): void {
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region))
    region.clearPicture();
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    if (!conflict.intelligence) listEnemyAsItIs(sighting);
    else if (sighting.region) listEnemy(sighting, sighting.strength * (sighting.credited / sighting.power));
  }
  listFriends(faction);
  if (!conflict.hasAlliances) return;
  for (let ally = conflict.firstFaction; ally; ally = ally!.next) {
    if (ally !== faction && faction.isFriendOf(ally)) listFriends(ally);
  }
}

function listEnemyAsItIs(sighting: Sighting): void {
  const force = sighting.force;
  describe(sighting);
  sighting.region = force.region;
  listEnemy(sighting, force.strength);
}

function listEnemy(sighting: Sighting, strength: f64): void {
  const region = changetype<Region>(sighting.region);
  sighting.counted = strength;
  if (!(strength > 0)) return;
  sighting.nextInRegion = region.firstEnemy;
  region.firstEnemy = sighting;
}

function listFriends(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!(force.strength > 0)) continue;
    const region = force.region;
    force.fitness = fitnessOf(force);
    force.nextFriend = region.firstFriend;
    region.firstFriend = force;
    region.hasFriends |= !force.isHidden;
    region.isCalling |= force.order === Order.RequestSupport;
  }
}

/**
 * Marks the regions that all its mobile forces together would not attack, and the battles that are as good as won,
 * so that its plan goes round them.
 * Returns the sum of the hashes of the regions that have enemies, and of the squares of those.
 */
export function sizeUpEnemies(faction: Faction): u64 {
  let hostile: u64 = 0;
  let hasArmy = false;
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    const region = sighting.region;
    if (!region) continue;
    if (region.firstEnemy !== sighting) continue;
    hostile += region.hash;
    if (!region.hasFriends) warnNeighbours(region);
    if (region.hasFriends) {
      clearOurs();
      addFriendsIn(region, 1);
      hasArmy = false;
    } else {
      if (!(faction.leastOdds > 0)) continue;
      if (!hasArmy) gatherArmy(faction);
      hasArmy = true;
    }
    clearTheirs();
    addEnemiesIn(faction, region);
    const odds = oddsIn(faction, region);
    if (region.hasFriends ? odds <= AMPLE_ODDS : odds >= faction.leastOdds) continue;
    region.isBypassed = true;
    hostile += region.hash * region.hash;
  }
  return hostile;
}

function warnNeighbours(region: Region): void {
  for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border))
    border.to.hasEnemiesAround = true;
}

function gatherArmy(faction: Faction): void {
  clearOurs();
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!(force.strength > 0)) continue;
    if (force.pace > 0) addFriend(force, 1);
    if (force.ranged > 0) addFriendlyGuns(force);
  }
}
