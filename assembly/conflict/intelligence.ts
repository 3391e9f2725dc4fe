import { lesser } from "../maths";
import { following } from "../run/list";
import { record } from "../run/trace";
import { learnHolder } from "./control";
import { drawUniform, Salt } from "./draws";
import { Faction } from "./factions";
import { Force, fitnessOf, MIN_FIRE } from "./forces";
import { Region, sumAround } from "./map";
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
  /** As it was seen: the fire of each unit of its strength, as commanders reckon it, and its reach and pace. */
  aimed: f64;
  area: f64;
  ranged: f64;
  pace: f64;
  /** Scratch, while the faction decides: the strength that it counts for, and its ticks from a post. */
  counted: f64;
  ticksAway: f64;
  nextInRegion: Sighting | null;
  nextKnown: Sighting | null;
  region: Region | null;
  /** The last survey in which the faction found it without an ally's help. */
  foundAt: i32;
  force: Force;
  next: Sighting | null;
}

export function deriveSenses(): void {
  const intelligence = conflict.intelligence;
  if (!intelligence) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const clarity = 1 / (1 + intelligence.jammingEffect * faction.jammed);
    faction.clearRecon = faction.traits.recon * clarity;
    faction.clearSignals = faction.traits.signals * clarity;
  }
}

export function gatherIntelligence<T>(intelligence: Intelligence): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    faction.survey = ++conflict.survey;
    addScouts(faction);
    for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next)
      track<T>(faction, sighting, intelligence);
    if (faction.isBehind) learnCaptures(faction, intelligence);
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) force.region.scouts = 0;
  }
  if (!conflict.hasAlliances) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let ally = conflict.firstFaction; ally; ally = ally!.next) {
      if (ally !== faction && faction.isFriendOf(ally)) shareSightings<T>(faction, ally);
    }
  }
}

function shareSightings<T>(faction: Faction, ally: Faction): void {
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    if (ally.sightings.at(sighting.force.index).foundAt !== ally.survey) continue;
    find<T>(faction, sighting);
    if (faction.isBehind) learnHolder(faction, sighting.force.region);
  }
}

function addScouts(faction: Faction): void {
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (force.strength > 0) force.region.scouts += force.recon;
  }
}

/** How well the faction's recon covers a region, before any concealment. */
function visibilityOf(faction: Faction, region: Region, intelligence: Intelligence): f64 {
  let watch =
    intelligence.anywhere + intelligence.adjacent * (region.scouts + sumAround(region, offsetof<Region>("scouts")));
  watch += f64(faction.outlookOn(region).holder === faction) * intelligence.held;
  return watch * region.openness * faction.clearRecon;
}

/** Signals ignore cover, but need the faction's own infrastructure. */
function chanceToSee(faction: Faction, region: Region, stealth: f64, intelligence: Intelligence): f64 {
  const seen = lesser(visibilityOf(faction, region, intelligence) / stealth, 1);
  if (!(faction.clearSignals > 0)) return seen;
  const heard = lesser(faction.clearSignals * faction.infrastructure, 1);
  return seen + heard - seen * heard;
}

function track<T>(faction: Faction, sighting: Sighting, intelligence: Intelligence): void {
  const force = sighting.force;
  if (!(force.strength > 0)) {
    fade(faction, sighting, intelligence);
    return;
  }
  if (force.isHidden | !faction.seesInto(force.region)) {
    const u = drawUniform(faction, Salt.Sighting, force.salt);
    if (!(u < chanceToSee(faction, force.region, force.stealth, intelligence))) {
      fade(faction, sighting, intelligence);
      return;
    }
  }
  sighting.foundAt = faction.survey;
  find<T>(faction, sighting);
}

function fade(faction: Faction, sighting: Sighting, intelligence: Intelligence): void {
  const lastKnown = sighting.region;
  if (!lastKnown) return;
  const age = sighting.age + 1;
  sighting.age = age;
  sighting.credited = sighting.power * (1 - age / (intelligence.memory + 1));
  if ((age <= intelligence.memory) & !faction.seesInto(lastKnown)) return;
  sighting.region = null;
  faction.hasNews = true;
  if (--sighting.force.watchers === 0 && !sighting.force.isPresent) conflict.needsRollCall = true;
}

export function describe(sighting: Sighting): void {
  const force = sighting.force;
  const fitness = fitnessOf(force);
  sighting.aimed = fitness * force.aimedPower + MIN_FIRE;
  sighting.area = fitness * force.areaPower;
  sighting.ranged = force.ranged;
  sighting.pace = force.pace;
}

export function find<T>(faction: Faction, sighting: Sighting): void {
  describe(sighting);
  const force = sighting.force;
  const power = force.power;
  sighting.strength = force.strength;
  sighting.age = 0;
  sighting.power = power;
  sighting.credited = power;
  if (!sighting.region) {
    force.watchers++;
    record<T>(ConflictNote.Sighting, force.index, faction.index, force.place, 0);
  }
  faction.hasNews |= sighting.region !== force.region;
  sighting.region = force.region;
}

/** That a region has changed hands is learnt with any force found there, or as easily as an unconcealed one is seen. */
function learnCaptures(faction: Faction, intelligence: Intelligence): void {
  faction.isBehind = false;
  for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
    if (sighting.foundAt === faction.survey) learnHolder(faction, sighting.force.region);
  }
  const end = conflict.regions.end;
  let outlook = faction.outlooks.start;
  for (let region = conflict.regions.start; region !== end; region = following(region), outlook = following(outlook)) {
    if (outlook.holder === region.holder) continue;
    const chance = faction.seesInto(region) ? 1 : chanceToSee(faction, region, 1, intelligence);
    if (drawUniform(faction, Salt.News, region.salt) < chance) learnHolder(faction, region);
    else faction.isBehind = true;
  }
}
