// A commander's odds: Lanchester's laws, with the modifiers of combat, on what its faction knows.
//
// Aimed fire F and area fire G leave the share u of side A and v of side B by A u' = -v (Fb + Gb A u), and likewise for
// B. A outlasts B if ∫ u du ÷ (Fb/A + Gb u) is the greater. That integral is near 1 ÷ (2 Fb/A + Gb), and equal to it
// under either pure law, so a side's might is A (Fa + Ga B/2).

import { greater } from "../../maths";
import { following } from "../../run/list";
import { Host, Troops } from "../command-state";
import { Faction } from "../factions";
import { ForceType } from "../force-types";
import { Force, MIN_FIRE } from "../forces";
import { Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";

/** Added to a sum that may be 0, so that a ratio of it needs no branch. */
export const TINY: f64 = 1e-200;
/** An enemy next door may attack, and a friend next door may come. */
export const NEXT_DOOR: f64 = 0.5;
/** A battle at these odds needs no more strength. */
export const AMPLE_ODDS: f64 = 0.85;
/** Odds this near to a threshold meet it, so that rounding decides nothing. */
export const NEARLY: f64 = 1e-9;

export const ours = changetype<Host>(memory.data(offsetof<Host>(), 8));
export const theirs = changetype<Host>(memory.data(offsetof<Host>(), 8));

export function clearOurs(): void {
  clear(ours);
  ours.contingents = conflict.ourContingents;
}

export function clearTheirs(): void {
  clear(theirs);
  theirs.contingents = conflict.theirContingents;
}

function clear(host: Host): void {
  host.strength = 0;
  host.aimed = 0;
  host.area = 0;
  host.count = 0;
}

function add(host: Host, type: ForceType | null, strength: f64, aimed: f64, area: f64): void {
  host.strength += strength;
  host.aimed += aimed;
  host.area += area;
  if (conflict.typesMatter) addToContingent(host, type, strength, aimed, area);
}

function addToContingent(host: Host, type: ForceType | null, strength: f64, aimed: f64, area: f64): void {
  let contingent = host.contingents.start;
  const end = host.contingents.from(host.count);
  for (; contingent !== end; contingent = following(contingent)) {
    if (contingent.type !== type) continue;
    contingent.strength += strength;
    contingent.aimed += aimed;
    contingent.area += area;
    return;
  }
  host.count++;
  contingent.type = type;
  contingent.strength = strength;
  contingent.aimed = aimed;
  contingent.area = area;
}

export function addFriend(force: Force, share: f64): void {
  const strength = share * force.strength;
  const fire = strength * force.fitness;
  add(ours, force.type, strength, fire * force.aimedPower + strength * MIN_FIRE, fire * force.areaPower);
}

/** Fire from next door counts double, because no losses thin it. */
export function addFriendlyGuns(force: Force): void {
  const fire = 2 * force.ranged * force.strength * force.fitness;
  add(ours, force.type, 0, fire * force.aimedPower, fire * force.areaPower);
}

export function addEnemy(sighting: Sighting, share: f64, edge: f64): void {
  const strength = share * sighting.counted;
  add(theirs, sighting.force.type, strength, strength * edge * sighting.aimed, strength * edge * sighting.area);
}

export function addFriendsIn(region: Region, share: f64): void {
  for (let force = region.firstFriend; force; force = force!.nextFriend) addFriend(force, share);
}

/** Enemies on their own ground have its defences, and a commander among them would dig in. */
export function addEnemiesIn(faction: Faction, region: Region): void {
  const holder = faction.outlookOn(region).holder;
  for (let sighting = region.firstEnemy; sighting; sighting = sighting!.nextInRegion) {
    const enemy = sighting.force.faction;
    const digsIn = enemy.isFriendOf(holder) & (enemy.doctrine !== null);
    const edge = select<f64>(region.cover, 1, holder === enemy) * select<f64>(conflict.combat.digIn, 1, digsIn);
    addEnemy(sighting, 1, edge);
  }
}

/** Those that could come: they can move, and no friend is keeping them busy. */
export function addEnemiesAround(region: Region, share: f64): void {
  for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border)) {
    if (border.to.hasFriends) continue;
    for (let sighting = border.to.firstEnemy; sighting; sighting = sighting!.nextInRegion) {
      if (sighting.pace > 0) addEnemy(sighting, share, 1);
    }
  }
}

/** The enemies next door that could fire into a battle there. */
export function addEnemyGunsAround(region: Region): void {
  for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border)) {
    if (border.to.hasFriends) continue;
    for (let sighting = border.to.firstEnemy; sighting; sighting = sighting!.nextInRegion) {
      const fire = 2 * sighting.ranged * sighting.counted;
      if (fire > 0) add(theirs, sighting.force.type, 0, fire * sighting.aimed, fire * sighting.area);
    }
  }
}

/** The strength that a host removes in a tick, on average while its target falls to nothing. */
export function fireOf(host: Host, target: Host, region: Region): f64 {
  return conflict.typesMatter ? fireByType(host, target, region) : plainFireOf(host, target);
}

function plainFireOf(troops: Troops, target: Host): f64 {
  return troops.aimed + troops.area * (target.strength / 2);
}

function fireByType(host: Host, target: Host, region: Region): f64 {
  const targetsEnd = target.contingents.from(target.count);
  const perTarget = 1 / (target.strength + TINY);
  let fire: f64 = 0;
  for (let own = host.contingents.start, end = host.contingents.from(host.count); own !== end; own = following(own)) {
    const type = own.type;
    let multiplier: f64 = 1;
    if (type) {
      let excess: f64 = 0;
      for (let other = target.contingents.start; other !== targetsEnd; other = following(other)) {
        const against = other.type;
        if (against) excess += (type.against.get(against.index) - 1) * other.strength;
      }
      multiplier = greater(1 + excess * perTarget, 0);
      if (region.terrainIndex >= 0) multiplier *= type.terrain.get(region.terrainIndex);
    }
    fire += multiplier * plainFireOf(own, target);
  }
  return fire;
}

/** Our share of the two hosts' might, in a battle for this region. */
export function oddsIn(faction: Faction, region: Region): f64 {
  const edge = select<f64>(region.cover, 1, faction.outlookOn(region).holder === faction);
  const might = ours.strength * fireOf(ours, theirs, region) * edge + TINY;
  return might / (might + theirs.strength * fireOf(theirs, ours, region));
}

/** Neither host would lose a twentieth of its strength in a tick, leaving types and our defences aside. */
export function isBattleSlow(): bool {
  return (20 * plainFireOf(ours, theirs) < theirs.strength) & (20 * plainFireOf(theirs, ours) < ours.strength);
}

/** The odds with our fire multiplied, or our losses divided. */
export function improved(odds: f64, edge: f64): f64 {
  return (odds * edge) / (odds * edge + (1 - odds));
}

/** Battles are near to certain, so the chance of winning one is steeper than the odds. */
export function chanceAt(odds: f64): f64 {
  const won = odds * odds;
  const lost = (1 - odds) * (1 - odds);
  return (won * won) / (won * won + lost * lost);
}
