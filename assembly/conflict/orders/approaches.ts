// How far each region lies from a primary objective, and how long a march takes.

import { greater, lesser } from "../../maths";
import { following, List } from "../../run/list";
import { Approach, Post } from "../command-state";
import { Objective } from "../doctrine";
import { Faction } from "../factions";
import { Force } from "../forces";
import { costOf, Region } from "../map";
import { SLACK } from "../movement";
import { findPathsFrom } from "../paths";
import { conflict } from "../state";

enum Measure {
  Cost,
  Borders,
  OwnCost,
}

/** Holds until the next call, which may be for a post that shares the cache. */
export function approachesTo(post: Post, faction: Faction): List<Approach> {
  const approaches = post.approaches;
  if (approaches.post !== post || approaches.costKey !== conflict.costKey) survey(post, faction);
  return approaches.regions;
}

function survey(post: Post, faction: Faction): void {
  const regions = conflict.regions;
  const objective = post.region;
  const approaches = post.approaches.regions;
  if (post.approaches.post !== post) {
    searchFrom(objective, faction, Measure.Borders);
    for (let i = 0; i < regions.length; i++) approaches.at(i).borders = regions.at(i).distance;
  }
  post.approaches.post = post;
  post.approaches.costKey = conflict.costKey;
  searchFrom(objective, faction, Measure.OwnCost);
  for (let i = 0; i < regions.length; i++) approaches.at(i).ownCost = regions.at(i).distance;
  if (hasRedLines(faction)) searchFrom(objective, faction, Measure.Cost);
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
    region.step = isBarred ? Infinity : measure === Measure.Borders ? 1 : region.cost;
  }
  findPathsFrom(objective);
}

function hasRedLines(faction: Faction): bool {
  let redLines: u64 = 0;
  for (let i = 0; i < faction.territories.length; i++) redLines |= faction.territories.at(i).redLines;
  return redLines !== 0;
}

/** From a decision now until the force is in this neighbour, if it is not on its way there already. */
export function ticksToEnter(force: Force, there: Region): f64 {
  const faction = force.faction;
  const cost = costOf(there, faction.isEnemyOf(faction.outlookOn(there).holder));
  if (force.target === there) return greater(ceil((cost - force.progress - SLACK) / force.pace), 1);
  return f64(faction.delay) + greater(ceil((cost - SLACK) / force.pace), 1);
}

/** Each border takes an order, and a tick at least. */
export function ticksToReturn(force: Force, approach: Approach): f64 {
  return greater(approach.ownCost / force.pace, approach.borders) + f64(force.faction.delay) * approach.borders;
}
