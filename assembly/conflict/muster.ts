import { Faction } from "./factions";
import { Force } from "./forces";
import { Region } from "./map";
import { conflict } from "./state";

/** Lists the forces in play, those of each region, and the regions where enemies meet, if anything has moved. */
export function muster(): void {
  if (conflict.needsMuster) listForces();
}

function listForces(): void {
  conflict.needsMuster = false;
  if (conflict.needsRollCall) listForcesInPlay();
  conflict.needsClaims = true;
  conflict.needsSupplyLines = true;
  for (let region = conflict.firstOccupied; region; region = region!.nextOccupied) {
    region.present = 0;
    region.watching = 0;
    region.contested = 0;
    region.firstForce = null;
  }
  conflict.firstOccupied = null;
  conflict.firstBattle = null;

  // Faction by faction, so that each one's forces stand together in a region's list.
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.isPresent & !force.isHidden) station(force, faction);
    }
  }
  if (conflict.hasHiders) listHiders();
}

/** A region may hold nobody else, so the list of occupied regions will not do for these. */
function listHiders(): void {
  for (let i = 0; i < conflict.regions.length; i++) conflict.regions.at(i).watching = conflict.regions.at(i).present;
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (force.isHidden) force.region.watching |= force.faction.bit;
  }
}

function listForcesInPlay(): void {
  conflict.needsRollCall = false;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    faction.firstInPlay = null;
    faction.firstSighting = null;
    for (let i = conflict.forces.length - 1; i >= 0; i--) {
      const force = conflict.forces.at(i);
      if (!force.isPresent && force.watchers === 0) continue;
      if (force.faction === faction) {
        force.nextInPlay = faction.firstInPlay;
        faction.firstInPlay = force;
      } else if (faction.isEnemyOf(force.faction)) {
        const sighting = faction.sightings.at(i);
        sighting.force = force;
        sighting.next = faction.firstSighting;
        faction.firstSighting = sighting;
      }
    }
  }
}

function station(force: Force, faction: Faction): void {
  const region = force.region;
  const present = region.present;
  // Whether a force is the first in its region is as good as random, so a branch here would often be mispredicted.
  const occupied = conflict.firstOccupied;
  region.nextOccupied = select<Region | null>(region.nextOccupied, occupied, present !== 0);
  conflict.firstOccupied = select<Region | null>(occupied, region, present !== 0);
  if (((present & faction.enemies) !== 0) & !(region.contested > 0)) {
    region.contested = 1;
    region.nextBattle = conflict.firstBattle;
    conflict.firstBattle = region;
  }
  region.present = present | faction.bit;
  region.watching = present | faction.bit;
  force.nextInRegion = region.firstForce;
  region.firstForce = force;
}
