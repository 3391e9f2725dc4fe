// How far each region lies from a goal, by ways that go round some enemies. Only a force that could advance asks.
import { following, Numbers } from "../../run/list";
import { checksumOf, needsFilling, seal } from "../cache";
import { either } from "../either";
import { Faction } from "../factions";
import { Region } from "../map";
import { findPaths, openRegion } from "../paths";
import { routesKey } from "../plan-key";
import { conflict } from "../state";
import {
  AMPLE_ODDS,
  addEnemiesIn,
  addFriend,
  addFriendlyGuns,
  addFriendsIn,
  clearOurs,
  clearTheirs,
  oddsIn,
} from "./odds";
import { firstHostile } from "./picture";
import { Plan } from "./plan";

/** One for each region, for the faction that last called `findRoutes`. */
export let distances = changetype<Numbers>(0);

/** The plan is the faction's latest. */
export function findRoutes(faction: Faction, plan: Plan): void {
  const key = routesKey(faction, faction.lastPlan.key, bypassWonBattles(faction) + bypassStrongholds(faction));
  const cache = conflict.routesCache;
  const entry = cache.entryFor(key);
  distances = entry.contents<Numbers>();
  if (!needsFilling(entry, key)) return;
  const before = checksumOf(cache, entry);
  measureRoutes(plan);
  const isSound = seal(cache, entry, key, before);
  assert(isSound, "cached routes differ from fresh ones");
}

/** Marks the battles that are as good as won. Both of these return the sum of the marked regions' squared hashes. */
function bypassWonBattles(faction: Faction): u64 {
  let bypassed: u64 = 0;
  for (let region = firstHostile; region; region = region!.nextHostile) {
    if (!region.hasFriends) continue;
    clearOurs();
    addFriendsIn(region, 1);
    region.isBypassed = oddsAgainst(faction, region) > AMPLE_ODDS;
    bypassed += select<u64>(region.hash * region.hash, 0, region.isBypassed);
  }
  return bypassed;
}

/** Marks the regions that all its mobile forces together would not attack. */
function bypassStrongholds(faction: Faction): u64 {
  let bypassed: u64 = 0;
  let hasArmy = false;
  for (let region = faction.leastOdds > 0 ? firstHostile : null; region; region = region!.nextHostile) {
    if (region.hasFriends) continue;
    if (!hasArmy) gatherArmy(faction);
    hasArmy = true;
    region.isBypassed = oddsAgainst(faction, region) < faction.leastOdds;
    bypassed += select<u64>(region.hash * region.hash, 0, region.isBypassed);
  }
  return bypassed;
}

function oddsAgainst(faction: Faction, region: Region): f64 {
  clearTheirs();
  addEnemiesIn(faction, region);
  return oddsIn(faction, region);
}

function gatherArmy(faction: Faction): void {
  clearOurs();
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    if (!(force.strength > 0)) continue;
    if (force.pace > 0) addFriend(force, 1);
    if (force.ranged > 0) addFriendlyGuns(force);
  }
}

function measureRoutes(plan: Plan): void {
  const regions = conflict.regions;
  let prospect = plan.start;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    const barrier = either(region.isBypassed, Infinity, 0);
    openRegion(region, prospect.handicap + barrier, prospect.step + barrier);
    prospect = following(prospect);
  }
  findPaths();
  distances.length = regions.length;
  for (let i = 0, count = regions.length; i < count; i++) distances.set(i, regions.at(i).distance);
}
