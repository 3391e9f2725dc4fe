// Statements write the model's state through here, so that all that follows from a value is right at once.

import { clamp, roundHalfAway } from "../maths";
import { Fault, fail } from "../run/fault";
import { LIST_HEADER } from "../run/list";
import { run } from "../run/state";
import { change } from "../run/trace";
import { handOver, tallyHoldings } from "./control";
import { deriveEnemies, Faction, spreadNews } from "./factions";
import { Force, gain, place, reduceTo, setMorale, setTotals, tallyForces } from "./forces";
import { setStatus, tallySites } from "./infrastructure";
import { muster } from "./muster";
import { defect, Institution, rateStability, setDefected, setLoyalty, setTension } from "./politics";
import { conflict } from "./state";

export enum ConflictField {
  Tension,
  Control,
  Status,
  Strength,
  Morale,
  Collateral,
  Allied,
  Has,
  ForceStrength,
  ForceMorale,
  ForceRegion,
  Loyalty,
  Defected,
}

/** `Allied` and `Has` carry the other faction, or the card, above this many bits. */
export const FIELD_BITS: i32 = 8;
export const MAX_STRENGTH: f64 = 1e12;

export function writeConflict<T>(code: i32, entity: i32, value: f64, cause: i32): void {
  if (code === ConflictField.Tension) setTension<T>(value, cause);
  else writeEntity<T>(code, entity, value, cause);
  muster();
  rateStability();
}

function writeEntity<T>(code: i32, entity: i32, value: f64, cause: i32): void {
  const field = code & ((1 << FIELD_BITS) - 1);
  if (field >= ConflictField.Loyalty) writeInstitution<T>(field, conflict.institutions.at(entity), value, cause);
  else if (field >= ConflictField.ForceStrength) writeForce<T>(field, conflict.forces.at(entity), value, cause);
  else if (field >= ConflictField.Allied)
    writeFlag<T>(field, code >> FIELD_BITS, conflict.factions.at(entity), value, cause);
  else if (field >= ConflictField.Strength) writeFaction<T>(field, conflict.factions.at(entity), value, cause);
  else writeMap<T>(field, entity, value, cause);
}

function indexBelow(count: i32, value: f64): i32 {
  if (!(value >= 0 && value < f64(count)) || value !== floor(value)) fail(Fault.BadIndex);
  return i32(value);
}

function writeMap<T>(field: i32, entity: i32, value: f64, cause: i32): void {
  if (field === ConflictField.Status) {
    setStatus<T>(conflict.sites.at(entity), value, cause);
    tallySites();
  } else if (value !== conflict.regions.at(entity).control) {
    const factions = conflict.factions;
    const holder: Faction | null = value === -1 ? null : factions.at(indexBelow(factions.length, value));
    handOver<T>(conflict.regions.at(entity), holder, cause);
    tallyHoldings();
    tallySites();
    conflict.needsClaims = true;
  }
}

function writeFaction<T>(field: i32, faction: Faction, value: f64, cause: i32): void {
  if (field === ConflictField.Collateral) {
    change<T>(changetype<usize>(faction) + offsetof<Faction>("collateral"), max(value, 0), cause);
    return;
  }
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (force.strength === 0) continue;
    if (field === ConflictField.Morale) setMorale<T>(force, force.morale + value - faction.morale, cause);
    else setStrength<T>(force, value * (force.strength / faction.strength), cause);
  }
  tallyForces<T>(faction, cause);
}

function writeFlag<T>(field: i32, index: i32, faction: Faction, value: f64, cause: i32): void {
  const flags = field === ConflictField.Has ? faction.has : faction.allied;
  const flag = f64(value !== 0);
  if (flags.get(index) === flag || (field === ConflictField.Allied && index === faction.index)) return;
  change<T>(changetype<usize>(flags) + LIST_HEADER + 8 * index, flag, cause);
  run.isStale = true;
  if (field === ConflictField.Has) return;
  conflict.factions.at(index).allied.set(faction.index, flag);
  deriveEnemies();
  spreadNews(faction);
  spreadNews(conflict.factions.at(index));
  tallyHoldings();
}

/** Adjusts the faction's sums instead of taking them again, so that a rule for each force stays linear. */
function writeForce<T>(field: i32, force: Force, value: f64, cause: i32): void {
  const faction = force.faction;
  const strength = force.strength;
  const spirit = strength * force.morale;
  if (field === ConflictField.ForceStrength) setStrength<T>(force, value, cause);
  else if (field === ConflictField.ForceMorale) setMorale<T>(force, value, cause);
  else if (value !== force.place)
    place<T>(force, conflict.regions.at(indexBelow(conflict.regions.length, value)), cause);

  if (force.strength > strength / 2 && strength > 0) {
    const total = faction.strength + (force.strength - strength);
    setTotals<T>(faction, total, clamp(faction.spirit + (force.strength * force.morale - spirit), 0, total), cause);
  } else if (force.strength !== strength) {
    // Here the rounding of a difference could show.
    muster();
    tallyForces<T>(faction, cause);
  }
}

function setStrength<T>(force: Force, value: f64, cause: i32): void {
  if (force.isDormant) return;
  const strength = clamp(conflict.combat.isDiscrete ? roundHalfAway(value) : value, 0, MAX_STRENGTH);
  if (strength > force.strength) gain<T>(force, strength - force.strength, cause);
  reduceTo<T>(force, strength, cause);
  force.fullStrength = max(force.fullStrength, force.strength);
}

function writeInstitution<T>(field: i32, institution: Institution, value: f64, cause: i32): void {
  if (field === ConflictField.Loyalty) {
    setLoyalty<T>(institution, value, cause);
  } else if (value === 0) {
    setDefected<T>(institution, false, cause);
  } else if (institution.defected === 0) {
    defect<T>(institution, cause);
    muster();
    for (let faction = conflict.firstFaction; faction; faction = faction!.next) tallyForces<T>(faction, cause);
  }
}
