// The same situations recur, within a run and from run to run, so a faction keeps the plans that it has made.
// A situation is known by a 64-bit sum of random marks, one for each fact that a plan rests on (Zobrist hashing).
// The plans lie outside the state block, and each is checked before use: forks and saves need not know of them.
import { Faction } from "../factions";
import { Region } from "../map";
import { conflict } from "../state";
import { Doctrine, keepsToBorders, sparesCivilians } from "./doctrine";
import { makePlan, Plan } from "./plan";

/** One place in a faction's store. The plan follows it in memory. */
@unmanaged
export class Memo {
  situation: u64;

  @inline
  get plan(): Plan {
    return changetype<Plan>(changetype<usize>(this) + offsetof<Memo>());
  }
}

/** `hostile` is the sum of the marks of the regions where the faction now pictures enemies. */
export function recallPlan(faction: Faction, doctrine: Doctrine, hostile: u64): Plan {
  let situation = faction.premises + hostile;
  if (sparesCivilians(faction, doctrine)) situation += GOLDEN;
  if (keepsToBorders(doctrine)) situation += 2 * GOLDEN;
  // While a front stands still, this spares the orders a wait for the sum.
  if (faction.lastMemo.situation === situation) return faction.lastMemo.plan;
  const place = u32(situation >> 32) & conflict.memoMask;
  const memo = changetype<Memo>(faction.memos + place * conflict.memoBytes);
  faction.lastMemo = memo;
  if (memo.situation !== situation) {
    makePlan(memo.plan, faction, doctrine);
    memo.situation = situation;
  }
  return memo.plan;
}

/** What the belief that this faction holds the region adds to the premises. Enemies there add the mark once. */
export function markOfHolder(region: Region, holder: Faction | null): u64 {
  return holder ? region.mark * u64(2 * holder.index + 2) : 0;
}

/** For when a parameter or an alliance may have changed. */
export function derivePremises(): void {
  const supply = conflict.supply;
  let map = markOf(conflict.movement.contested, 1) + markOf(supply ? supply.falloff : 0, 2);
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    const ground = markOf(region.cost, region.mark + 1) + markOf(region.cover, region.mark + 2);
    const flags = u64(region.isSource) + 2 * u64(region.civilians > 0);
    map += ground + markOf(region.value, region.mark + 3 + flags);
  }
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    if (doctrine) faction.premises = map + markOfDoctrine(doctrine) + markOfBeliefs(faction);
  }
}

function markOfDoctrine(doctrine: Doctrine): u64 {
  return (
    markOf(doctrine.supply, 3) +
    markOf(doctrine.expansion, 4) +
    markOf(doctrine.aggression, 5) +
    markOf(doctrine.primaryWeight, 6) +
    markOf(doctrine.secondaryWeight, 7) +
    markOf(doctrine.horizon, 8)
  );
}

function markOfBeliefs(faction: Faction): u64 {
  let mark = scramble(faction.enemies + 9 * GOLDEN);
  for (let i = 0; i < conflict.regions.length; i++)
    mark += markOfHolder(conflict.regions.at(i), faction.outlooks.at(i).holder);
  return mark;
}

/** 2^64 divided by the golden ratio. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** `fact` says which number this is, so that two that change places give another sum. */
function markOf(value: f64, fact: u64): u64 {
  return scramble(reinterpret<u64>(value) + GOLDEN * fact);
}

/** The finaliser of SplitMix64. */
function scramble(bits: u64): u64 {
  const once = (bits ^ (bits >> 30)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
  const twice = (once ^ (once >> 27)) * ((u64(0x94d049bb) << 32) | 0x133111eb);
  return twice ^ (twice >> 31);
}
