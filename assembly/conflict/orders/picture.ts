// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.

import { following } from "../../run/list";
import { Order } from "../doctrine";
import { Faction } from "../factions";
import { fitnessOf } from "../forces";
import { describe, Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";

/** The enemies in the picture, their regions, and the sum of those regions' hashes. */
export let firstKnown: Sighting | null = null;
export let firstHostile: Region | null = null;
export let hostileHash: u64 = 0;

export function drawPicture(faction: Faction): void {
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region))
    region.clearPicture();
  firstKnown = null;
  firstHostile = null;
  hostileHash = 0;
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
  const isFirst = region.firstEnemy === null;
  region.nextHostile = select<Region | null>(firstHostile, region.nextHostile, isFirst);
  firstHostile = select<Region | null>(firstHostile, region, !isFirst);
  hostileHash += select<u64>(region.hash, 0, isFirst);
  sighting.nextKnown = firstKnown;
  firstKnown = sighting;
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

/** Only a force that is out of battle needs to know where enemies could come from next door. */
export function markThreatenedRegions(): void {
  for (let region = firstHostile; region; region = region!.nextHostile) {
    if (region.hasFriends) continue;
    for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border))
      border.to.hasEnemiesAround = true;
  }
}
