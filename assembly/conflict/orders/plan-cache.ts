// The same situations recur, within a run and from run to run, so a faction caches the plans that it has made.
// The cache lies outside the state block, and each key is compared before use: forks and saves need not know of it.
import { Doctrine } from "../doctrine";
import { Faction } from "../factions";
import { CachedPlan, planKey, scramble } from "../plan-key";
import { conflict } from "../state";
import { makePlan, Plan } from "./plan";

export function findPlan(faction: Faction, doctrine: Doctrine, hostile: u64): Plan {
  const key = planKey(faction, doctrine, hostile);
  // While a front stands still, the last entry is the one, and its address need not wait for the key.
  if (faction.lastPlan.key === key) return reuse(faction.lastPlan, faction, doctrine);
  const index = u32(key >> 32) & conflict.planMask;
  const entry = changetype<CachedPlan>(faction.planCache + index * conflict.planBytes);
  faction.lastPlan = entry;
  if (entry.key === key) return reuse(entry, faction, doctrine);
  makePlan(planOf(entry), faction, doctrine);
  entry.key = key;
  return planOf(entry);
}

function planOf(entry: CachedPlan): Plan {
  return changetype<Plan>(changetype<usize>(entry) + offsetof<CachedPlan>());
}

/** The checked core makes the plan again, so that any test finds a fact that the key leaves out. */
function reuse(entry: CachedPlan, faction: Faction, doctrine: Doctrine): Plan {
  if (!ASC_NO_ASSERT) {
    const cached = checksumOf(entry);
    makePlan(planOf(entry), faction, doctrine);
    assert(checksumOf(entry) === cached, "a cached plan differs from a fresh one");
  }
  return planOf(entry);
}

function checksumOf(entry: CachedPlan): u64 {
  let sum: u64 = 0;
  for (let at: u32 = 0; at < conflict.planBytes; at += 8)
    sum = scramble(sum + load<u64>(changetype<usize>(entry) + at));
  return sum;
}
