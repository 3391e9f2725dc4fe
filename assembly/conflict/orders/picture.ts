// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.
import { Faction } from "../factions";
import { Region } from "../map";
import { conflict } from "../state";
import { Order } from "./scores";

/** Also notes if the enemies stand elsewhere than when the faction made its plan. */
export function drawPicture(viewer: Faction): void {
  const regions = conflict.regions;
  for (let i = 0, count = regions.length; i < count; i++) {
    const region = regions.at(i);
    region.friends = 0;
    region.enemies = 0;
    region.isCalling = false;
  }
  let hostileRegions = 0;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (viewer.isEnemyOf(faction)) hostileRegions += drawEnemies(viewer, faction);
    else drawFriends(faction);
  }
  if (hostileRegions !== viewer.hostileRegions) viewer.needsPlan = true;
  viewer.hostileRegions = hostileRegions;
}

function drawFriends(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    force.region.friends += force.strength * force.quality;
    if (force.order === Order.RequestSupport) force.region.isCalling = true;
  }
}

/** Returns the number of regions that it is the first to mark. */
function drawEnemies(viewer: Faction, faction: Faction): i32 {
  let marked = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (conflict.intelligence) {
      const sighting = viewer.sightings.at(force.index);
      const lastKnown = sighting.region;
      if (lastKnown) marked += mark(viewer, lastKnown, sighting.credited);
    } else {
      marked += mark(viewer, force.region, force.strength * force.quality);
    }
  }
  return marked;
}

function mark(viewer: Faction, region: Region, power: f64): i32 {
  const before = region.enemies;
  region.enemies = before + power;
  if ((before > 0) | !(power > 0)) return 0;
  if (!viewer.outlookOn(region).hadEnemies) viewer.needsPlan = true;
  return 1;
}
