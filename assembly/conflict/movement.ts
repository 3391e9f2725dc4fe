// Who sets out, who is stopped and who arrives are settled in turn, each on the map as the phase found it.

import { lesser } from "../maths";
import { run } from "../run/state";
import { record } from "../run/trace";
import { Objective, Order } from "./doctrine";
import { drawUniform, Salt } from "./draws";
import { Faction, spreadNews } from "./factions";
import { Force, inUnits, lose, place } from "./forces";
import { costOf, Region } from "./map";
import { ConflictCause, ConflictNote } from "./notes";
import { conflict } from "./state";

@unmanaged
export class Movement {
  contested: f64;
  interception: f64;
  interceptionLoss: f64;
  routBelow: f64;
  retreatLoss: f64;
}

export enum Exit {
  Advance,
  Withdrawal,
  Rout,
}

/** Ten ticks at a speed of 0.1 must cover a cost of 1. */
export const SLACK: f64 = 1e-9;

export const MAX_TURNS: i32 = 16;

export function moveForces<T>(): void {
  const routBelow = conflict.movement.routBelow;
  let first: Force | null = null;
  let last: Force | null = null;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.due === run.clock) obey(force);
      if (force.morale < routBelow) rout(force);
      if (!force.isRouted) {
        if (!force.target) continue;
        if (!march(force, faction)) continue;
      }
      force.isCrossing = true;
      force.nextInGroup = null;
      if (last) last.nextInGroup = force;
      else first = force;
      last = force;
    }
  }
  if (first) crossBorders<T>(first);
}

function obey(force: Force): void {
  force.due = 0;
  if ((force.sent === Order.RequestSupport) & (force.order !== force.sent)) spreadNews(force.faction);
  force.order = force.sent;
  if (force.sentTarget !== force.target) force.progress = 0;
  force.target = select<Region | null>(null, force.sentTarget, force.sentTarget === force.region);
}

/** @noinline */
function crossBorders<T>(first: Force | null): void {
  for (let force = first; force; force = force!.nextInGroup) intercept(force);
  for (let force = first; force; force = force!.nextInGroup) cross<T>(force);
}

/** True if it reaches the border in this tick. */
function march(force: Force, faction: Faction): bool {
  const target = changetype<Region>(force.target);
  if (force.isEngaged & (force.order === Order.Advance)) {
    force.halt();
    return false;
  }
  force.marchedAt = run.clock;
  const progress = force.progress + force.pace;
  force.progress = progress;
  return progress >= costOf(target, faction.isEnemyOf(target.holder)) - SLACK;
}

/**
 * In battle it flees at once, to a friend's region if it can. With nowhere to go it has no target, and surrenders.
 * @noinline
 */
function rout(force: Force): void {
  if (!force.isEngaged || force.strength === 0) return;
  const faction = force.faction;
  const borders = force.region.borders;
  force.halt();
  force.isRouted = true;
  force.marchedAt = run.clock;
  let best: f64 = 0;
  for (let i = 0; i < borders.length && force.pace > 0; i++) {
    const there = borders.at(i).to;
    if (faction.hasEnemyIn(there) || faction.isEnemyOf(there.holder)) continue;
    if (faction.outlookOn(there).objective === Objective.RedLine) continue;
    const safety = f64(faction.isFriendOf(there.holder)) + drawUniform(faction, Salt.Rout, force.salt + there.salt);
    if (safety <= best) continue;
    best = safety;
    force.target = there;
  }
}

/** Settles whether it is stopped, and its toll: a share of the lesser of its own strength and its pursuers'. */
function intercept(force: Force): void {
  const movement = conflict.movement;
  const target = force.target;
  force.isStopped = false;
  force.toll = 0;
  if (!target) return;
  if (meetsHeadOn(force, target)) {
    force.isStopped = true;
  } else if (force.isEngaged) {
    if (movement.retreatLoss > 0)
      force.toll = movement.retreatLoss * lesser(force.strength, standingEnemies(force.faction, force.region));
  } else if (
    movement.interception > 0 &&
    drawUniform(force.faction, Salt.Interception, force.salt) < movement.interception
  ) {
    const flanking = enemiesOnFlank(force.faction, target);
    force.isStopped = flanking > 0;
    force.toll = movement.interceptionLoss * lesser(force.strength, flanking);
  }
}

/** Enemies cannot pass each other on a border: the stronger presses on, and they fight where the weaker stood. */
function meetsHeadOn(force: Force, target: Region): bool {
  if (force.isHidden | !force.faction.hasEnemyIn(target)) return false;
  const oncoming = crossing(target, force.region, force.faction.enemies);
  return oncoming > 0 && oncoming > crossing(force.region, target, ~force.faction.enemies);
}

/** The strength of these factions that is crossing one border, with enough noise to break a tie. */
function crossing(from: Region, to: Region, factions: u64): f64 {
  let strength: f64 = 0;
  for (let force = from.firstForce; force; force = force!.nextInRegion) {
    if (!force.isCrossing || force.target !== to || !(force.faction.bit & factions)) continue;
    strength += force.strength * (1 + SLACK * drawUniform(force.faction, Salt.Precedence, force.salt));
  }
  return strength;
}

/** Those beside the target that are neither marching nor fighting. */
function enemiesOnFlank(faction: Faction, target: Region): f64 {
  let strength: f64 = 0;
  for (let i = 0; i < target.borders.length; i++) {
    const flank = target.borders.at(i).to;
    if (flank.contested === 0 && faction.hasEnemyIn(flank)) strength += standingEnemies(faction, flank);
  }
  return strength;
}

function standingEnemies(faction: Faction, region: Region): f64 {
  let strength: f64 = 0;
  for (let other = region.firstForce; other; other = other!.nextInRegion) {
    if (!other.hasMarched && faction.isEnemyOf(other.faction)) strength += other.strength;
  }
  return strength;
}

function cross<T>(force: Force): void {
  const target = force.target;
  const exit = force.isRouted ? Exit.Rout : force.order === Order.Withdraw ? Exit.Withdrawal : Exit.Advance;
  force.isCrossing = false;
  force.isRouted = false;
  if (!target) {
    lose<T>(force, force.strength, ConflictCause.Surrender);
    return;
  }

  if (force.isStopped) {
    record<T>(ConflictNote.Interception, force.index, target.index, 0, 0);
    force.halt();
  } else {
    record<T>(ConflictNote.Move, force.index, target.index, force.place, exit);
    force.turns = target === force.cameFrom ? min(force.turns + 1, MAX_TURNS) : 0;
    force.cameFrom = force.region;
    force.arrivedAt = run.clock;
    place<T>(force, target, ConflictCause.Movement);
  }
  if (!(force.toll > 0)) return;
  const toll = -inUnits(force, -force.toll);
  conflict.casualties += toll;
  lose<T>(force, toll, force.isStopped ? ConflictCause.Interception : ConflictCause.Retreat);
}
