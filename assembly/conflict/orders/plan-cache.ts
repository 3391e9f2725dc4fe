import { CacheEntry, checksumOf, needsFilling, seal } from "../cache";
import { Doctrine } from "../doctrine";
import { Faction } from "../factions";
import { planKey } from "../plan-key";
import { hostileHash } from "./picture";
import { makePlan, Plan } from "./plan";

/** Needs the faction's picture. */
export function findPlan(faction: Faction, doctrine: Doctrine): Plan {
  const key = planKey(faction, doctrine, hostileHash);
  const entry = faction.planCache.entryFor(key);
  faction.lastPlan = entry;
  if (needsFilling(entry, key)) fill(entry, key, faction, doctrine);
  return entry.contents<Plan>();
}

function fill(entry: CacheEntry, key: u64, faction: Faction, doctrine: Doctrine): void {
  const before = checksumOf(faction.planCache, entry);
  makePlan(entry.contents<Plan>(), faction, doctrine);
  const isSound = seal(faction.planCache, entry, key, before);
  assert(isSound, "a cached plan differs from a fresh one");
}
