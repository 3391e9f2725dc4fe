// How far each region lies from a goal, by ways that go round some enemies. Only a force that could advance asks.

import { following, List } from "../../run/list";
import { checksumOf, needsFilling, scramble, seal } from "../cache";
import { Doctrine } from "../doctrine";
import { oneIf } from "../either";
import { Faction } from "../factions";
import { hashOfSet } from "../keys";
import { Region } from "../map";
import { findPaths } from "../paths";
import { conflict } from "../state";
import { withoutFirst } from "../zones";
import { addFriend, addFriendlyGuns, clearOurs, clearTheirs, TINY } from "./hosts";
import { AMPLE_ODDS, addEnemiesIn, addFriendsIn, oddsIn } from "./odds";
import { plan, supplyIn, worthOf } from "./plan";

@unmanaged
export class Waypoint {
  distance: f64;
  /** The cost of entering the region. */
  step: f64;
}

/** One for each region, for the faction that last called `findRoutes`. */
export let routes = changetype<List<Waypoint>>(0);

/** Needs the faction's plan. */
export function findRoutes(faction: Faction, doctrine: Doctrine): void {
  bypassWonBattles(faction);
  if (faction.leastOdds > 0) bypassStrongholds(faction);
  const key = keyOfRoutes(faction, doctrine);
  const cache = conflict.routesCache;
  const entry = cache.entryFor(key);
  routes = entry.contents<List<Waypoint>>();
  if (!needsFilling(entry, key)) return;
  const before = checksumOf(cache, entry);
  measureRoutes(doctrine);
  const isSound = seal(cache, entry, key, before);
  assert(isSound, "cached routes differ from fresh ones");
}

function keyOfRoutes(faction: Faction, doctrine: Doctrine): u64 {
  let key = faction.routesKey + scramble(reinterpret<u64>(plan.topWorth));
  if (doctrine.supply > 0) key += plan.linesKey;
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone)) {
    const passable = zone.open & ~zone.bypassed;
    key += hashOfSet(passable, zone, 4) + hashOfSet(passable & zone.wanted, zone, 5);
    key += hashOfSet(passable & zone.enemies, zone, 6);
    if (conflict.movement.contested !== 1) key += hashOfSet(passable & (zone.enemies | zone.enemyLand), zone, 7);
  }
  return key;
}

/** Marks the battles that are as good as won. */
function bypassWonBattles(faction: Faction): void {
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone)) {
    for (let set = zone.enemies & zone.friends; set; set = withoutFirst(set)) {
      const region = zone.firstOf(set);
      clearOurs();
      addFriendsIn(region);
      zone.bypassed |= select<u64>(region.bit, 0, oddsAgainst(faction, region) > AMPLE_ODDS);
    }
  }
}

/** Marks the regions that all its mobile forces together would not attack. */
function bypassStrongholds(faction: Faction): void {
  let hasArmy = false;
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone)) {
    for (let set = zone.enemies & ~zone.friends; set; set = withoutFirst(set)) {
      const region = zone.firstOf(set);
      if (!hasArmy) gatherArmy(faction);
      hasArmy = true;
      zone.bypassed |= select<u64>(region.bit, 0, oddsAgainst(faction, region) < faction.leastOdds);
    }
  }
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
    if (force.pace > 0) addFriend(force);
    if (force.ranged > 0) addFriendlyGuns(force);
  }
}

function measureRoutes(doctrine: Doctrine): void {
  const regions = conflict.regions;
  const hostility = conflict.movement.contested - 1;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    const isHostile = region.isIn(region.zone.enemies | region.zone.enemyLand);
    region.distance = Infinity;
    region.step = region.cost * (1 + doctrine.supply * (1 - supplyIn(region))) * (1 + oneIf(isHostile) * hostility);
  }
  for (let zone = conflict.zones.start, end = conflict.zones.end; zone !== end; zone = following(zone)) {
    zone.passable = zone.open & ~zone.bypassed;
    zone.pending = zone.passable & zone.wanted;
    for (let set = zone.pending; set; set = withoutFirst(set)) {
      // A goal of half the top worth counts as lying one `horizon` further off.
      const goal = zone.firstOf(set);
      goal.distance = doctrine.horizon * ((plan.topWorth + TINY) / worthOf(goal) - 1);
    }
  }
  findPaths();
  routes.length = regions.length;
  let route = routes.start;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    route.distance = region.distance;
    // The key says nothing of a region that cannot be entered, so the checked core must not compare its step.
    route.step = ASC_NO_ASSERT || region.isIn(region.zone.passable) ? region.step : Infinity;
    route = following(route);
  }
}
