// A save holds no list, plan or supply line, so that no damage to one can send a phase round in circles.

import { run } from "../run/state";
import { Silent } from "../run/trace";
import { deriveEnemies } from "./factions";
import { Force, MIN_FIRE } from "./forces";
import { discount, Sighting } from "./intelligence";
import { muster } from "./muster";
import { conflict } from "./state";
import { settleConflict } from "./tick";
import { MAX_STRENGTH } from "./writes";

/** A faction's picture counts on every force that it sees having some power, which less could round away. */
const MIN_SEEN: f64 = 1e-250;

/** For a run that has just started, and has been given a save's values. */
export function restoreConflict(): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    region.control = region.holder ? f64(region.holder!.index) : -1;
    region.contested = 0;
  }
  matchAlliances();
  deriveEnemies();
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (!conflict.hasReinforcements) force.inflow = 0;
    if (force.strength < MIN_SEEN) force.strength = 0;
    force.place = f64(force.region.index);
    force.isPresent = force.strength > 0 || force.inflow > 0;
    force.isHidden = force.isHidden && force.isPresent && force.hides && conflict.hasHiders;
    force.watchers += countWatchers(force);
  }
  muster();
  for (let i = 0; i < conflict.forces.length; i++)
    conflict.forces.at(i).watchers = countWatchers(conflict.forces.at(i));

  // If the saved run had yet to derive its figures, this one waits as long.
  if (run.isStale) return;
  // Deriving also destroys a force that is too small, which the saved run may have been yet to do.
  const destroyedBelow = conflict.combat.destroyedBelow;
  conflict.combat.destroyedBelow = -1;
  run.isStale = true;
  settleConflict<Silent>();
  conflict.combat.destroyedBelow = destroyedBelow;
}

/** A save of 0.1.0 has a sighting's worth, but not its fire or pace. */
function completeSighting(sighting: Sighting, force: Force): void {
  if (sighting.aimed > 0) return;
  const quality = sighting.power / max(sighting.strength, MIN_SEEN);
  sighting.aimed = min(quality * quality, MAX_STRENGTH) + MIN_FIRE;
  sighting.pace = force.speed;
}

/** A faction is its own ally, and an alliance has two sides. */
function matchAlliances(): void {
  const factions = conflict.factions;
  for (let i = 0; i < factions.length; i++) {
    factions.at(i).allied.set(i, 1);
    for (let other = 0; other < i; other++) factions.at(i).allied.set(other, factions.at(other).allied.get(i));
  }
}

function countWatchers(force: Force): i32 {
  if (!conflict.intelligence) return 0;
  let watchers = 0;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const sighting = faction.sightings.at(force.index);
    if (min(sighting.power, sighting.credited) < MIN_SEEN) sighting.region = null;
    if (!sighting.region) continue;
    watchers++;
    completeSighting(sighting, force);
    discount(sighting);
  }
  return watchers;
}
