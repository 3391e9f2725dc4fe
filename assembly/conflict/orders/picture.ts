// A faction's picture of the map: its friends as they are, and its enemies as it last knew them.
import { Faction } from "../factions";
import { Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";
import { Order } from "./scores";

let firstHostile: Region | null = null;

/** Also notes if the enemies stand elsewhere than when the faction made its plan. */
export function drawPicture(faction: Faction): void {
  const regions = conflict.regions;
  for (let i = regions.length - 1; i >= 0; i--) {
    const region = regions.at(i);
    region.friends = 0;
    region.enemies = 0;
    region.threat = 0;
    region.isCalling = false;
  }
  drawFriends(faction);
  if (conflict.hasAlliances) {
    for (let ally = conflict.firstFaction; ally; ally = ally!.next) {
      if (ally !== faction && faction.isFriendOf(ally)) drawFriends(ally);
    }
  }

  let hostileRegions = 0;
  firstHostile = null;
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    if (!conflict.intelligence) seePlainly(sighting);
    const region = sighting.region;
    if (!region) continue;
    const before = region.enemies;
    region.enemies = before + sighting.credited;
    if (before > 0) continue;
    hostileRegions++;
    region.nextHostile = firstHostile;
    firstHostile = region;
    if (!faction.outlookOn(region).hadEnemies) faction.needsPlan = true;
  }
  if (hostileRegions !== faction.hostileRegions) faction.needsPlan = true;
  faction.hostileRegions = hostileRegions;
}

/** Only a force that is out of battle needs these. */
export function drawThreats(): void {
  for (let region = firstHostile; region; region = region!.nextHostile) {
    const borders = region.borders;
    for (let i = borders.length - 1; i >= 0; i--) borders.at(i).to.threat += region.enemies;
  }
}

function drawFriends(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    force.region.friends += force.strength * force.quality;
    if (force.order === Order.RequestSupport) force.region.isCalling = true;
  }
}

function seePlainly(sighting: Sighting): void {
  const force = sighting.force;
  sighting.region = force.strength > 0 ? force.region : null;
  sighting.credited = force.strength * force.quality;
}
