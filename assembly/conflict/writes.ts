// Statements write the model's state through here, so that all that follows from a value is right at once.
import { clamp, roundHalfAway } from "../rules/maths";
import { Fault, fail } from "../run/fault";
import { run } from "../run/state";
import { Cause, Silent } from "../run/trace";
import { handOver, tallyHoldings } from "./control";
import { deriveEnemies, Faction } from "./factions";
import { Force, gain, place, reduceTo, tallyForces } from "./forces";
import { tallySites } from "./infrastructure";
import { muster } from "./muster";
import { defect, rateStability, rateSupport } from "./politics";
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
export const MOST_STRENGTH: f64 = 1e12;

export function writeConflict(code: i32, entity: i32, value: f64): void {
  const field = code & ((1 << FIELD_BITS) - 1);
  if (field >= ConflictField.Loyalty) writeInstitution(field, entity, value);
  else if (field >= ConflictField.ForceStrength) writeForce(field, conflict.forces.at(entity), value);
  else if (field >= ConflictField.Strength)
    writeFaction(field, code >> FIELD_BITS, conflict.factions.at(entity), value);
  else writeMap(field, entity, value);
  muster();
  for (let i = 0; i < conflict.factions.length; i++) rateStability(conflict.factions.at(i));
}

function indexBelow(count: i32, value: f64): i32 {
  if (!(value >= 0 && value < f64(count)) || value !== floor(value)) fail(Fault.BadIndex);
  return i32(value);
}

function writeMap(field: i32, entity: i32, value: f64): void {
  if (field === ConflictField.Tension) {
    conflict.tension = clamp(value, 0, 1);
  } else if (field === ConflictField.Status) {
    conflict.sites.at(entity).status = clamp(value, 0, 1);
    tallySites();
  } else if (value !== conflict.regions.at(entity).control) {
    const factions = conflict.factions;
    handOver(conflict.regions.at(entity), value === -1 ? null : factions.at(indexBelow(factions.length, value)));
    tallyHoldings();
    conflict.needsClaims = true;
  }
}

function writeFaction(field: i32, other: i32, faction: Faction, value: f64): void {
  if (field === ConflictField.Has) {
    if (faction.has.get(other) !== f64(value !== 0)) run.isStale = true;
    faction.has.set(other, f64(value !== 0));
  } else if (field === ConflictField.Collateral) {
    faction.collateral = max(value, 0);
  } else if (field === ConflictField.Allied) {
    ally(faction, conflict.factions.at(other), value !== 0);
  } else {
    for (let i = faction.firstForce; i < faction.endForce; i++) {
      const force = conflict.forces.at(i);
      if (field === ConflictField.Morale) force.morale = clamp(force.morale + value - faction.morale, 0, 1);
      else if (force.strength > 0) setStrength(force, value * (force.strength / faction.strength));
    }
    tallyForces<Silent>(faction);
  }
}

function ally(faction: Faction, other: Faction, isAllied: bool): void {
  if (faction === other || faction.isFriendOf(other) === isAllied) return;
  faction.allied.set(other.index, f64(isAllied));
  other.allied.set(faction.index, f64(isAllied));
  deriveEnemies();
  tallyHoldings();
  conflict.needsMuster = true;
  run.isStale = true;
}

/** Adjusts the faction's sums instead of taking them again, so that a rule for each force stays linear. */
function writeForce(field: i32, force: Force, value: f64): void {
  const faction = force.faction;
  const strength = force.strength;
  const spirit = strength * force.morale;
  if (field === ConflictField.ForceStrength) setStrength(force, value);
  else if (field === ConflictField.ForceMorale) force.morale = clamp(value, 0, 1);
  else if (value !== force.place) place(force, conflict.regions.at(indexBelow(conflict.regions.length, value)));

  if (strength === 0 || force.strength <= strength / 2) {
    // Here the rounding of a difference could show.
    if (force.strength !== strength) tallyForces<Silent>(faction);
    return;
  }
  faction.strength += force.strength - strength;
  faction.spirit += force.strength * force.morale - spirit;
  faction.morale = clamp(faction.spirit / faction.strength, 0, 1);
}

function setStrength(force: Force, value: f64): void {
  if (force.isDormant) return;
  const strength = clamp(conflict.combat.isDiscrete ? roundHalfAway(value) : value, 0, MOST_STRENGTH);
  if (strength > force.strength) gain<Silent>(force, strength - force.strength, Cause.Statement);
  reduceTo<Silent>(force, strength, Cause.Statement);
  force.fullStrength = max(force.fullStrength, force.strength);
}

function writeInstitution(field: i32, entity: i32, value: f64): void {
  const institution = conflict.institutions.at(entity);
  if (field === ConflictField.Loyalty) {
    institution.loyalty = clamp(value, 0, 1);
  } else if (value === 0) {
    institution.defected = 0;
  } else {
    defect<Silent>(institution);
    for (let i = 0; i < conflict.factions.length; i++) tallyForces<Silent>(conflict.factions.at(i));
  }
  rateSupport(institution.faction);
}
