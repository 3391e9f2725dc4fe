import { lesser } from "../maths";
import { following } from "../run/list";
import { record } from "../run/trace";
import { learnHolder } from "./control";
import { drawUniform, Salt } from "./draws";
import { oneIf } from "./either";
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
  /** The strength that it counts for. */
  counted: f64;
  /** Scratch: its ticks from a post. */
  ticksAway: f64;
  nextInRegion: Sighting | null;
  nextKnown: Sighting | null;
  nextInGroup: Sighting | null;
  region: Region | null;
  /** The last survey in which the faction found it without an ally's help. */
  foundAt: i32;
  force: Force;
  next: Sighting | null;

  /** `aimed` and `area`. */
  @inline
  get fire(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Sighting>("aimed"));
  }

  @inline
  set fire(fire: v128) {
    v128.store(changetype<usize>(this), fire, offsetof<Sighting>("aimed"));
  }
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
    // All are looked for before any is noted, so that the slow sums of their chances overlap.
    for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next)
      sighting.foundAt = select<i32>(faction.survey, 0, isSeen(faction, sighting.force, intelligence));
    for (let sighting = faction.firstSighting; sighting; sighting = sighting!.next) {
      if (sighting.foundAt) find<T>(faction, sighting);
      else fade(faction, sighting, intelligence);
    }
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
  watch += oneIf(faction.outlookOn(region).holder === faction) * intelligence.held;
  return watch * region.openness * faction.clearRecon;
}

/** Signals ignore cover, but need the faction's own infrastructure. */
function chanceToSee(faction: Faction, region: Region, stealth: f64, intelligence: Intelligence): f64 {
  const seen = lesser(visibilityOf(faction, region, intelligence) / stealth, 1);
  if (!(faction.clearSignals > 0)) return seen;
  const heard = lesser(faction.clearSignals * faction.infrastructure, 1);
  return seen + heard - seen * heard;
}

function isSeen(faction: Faction, force: Force, intelligence: Intelligence): bool {
  if (!(force.strength > 0)) return false;
  if (faction.seesInto(force.region)) {
    if (!force.isHidden) return true;
  }
  return (
    drawUniform(faction, Salt.Sighting, force.salt) < chanceToSee(faction, force.region, force.stealth, intelligence)
  );
}

function fade(faction: Faction, sighting: Sighting, intelligence: Intelligence): void {
  const lastKnown = sighting.region;
  if (!lastKnown) return;
  const age = sighting.age + 1;
  sighting.age = age;
  sighting.credited = sighting.power * (1 - age / (intelligence.memory + 1));
  discount(sighting);
  if ((age <= intelligence.memory) & !faction.seesInto(lastKnown)) return;
  sighting.region = null;
  faction.hasNews = true;
  if (--sighting.force.watchers === 0 && !sighting.force.isPresent) conflict.needsRollCall = true;
}

export function discount(sighting: Sighting): void {
  sighting.counted = sighting.strength * (sighting.credited / sighting.power);
}

export function describe(sighting: Sighting): void {
  const force = sighting.force;
  sighting.fire = f64x2.add(f64x2.mul(f64x2.splat(fitnessOf(force)), force.powers), f64x2(MIN_FIRE, 0));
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
  sighting.counted = power > 0 ? force.strength : 0;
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
    const region = sighting.force.region;
    if (faction.outlookOn(region).holder === region.holder) continue;
    if (sighting.foundAt === faction.survey) learnHolder(faction, region);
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
