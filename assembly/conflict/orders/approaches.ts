// How far each region lies from a primary objective, and how long a march takes.
import { greater, lesser } from "../../maths";
import { following, List } from "../../run/list";
import { Approach, Post } from "../command-state";
import { Objective } from "../doctrine";
import { either } from "../either";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { SLACK } from "../movement";
import { findPaths, openRegion } from "../paths";
import { conflict } from "../state";

enum Measure {
  Cost,
  Borders,
  OwnCost,
}

/** Holds until the next call, which may be for a post that shares the cache. */
export function approachesTo(post: Post, faction: Faction): List<Approach> {
  const key = conflict.costKey + post.region.hash * u64(2 * faction.index + 1);
  if (post.approaches.key !== key) {
    survey(post.approaches.regions, post.region, faction);
    post.approaches.key = key;
  }
  return post.approaches.regions;
}

function survey(approaches: List<Approach>, objective: Region, faction: Faction): void {
  const regions = conflict.regions;
  searchFrom(objective, faction, Measure.Borders);
  for (let i = 0; i < regions.length; i++) approaches.at(i).borders = regions.at(i).distance;
  searchFrom(objective, faction, Measure.OwnCost);
  for (let i = 0; i < regions.length; i++) approaches.at(i).ownCost = regions.at(i).distance;
  searchFrom(objective, faction, Measure.Cost);
  for (let i = 0; i < regions.length; i++) {
    const region = regions.at(i);
    let beyond = region.distance;
    let way: Region | null = null;
    let ways = 0;
    for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border)) {
      const isNearer = border.to.distance < region.distance;
      beyond = lesser(beyond, border.to.distance);
      way = select<Region | null>(way, border.to, !isNearer);
      ways += i32(isNearer);
    }
    approaches.at(i).onlyWayIn = select<Region | null>(way, null, ways === 1);
    approaches.at(i).costBeyond = beyond;
  }
}

function searchFrom(objective: Region, faction: Faction, measure: Measure): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    const isBarred = measure === Measure.OwnCost && faction.outlookOn(region).objective === Objective.RedLine;
    const step = isBarred ? Infinity : measure === Measure.Borders ? 1 : region.cost;
    openRegion(region, region === objective ? 0 : Infinity, step);
  }
  findPaths();
}

/** From a decision now until the force is in this neighbour, if it is not on its way there already. */
export function ticksToEnter(force: Force, there: Region): f64 {
  const faction = force.faction;
  const cost = either(faction.isEnemyOf(faction.outlookOn(there).holder), there.hostileCost, there.cost);
  if (force.target === there) return greater(ceil((cost - force.progress - SLACK) / force.pace), 1);
  return f64(faction.delay) + greater(ceil((cost - SLACK) / force.pace), 1);
}

/** Each border takes an order, and a tick at least. */
export function ticksToReturn(force: Force, approach: Approach): f64 {
  return greater(approach.ownCost / force.pace, approach.borders) + f64(force.faction.delay) * approach.borders;
}
