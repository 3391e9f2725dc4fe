import { clamp } from "../maths";
import { Stream } from "../random/stream";
import { copyBase } from "../rules/parameters";
import { run } from "../run/state";
import { change, record } from "../run/trace";
import { Faction } from "./factions";
import { deriveForce, Force, ForceKeys, gain, place, reduceToRemnant } from "./forces";
import { ConflictCause, ConflictNote } from "./notes";
import { Conflict, conflict } from "./state";

@unmanaged
export class Politics {
  tension: f64;
  tensionPerLoss: f64;
  tensionPerCollateral: f64;
  tensionPerCapture: f64;
  calm: f64;
  damageWeight: f64;
  tensionWeight: f64;
  collateralWeight: f64;
  lossWeight: f64;
  drift: f64;
  supportEffect: f64;
}

@unmanaged
export class InstitutionKeys {
  loyalty: f64;
  influence: f64;
  defectsBelow: f64;
  defection: f64;
}

@unmanaged
export class Institution extends InstitutionKeys {
  defected: f64;
  /** Its loyalty to a wholly stable faction. */
  fullLoyalty: f64;
  index: i32;
  faction: Faction;
  stream: Stream;
}

export function raiseTension<T>(): void {
  const politics = changetype<Politics>(conflict.politics);
  const provocation =
    politics.tensionPerLoss * conflict.casualties +
    politics.tensionPerCollateral * conflict.harm +
    politics.tensionPerCapture * conflict.captures;
  setTension<T>(conflict.tension * (1 - politics.calm) + provocation, ConflictCause.Politics);
}

export function setTension<T>(tension: f64, cause: i32): void {
  change<T>(changetype<usize>(conflict) + offsetof<Conflict>("tension"), clamp(tension, 0, 1), cause);
}

export function setLoyalty<T>(institution: Institution, loyalty: f64, cause: i32): void {
  change<T>(changetype<usize>(institution) + offsetof<Institution>("loyalty"), clamp(loyalty, 0, 1), cause);
  rateSupport(institution.faction);
}

export function setDefected<T>(institution: Institution, hasDefected: bool, cause: i32): void {
  change<T>(changetype<usize>(institution) + offsetof<Institution>("defected"), f64(hasDefected), cause);
  rateSupport(institution.faction);
}

export function deriveStability(): void {
  const politics = conflict.politics;
  if (!politics) return;
  conflict.tensionVaries =
    politics.tensionPerLoss + politics.tensionPerCollateral + politics.tensionPerCapture + politics.calm > 0;
  conflict.stabilityVaries =
    politics.damageWeight + politics.tensionWeight + politics.collateralWeight + politics.lossWeight > 0;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) rate(faction, politics);
}

/** Needs forces and sites tallied. */
export function rateStability(): void {
  if (!conflict.stabilityVaries) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) rate(faction, conflict.politics!);
}

function rate(faction: Faction, politics: Politics): void {
  const lostShare = faction.losses > 0 ? faction.losses / (faction.losses + faction.strength) : 0;
  const unrest =
    politics.damageWeight * (1 - faction.infrastructure) +
    politics.tensionWeight * conflict.tension +
    politics.collateralWeight * faction.collateral +
    politics.lossWeight * lostShare;
  faction.stability = clamp(1 - unrest, 0, 1);
}

export function rateSupport(faction: Faction): void {
  let influence: f64 = 0;
  let loyal: f64 = 0;
  for (let i = faction.firstInstitution; i < faction.endInstitution; i++) {
    const institution = conflict.institutions.at(i);
    influence += institution.influence;
    if (!(institution.defected > 0)) loyal += institution.influence * institution.loyalty;
  }
  const support = influence > 0 ? loyal / influence : 1;
  const politics = conflict.politics;
  faction.support = support;
  faction.backing = politics ? 1 - politics.supportEffect * (1 - support) : 1;
}

export function testLoyalty<T>(institution: Institution): void {
  if (institution.defected > 0) return;
  const politics = conflict.politics;
  const drift = politics ? politics.drift : 0;
  if (drift > 0) {
    const shift = drift * (institution.fullLoyalty * institution.faction.stability - institution.loyalty);
    setLoyalty<T>(institution, institution.loyalty + shift, ConflictCause.Politics);
  }
  if (institution.loyalty >= institution.defectsBelow) return;
  if (institution.stream.uniform(run.clock) >= institution.defection) return;
  defect<T>(institution, ConflictCause.Defection);
}

/** Its forces change sides where they stand, or go home if it has no side to join. */
export function defect<T>(institution: Institution, cause: i32): void {
  const faction = institution.faction;
  setDefected<T>(institution, true, cause);
  let strength: f64 = 0;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    if (conflict.forces.at(i).institution === institution) strength += conflict.forces.at(i).strength;
  }
  record<T>(ConflictNote.Defection, institution.index, 0, strength, 0);

  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    if (force.institution !== institution) continue;
    const turncoat = force.turncoat;
    if (turncoat) takeOver<T>(turncoat, force, cause);
    force.institution = null;
    force.waves = conflict.noWaves;
    force.inflow = 0;
    force.arriving = 0;
    reduceToRemnant<T>(force, 0, cause, ConflictCause.Defection);
  }
}

/** Modifiers stay behind, since nothing would end them here. */
function takeOver<T>(turncoat: Force, force: Force, cause: i32): void {
  for (let key: usize = 0; key < offsetof<ForceKeys>(); key += 8) {
    copyBase(changetype<usize>(force) + key, changetype<usize>(turncoat) + key);
  }
  turncoat.strength = 0;
  turncoat.isDormant = false;
  turncoat.fullStrength = force.fullStrength;
  turncoat.fullMorale = force.fullMorale;
  turncoat.waves = force.waves;
  deriveForce(turncoat);
  place<T>(turncoat, force.region, cause);
  gain<T>(turncoat, force.strength, cause);
}
