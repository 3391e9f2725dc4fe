// The key of a cached plan: a 64-bit sum of hashes, one for each fact that the plan rests on (Zobrist hashing).
import { scramble } from "./cache";
import { Doctrine, keepsToBorders, sparesCivilians } from "./doctrine";
import { Faction } from "./factions";
import { Region } from "./map";
import { conflict } from "./state";

/** `hostile` stands for where the faction now believes that it has enemies. */
export function planKey(faction: Faction, doctrine: Doctrine, hostile: u64): u64 {
  let key = faction.baseKey + hostile;
  if (sparesCivilians(faction, doctrine)) key += GOLDEN;
  if (keepsToBorders(doctrine)) key += 2 * GOLDEN;
  return key;
}

/** `bypassed` stands for the regions that it goes round. All factions share one cache of routes. */
export function routesKey(faction: Faction, plan: u64, bypassed: u64): u64 {
  return plan + bypassed + GOLDEN * u64(4 * faction.index);
}

/** What the belief that this faction holds the region adds to the key. Enemies there add the hash once. */
export function hashOfHolder(region: Region, holder: Faction | null): u64 {
  return holder ? region.hash * u64(2 * holder.index + 2) : 0;
}

/** For when a parameter or an alliance may have changed. */
export function deriveBaseKeys(): void {
  const supply = conflict.supply;
  const rates = hashOf(conflict.movement.contested, 1) + hashOf(supply ? supply.falloff : 0, 2);
  let map: u64 = 0;
  let costs: u64 = 0;
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    region.costHash = hashOf(region.cost, region.hash + 1);
    costs += region.costHash;
    const flags = u64(region.isSource) + 2 * u64(region.civilians > 0);
    map += hashOf(region.value, region.hash + 3 + flags);
  }
  conflict.costKey = costs;
  conflict.linesKey = rates;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) faction.baseKey = map + costs + rates + hashOfDoctrine(doctrine) + hashOfBeliefs(faction);
  }
}

function hashOfDoctrine(doctrine: Doctrine): u64 {
  return (
    hashOf(doctrine.supply, 3) +
    hashOf(doctrine.expansion, 4) +
    hashOf(doctrine.aggression, 5) +
    hashOf(doctrine.primaryWeight, 6) +
    hashOf(doctrine.secondaryWeight, 7) +
    hashOf(doctrine.horizon, 8)
  );
}

function hashOfBeliefs(faction: Faction): u64 {
  let hash = scramble(faction.enemies + 9 * GOLDEN);
  for (let i = 0; i < conflict.regions.length; i++)
    hash += hashOfHolder(conflict.regions.at(i), faction.outlooks.at(i).holder);
  return hash;
}

/** 2^64 divided by the golden ratio. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** `fact` says which number this is, so that two that change places give another sum. */
function hashOf(value: f64, fact: u64): u64 {
  return scramble(reinterpret<u64>(value) + GOLDEN * fact);
}
