import { lesser } from "../rules/maths";
import { record } from "../run/trace";
import { learnHolder } from "./control";
import { Faction } from "./factions";
import { Force } from "./forces";
import { luckOf, Question } from "./luck";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { conflict } from "./state";

@unmanaged
export class Intelligence {
  anywhere: f64;
  held: f64;
  adjacent: f64;
  memory: f64;
  jammingEffect: f64;
}

/** What one faction last knew of one force. */
@unmanaged
export class Sighting {
  strength: f64;
  age: f64;
  /** Its worth in a fight when it was seen, and what that still counts for. */
  power: f64;
  credited: f64;
  region: Region | null;
  /** The faction found it in this tick, without an ally's help. */
  isFirstHand: bool;
}

export function gatherIntelligence<T>(intelligence: Intelligence): void {
  const forces = conflict.forces;
  for (let f = 0; f < conflict.factions.length; f++) {
    const faction = conflict.factions.at(f);
    for (let i = 0; i < forces.length; i++) {
      const force = forces.at(i);
      if (force.strength > 0 && !faction.isEnemyOf(force.faction)) force.region.scouts += force.recon;
    }
    for (let i = 0; i < forces.length; i++) {
      if (faction.isEnemyOf(forces.at(i).faction)) track<T>(faction, forces.at(i), intelligence);
    }
    if (faction.isBehind) hearNews(faction, intelligence);
    for (let i = 0; i < forces.length; i++) forces.at(i).region.scouts = 0;
  }
  for (let f = 0; f < conflict.factions.length; f++) {
    if (conflict.factions.at(f).hasAllies) hearAllies<T>(conflict.factions.at(f));
  }
}

function hearAllies<T>(faction: Faction): void {
  for (let f = 0; f < conflict.factions.length; f++) {
    const ally = conflict.factions.at(f);
    if (ally === faction || faction.isEnemyOf(ally)) continue;
    for (let i = 0; i < conflict.forces.length; i++) {
      const force = conflict.forces.at(i);
      const isCommonEnemy = faction.isEnemyOf(force.faction) && ally.isEnemyOf(force.faction);
      if (isCommonEnemy && ally.sightings.at(i).isFirstHand) find<T>(faction, force);
    }
  }
}

/** Eyes depend on terrain and concealment, and signals on the faction's own infrastructure. Jamming dulls both. */
function chanceToSee(faction: Faction, region: Region, concealment: f64, intelligence: Intelligence): f64 {
  if (faction.hasFriendIn(region)) return 1;
  let scouts: f64 = 0;
  for (let i = 0; i < region.borders.length; i++) scouts += region.borders.at(i).to.scouts;
  let watch = intelligence.anywhere + intelligence.adjacent * scouts;
  if (faction.isFriendOf(faction.outlookOn(region).holder)) watch += intelligence.held;

  const clarity = 1 / (1 + intelligence.jammingEffect * faction.jammed);
  const seen = lesser((watch * region.openness * faction.traits.recon * clarity) / concealment, 1);
  const heard = lesser(faction.traits.signals * faction.infrastructure * clarity, 1);
  return seen + heard - seen * heard;
}

function track<T>(faction: Faction, force: Force, intelligence: Intelligence): void {
  const sighting = faction.sightings.at(force.index);
  const lastKnown = sighting.region;
  const concealment = force.concealment * force.faction.traits.concealment;
  const chance = force.strength > 0 ? chanceToSee(faction, force.region, concealment, intelligence) : 0;

  sighting.isFirstHand = chance >= 1 || (chance > 0 && luckOf(force.stream, Question.Sighting, faction.salt) < chance);
  if (sighting.isFirstHand) {
    find<T>(faction, force);
  } else if (lastKnown) {
    sighting.age += 1;
    sighting.credited = sighting.power * (1 - sighting.age / (intelligence.memory + 1));
    if (sighting.age <= intelligence.memory && !faction.hasFriendIn(lastKnown)) return;
    sighting.region = null;
    faction.needsPlan = true;
  }
}

function find<T>(faction: Faction, force: Force): void {
  const sighting = faction.sightings.at(force.index);
  if (!sighting.region) record<T>(ConflictNote.Sighting, force.index, faction.index, force.place, 0);
  if (sighting.region !== force.region) faction.needsPlan = true;
  sighting.region = force.region;
  sighting.strength = force.strength;
  sighting.age = 0;
  sighting.power = force.strength * force.quality;
  sighting.credited = sighting.power;
  learnHolder(faction, force.region);
}

/** That a region has changed hands is as easy to learn as an unconcealed force there is to see. */
function hearNews(faction: Faction, intelligence: Intelligence): void {
  faction.isBehind = false;
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    if (faction.outlooks.at(i).holder === region.holder) continue;
    const chance = chanceToSee(faction, region, 1, intelligence);
    if (luckOf(faction.stream, Question.Sighting, region.salt) < chance) learnHolder(faction, region);
    else faction.isBehind = true;
  }
}
