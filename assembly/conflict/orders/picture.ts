// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.

import { following } from "../../run/list";
import { Order } from "../doctrine";
import { Faction } from "../factions";
import { fitnessOf, MIN_FIRE } from "../forces";
import { describe, Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";
import { theirs } from "./hosts";

/** The enemies in the picture. */
export let firstKnown: Sighting | null = null;

export function drawPicture(faction: Faction): void {
  clearPicture();
  let known: Sighting | null = null;
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    if (!conflict.intelligence) seeAsItIs(sighting);
    if (!sighting.region) continue;
    if (!(sighting.counted > 0)) continue;
    listEnemy(sighting);
    sighting.nextKnown = known;
    known = sighting;
  }
  firstKnown = known;
  listFriends(faction);
  if (!conflict.hasAlliances) return;
  for (let ally = conflict.firstFaction; ally; ally = ally!.next) {
    if (ally !== faction && faction.isFriendOf(ally)) listFriends(ally);
  }
}

function clearPicture(): void {
  theirs.defends = null;
  const regionsEnd = conflict.regions.end;
  let region = conflict.regions.start;
  do {
    region.clearPicture();
    region = following(region);
  } while (region !== regionsEnd);
  const zonesEnd = conflict.zones.end;
  let zone = conflict.zones.start;
  do {
    zone.friends = 0;
    zone.hiders = 0;
    zone.enemies = 0;
    zone.bypassed = 0;
    zone.guns = 0;
    zone.enemyGuns = 0;
    zone = following(zone);
  } while (zone !== zonesEnd);
}

function seeAsItIs(sighting: Sighting): void {
  describe(sighting);
  sighting.region = sighting.force.region;
  sighting.counted = sighting.force.strength;
}

function listEnemy(sighting: Sighting): void {
  const region = changetype<Region>(sighting.region);
  const zone = region.zone;
  sighting.nextInRegion = region.firstEnemy;
  region.firstEnemy = sighting;
  zone.enemies |= region.bit;
  if (conflict.hasRangedFire) zone.enemyGuns |= select<u64>(region.bit, 0, sighting.ranged > 0);
}

function listFriends(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const strength = force.strength;
    if (!(strength > 0)) continue;
    const fitness = fitnessOf(force);
    force.fitness = fitness;
    force.fire = f64x2.add(
      f64x2.mul(f64x2.splat(strength * fitness), force.powers),
      f64x2.mul(f64x2.splat(strength), f64x2(MIN_FIRE, 0)),
    );
    const region = force.region;
    const zone = region.zone;
    force.nextFriend = region.firstFriend;
    region.firstFriend = force;
    region.isCalling |= force.order === Order.RequestSupport;
    if (conflict.hasRangedFire) zone.guns |= select<u64>(region.bit, 0, force.ranged > 0);
    if (force.isHidden) {
      zone.hiders |= region.bit;
    } else {
      zone.friends |= region.bit;
      region.hasFriends = true;
    }
  }
}
