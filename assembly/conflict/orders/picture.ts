// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.

import { following } from "../../run/list";
import { Order } from "../doctrine";
import { Faction } from "../factions";
import { Region } from "../map";
import { conflict } from "../state";

/** What a request for support adds to the prize for going there. */
const CALL_BONUS: f64 = 0.5;

/** Begins a new picture. Returns the sum of the hashes of the regions that have enemies. */
export function countEnemies(faction: Faction): u64 {
  for (let region = conflict.regions.start, end = conflict.regions.end; region !== end; region = following(region))
    region.clearPicture();

  let hostile: u64 = 0;
  if (conflict.intelligence) {
    for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
      const region = sighting.region;
      if (region) hostile += countEnemy(region, sighting.credited);
    }
  } else {
    for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next)
      hostile += countEnemy(sighting.force.region, sighting.force.power);
  }
  return hostile;
}

/** Returns the region's hash if this is its first enemy. */
function countEnemy(region: Region, power: f64): u64 {
  if (!(power > 0)) return 0;
  const before = region.enemies;
  const hash = region.hash;
  region.enemies = before + power;
  return select<u64>(0, hash, before > 0);
}

export function countFriends(faction: Faction): void {
  countForces(faction);
  if (!conflict.hasAlliances) return;
  for (let ally = conflict.firstFaction; ally; ally = ally!.next) {
    if (ally !== faction && faction.isFriendOf(ally)) countForces(ally);
  }
}

function countForces(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const region = force.region;
    const friends = region.friends + force.power;
    if (force.order === Order.RequestSupport) region.call = CALL_BONUS;
    region.friends = friends;
    // A choice between integers needs no branch.
    region.reserves = reinterpret<f64>(select<u64>(0, reinterpret<u64>(friends), region.enemies > 0));
  }
}
