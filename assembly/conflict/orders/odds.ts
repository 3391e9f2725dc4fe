// A commander's odds: Lanchester's laws, with the modifiers of combat, on what its faction knows.
//
// Aimed fire F and area fire G leave the share u of side A and v of side B by A u' = -v (Fb + Gb A u), and likewise for
// B. A outlasts B if ∫ u du ÷ (Fb/A + Gb u) is the greater. That integral is near 1 ÷ (2 Fb/A + Gb), and equal to it
// under either pure law, so a side's might is A (Fa + Ga B/2).

import { following, List } from "../../run/list";
import { Contingents, Host } from "../command-state";
import { either } from "../either";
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
  clear(ours, conflict.ourContingents);
}

export function clearTheirs(): void {
  clear(theirs, conflict.theirContingents);
}

function clear(host: Host, contingents: List<Contingents>): void {
  host.strength = 0;
  host.aimed = 0;
  host.area = 0;
  if (!conflict.typesMatter) return;
  host.contingents = contingents;
  const end = contingents.end;
  let pair = contingents.start;
  do {
    pair.aimed = f64x2.splat(0);
    pair.area = f64x2.splat(0);
    pair.exposure = f64x2.splat(0);
    pair = following(pair);
  } while (pair !== end);
}

function add(host: Host, type: ForceType, strength: f64, aimed: f64, area: f64): void {
  host.strength += strength;
  host.aimed += aimed;
  host.area += area;
  if (conflict.typesMatter) addByType(host, type, strength, aimed, area);
}

/** It visits every type, since a search among those present would often be mispredicted. */
function addByType(host: Host, type: ForceType, strength: f64, aimed: f64, area: f64): void {
  const end = host.contingents.end;
  let pair = host.contingents.start;
  let multipliers = type.vulnerability.addressOf(0);
  let distances = i32x4.sub(i32x4(0, 0, 1, 1), i32x4.splat(type.index));
  do {
    const isOwn = i32x4.eq(distances, i32x4.splat(0));
    const excess = f64x2.sub(v128.load(multipliers), f64x2.splat(1));
    pair.aimed = f64x2.add(pair.aimed, v128.and(f64x2.splat(aimed), isOwn));
    pair.area = f64x2.add(pair.area, v128.and(f64x2.splat(area), isOwn));
    pair.exposure = f64x2.add(pair.exposure, f64x2.mul(excess, f64x2.splat(strength)));
    distances = i32x4.add(distances, i32x4.splat(2));
    multipliers += 16;
    pair = following(pair);
  } while (pair !== end);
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
    const edge = either(holder === enemy, region.cover, 1) * either(digsIn, conflict.combat.digIn, 1);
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

function plainFireOf(host: Host, target: Host): f64 {
  return host.aimed + host.area * (target.strength / 2);
}

function fireByType(host: Host, target: Host, region: Region): f64 {
  const perTarget = f64x2.splat(1 / (target.strength + TINY));
  const halfTarget = f64x2.splat(target.strength / 2);
  const end = host.contingents.end;
  let own = host.contingents.start;
  let other = target.contingents.start;
  let terrain = region.typeFire.addressOf(0);
  let fire = f64x2.splat(0);
  do {
    const against = f64x2.pmax(f64x2.add(f64x2.splat(1), f64x2.mul(other.exposure, perTarget)), f64x2.splat(0));
    const plain = f64x2.add(own.aimed, f64x2.mul(own.area, halfTarget));
    fire = f64x2.add(fire, f64x2.mul(f64x2.mul(against, v128.load(terrain)), plain));
    terrain += 16;
    other = following(other);
    own = following(own);
  } while (own !== end);
  return f64x2.extract_lane(fire, 0) + f64x2.extract_lane(fire, 1);
}

/** Our share of the two hosts' might, in a battle for this region. */
export function oddsIn(faction: Faction, region: Region): f64 {
  const edge = either(faction.outlookOn(region).holder === faction, region.cover, 1);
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
