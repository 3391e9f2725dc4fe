import { replanAll } from "./factions";
import { conflict } from "./state";

/** Lists the forces of each region, and the regions where enemies meet, if anything has moved. */
export function muster(): void {
  if (conflict.needsMuster) listForces();
}

function listForces(): void {
  conflict.needsMuster = false;
  conflict.needsClaims = true;
  conflict.needsSupplyLines = true;
  if (!conflict.intelligence) replanAll();

  for (let region = conflict.firstOccupied; region; region = region!.nextOccupied) {
    region.present = 0;
    region.contested = 0;
    region.firstForce = null;
  }
  conflict.firstOccupied = null;
  conflict.firstBattle = null;

  // Backwards, so that each region's list runs in the forces' own order, faction by faction.
  for (let i = conflict.forces.length - 1; i >= 0; i--) {
    const force = conflict.forces.at(i);
    if (!force.isPresent) continue;
    const region = force.region;
    if (!region.firstForce) {
      region.nextOccupied = conflict.firstOccupied;
      conflict.firstOccupied = region;
    } else if (force.isEngaged && region.contested === 0) {
      region.contested = 1;
      region.nextBattle = conflict.firstBattle;
      conflict.firstBattle = region;
    }
    region.present |= force.faction.bit;
    force.nextInRegion = region.firstForce;
    region.firstForce = force;
  }
}
