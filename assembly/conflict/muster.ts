import { Faction } from "./factions";
import { Force } from "./forces";
import { conflict } from "./state";

/** Lists the forces in play, those of each region, and the regions where enemies meet, if anything has moved. */
export function muster(): void {
  if (conflict.needsMuster) listForces();
}

function listForces(): void {
  conflict.needsMuster = false;
  conflict.needsClaims = true;
  conflict.needsSupplyLines = true;
  for (let region = conflict.firstOccupied; region; region = region!.nextOccupied) {
    region.present = 0;
    region.contested = 0;
    region.firstForce = null;
  }
  conflict.firstOccupied = null;
  conflict.firstBattle = null;

  // Faction by faction, so that each one's forces stand together in a region's list.
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (conflict.needsRollCall) callRoll(faction);
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.isPresent) station(force, faction);
    }
  }
  conflict.needsRollCall = false;
}

function callRoll(faction: Faction): void {
  faction.firstInPlay = null;
  for (let i = faction.endForce - 1; i >= faction.firstForce; i--) {
    const force = conflict.forces.at(i);
    if (!force.isPresent && force.watchers === 0) continue;
    force.nextInPlay = faction.firstInPlay;
    faction.firstInPlay = force;
  }
}

function station(force: Force, faction: Faction): void {
  const region = force.region;
  if (!region.firstForce) {
    region.nextOccupied = conflict.firstOccupied;
    conflict.firstOccupied = region;
  } else if (faction.hasEnemyIn(region) && region.contested === 0) {
    region.contested = 1;
    region.nextBattle = conflict.firstBattle;
    conflict.firstBattle = region;
  }
  region.present |= faction.bit;
  force.nextInRegion = region.firstForce;
  region.firstForce = force;
}
