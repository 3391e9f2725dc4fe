// A commander's odds: Lanchester's laws, with the modifiers of combat, on what its faction knows.
//
// Aimed fire F and area fire G leave the share u of side A and v of side B by A u' = -v (Fb + Gb A u), and likewise for
// B. A outlasts B if ∫ u du ÷ (Fb/A + Gb u) is the greater. That integral is near 1 ÷ (2 Fb/A + Gb), and equal to it
// under either pure law, so a side's might is A (Fa + Ga B/2).

import { either } from "../either";
import { Faction } from "../factions";
import { coverFor, Region } from "../map";
import { conflict } from "../state";
import { withoutFirst } from "../zones";
import { addEnemy, addFriend, oddsAt, ours, plainFireOf, theirs } from "./hosts";

/** An enemy next door may attack, and a friend next door may come. */
export const NEXT_DOOR: f64 = 0.5;
/** A battle at these odds needs no more strength. */
export const AMPLE_ODDS: f64 = 0.85;
/** Odds this near to a threshold meet it, so that rounding decides nothing. */
export const NEARLY: f64 = 1e-9;

export function addFriendsIn(region: Region): void {
  for (let force = region.firstFriend; force; force = force!.nextFriend) addFriend(force);
}

/** Enemies on their own ground have its defences, and a commander among them would dig in. */
export function addEnemiesIn(faction: Faction, region: Region): void {
  const holder = faction.outlookOn(region).holder;
  for (let sighting = region.firstEnemy; sighting; sighting = sighting!.nextInRegion) {
    const enemy = sighting.force.faction;
    let edge = coverFor(holder === enemy, region);
    if (conflict.digsIn) edge *= either(enemy.isFriendOf(holder) & (enemy.doctrine !== null), conflict.combat.digIn, 1);
    addEnemy(sighting, sighting.counted, sighting.counted * edge);
  }
}

/** Those that could come: they can move, and no friend is keeping them busy. */
export function addEnemiesAround(region: Region, share: f64): void {
  for (let part = region.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & zone.enemies & ~zone.friends; set; set = withoutFirst(set)) {
      for (let sighting = zone.firstOf(set).firstEnemy; sighting; sighting = sighting!.nextInRegion) {
        if (sighting.pace > 0) addEnemy(sighting, share * sighting.counted, share * sighting.counted);
      }
    }
  }
}

export function hasEnemiesAround(region: Region): bool {
  let found: u64 = 0;
  for (let part = region.neighbours; part; part = part!.next)
    found |= part.set & part.zone.enemies & ~part.zone.friends;
  return found !== 0;
}

/** The enemies next door that could fire into a battle there. */
export function addEnemyGunsAround(region: Region): void {
  for (let part = region.neighbours; part; part = part!.next) {
    const zone = part.zone;
    for (let set = part.set & zone.enemyGuns & ~zone.friends; set; set = withoutFirst(set)) {
      for (let sighting = zone.firstOf(set).firstEnemy; sighting; sighting = sighting!.nextInRegion) {
        const firing = 2 * sighting.ranged * sighting.counted;
        if (firing > 0) addEnemy(sighting, 0, firing);
      }
    }
  }
}

/** Our share of the two hosts' might, in a battle for this region. */
export function oddsIn(faction: Faction, region: Region): f64 {
  return oddsAt(faction.outlookOn(region).cover, region);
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
