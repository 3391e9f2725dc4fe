// The key of a cached search is a 64-bit sum of hashes, one for each fact that it rests on (Zobrist hashing).
import { scramble } from "./cache";
import { Doctrine } from "./doctrine";
import { conflict } from "./state";
import { Zone } from "./zones";

/** 2^64 divided by the golden ratio. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** `fact` says which number this is, so that two that change places give another sum. */
export function hashOf(value: f64, fact: i32): u64 {
  return scramble(reinterpret<u64>(value) + GOLDEN * u64(fact));
}

export function hashOfSet(set: u64, zone: Zone, fact: i32): u64 {
  return scramble(set + zone.hash + GOLDEN * u64(fact));
}

/** The facts from here on are those of regions. */
const FIRST_OF_REGIONS = 16;

/** For when a parameter may have changed. */
export function deriveKeys(): void {
  const supply = conflict.supply;
  let costs = hashOf(conflict.movement.contested, 1) + hashOf(supply ? supply.falloff : 0, 2);
  let values: u64 = 0;
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    costs += hashOf(region.cost, FIRST_OF_REGIONS + 2 * i);
    values += hashOf(region.value, FIRST_OF_REGIONS + 2 * i + 1);
  }
  conflict.costKey = costs;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) faction.routesKey = costs + values + hashOfDoctrine(doctrine) + hashOf(faction.index, 3);
  }
}

function hashOfDoctrine(doctrine: Doctrine): u64 {
  return (
    hashOf(doctrine.supply, 4) +
    hashOf(doctrine.expansion, 5) +
    hashOf(doctrine.aggression, 6) +
    hashOf(doctrine.primaryWeight, 7) +
    hashOf(doctrine.secondaryWeight, 8) +
    hashOf(doctrine.horizon, 9)
  );
}
