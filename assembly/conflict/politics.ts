import { Stream } from "../random/stream";
import { clamp } from "../rules/maths";
import { baseAt } from "../rules/parameters";
import { run } from "../run/state";
import { record, recordChange } from "../run/trace";
import { Faction } from "./factions";
import { deriveQuality, Force, ForceKeys, gain, lose, place } from "./forces";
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

/** The share of its income and recruits that a faction's institutions grant it. */
export function backingOf(faction: Faction): f64 {
  const politics = conflict.politics;
  return politics ? 1 - politics.supportEffect * (1 - faction.support) : 1;
}

export function raiseTension<T>(politics: Politics): void {
  const before = conflict.tension;
  const provocation =
    politics.tensionPerLoss * conflict.casualties +
    politics.tensionPerCollateral * conflict.harm +
    politics.tensionPerCapture * conflict.captures;
  conflict.tension = clamp(before * (1 - politics.calm) + provocation, 0, 1);
  recordChange<T>(changetype<usize>(conflict) + offsetof<Conflict>("tension"), ConflictCause.Politics, before);
}

/** Needs the faction's forces and sites tallied. */
export function rateStability(faction: Faction): void {
  const politics = conflict.politics;
  if (!politics) return;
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
    if (institution.defected === 0) loyal += institution.influence * institution.loyalty;
  }
  faction.support = influence > 0 ? loyal / influence : 1;
}

/** True if it defects. */
export function testLoyalty<T>(institution: Institution): bool {
  if (institution.defected !== 0) return false;
  const politics = conflict.politics;
  if (politics) {
    const before = institution.loyalty;
    institution.loyalty += politics.drift * (institution.fullLoyalty * institution.faction.stability - before);
    recordChange<T>(changetype<usize>(institution) + offsetof<Institution>("loyalty"), ConflictCause.Politics, before);
  }
  if (institution.loyalty >= institution.defectsBelow) return false;
  if (institution.stream.uniform(run.moment) >= institution.defection) return false;
  defect<T>(institution);
  return true;
}

/** Its forces change sides where they stand, or go home if it has no side to join. */
export function defect<T>(institution: Institution): void {
  const faction = institution.faction;
  institution.defected = 1;
  let strength: f64 = 0;
  for (let i = faction.firstForce; i < faction.endForce; i++) {
    if (conflict.forces.at(i).institution === institution) strength += conflict.forces.at(i).strength;
  }
  record<T>(ConflictNote.Defection, institution.index, 0, strength, 0);

  for (let i = faction.firstForce; i < faction.endForce; i++) {
    const force = conflict.forces.at(i);
    if (force.institution !== institution) continue;
    const turncoat = force.turncoat;
    if (turncoat) takeOver<T>(turncoat, force);
    force.institution = null;
    force.waves = conflict.noWaves;
    force.inflow = 0;
    force.arriving = 0;
    lose<T>(force, force.strength, ConflictCause.Defection);
  }
}

/** Modifiers stay behind, since nothing would end them here. */
function takeOver<T>(turncoat: Force, force: Force): void {
  for (let key: usize = 0; key < offsetof<ForceKeys>(); key += 8) {
    store<f64>(changetype<usize>(turncoat) + key, baseAt(changetype<usize>(force) + key));
  }
  turncoat.strength = 0;
  turncoat.isDormant = false;
  turncoat.fullStrength = force.fullStrength;
  turncoat.fullMorale = force.fullMorale;
  turncoat.waves = force.waves;
  deriveQuality(turncoat);
  place(turncoat, force.region);
  gain<T>(turncoat, force.strength, ConflictCause.Defection);
}
