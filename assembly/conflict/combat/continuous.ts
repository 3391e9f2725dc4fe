// Lanchester's equations for any battle. Each side has two values: what is left of those who stood there when the
// stretch began, and of those who have landed since. A stretch ends with the tick, or when a force is destroyed.

import { clamp, lesser } from "../../maths";
import { Numbers } from "../../run/list";
import { Side } from "../battle-state";
import { Region } from "../map";
import { conflict } from "../state";
import { findHazards, sideCount, sumSides } from "./sides";
import { attemptStep, stepError } from "./solver";

/** The error allowed in a step, as a share of the side. */
const TOLERANCE: f64 = 1e-11;
/** A side that falls to this share of itself within one stretch has nothing left. */
const VANISHING: f64 = 1e-10;
/** How near a step must end to the instant of a destruction, as a share of the side. */
const NEAR: f64 = 1e-11;
/** Forces that are this near to destruction fall together, so that rounding picks no winner. */
const TOGETHER: f64 = 1e-9;
/** Only reinforcements under overwhelming fire need more steps than this. */
const MAX_STEPS = 10_000;
const STIFF_STEPS: f64 = 1000;

export function isDestroyedAt(strength: f64, kept: f64): bool {
  return strength * (kept - TOGETHER) <= conflict.combat.destroyedBelow;
}

export function fightContinuously(region: Region, time: f64): void {
  for (let remaining = time; remaining > 0; sumSides(region)) {
    openStretch(region);
    remaining = solveStretch(remaining);
    closeStretch(region);
  }
}

/** The least that a side's `exposed` strength can be: where its weakest force falls, or else a trace of its landing. */
export function floorOf(side: Side): f64 {
  if (side.weakest === Infinity) return VANISHING * (side.strength + side.inflow);
  // Just past the threshold, so that a force has truly fallen to it.
  return side.strength * max(conflict.combat.destroyedBelow / side.weakest - 2 * NEAR, VANISHING);
}

/** The part of a pair of values, or of their slopes, that counts towards the floor. */
function exposed(side: Side, standing: f64, landed: f64): f64 {
  return side.weakest === Infinity ? standing + landed : standing;
}

function marginOf(side: Side, values: Numbers, index: i32): f64 {
  return exposed(side, values.get(2 * index), values.get(2 * index + 1)) - floorOf(side);
}

function nearFor(side: Side): f64 {
  return NEAR * exposed(side, side.strength, side.inflow);
}

function openStretch(region: Region): void {
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    side.aimedInflow = 0;
    side.areaInflow = 0;
    conflict.solver.values.set(2 * i, side.strength);
    // A landing draws fire from its first instant, so it begins as a trace and not as nothing.
    conflict.solver.values.set(2 * i + 1, side.weakest === Infinity ? max(floorOf(side) - side.strength, 0) : 0);
  }
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    force.faction.side.aimedInflow += force.inflow * force.aimedFire;
    force.faction.side.areaInflow += force.inflow * force.areaFire;
  }
}

export function findSlopes(values: Numbers, stage: i32): void {
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const kept = shareOf(values.get(2 * i), side.strength);
    const landed = shareOf(values.get(2 * i + 1), side.inflow);
    side.strengthNow = values.get(2 * i) + values.get(2 * i + 1);
    side.aimedNow = kept * side.aimedFire + landed * side.aimedInflow;
    side.areaNow = kept * side.areaFire + landed * side.areaInflow;
  }
  findHazards();
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const stays = side.isSwamped && side.hazard * side.strengthNow > side.inflow;
    conflict.solver.setSlope(2 * i, stage, stays ? 0 : -side.hazard * values.get(2 * i));
    conflict.solver.setSlope(2 * i + 1, stage, stays ? 0 : side.inflow - side.hazard * values.get(2 * i + 1));
  }
}

function shareOf(part: f64, whole: f64): f64 {
  return whole > 0 ? part / whole : 0;
}

/** Returns the time that is left when a force falls, or 0. */
function solveStretch(time: f64): f64 {
  const solver = conflict.solver;
  let remaining = time;
  let step = time;
  for (let steps = 0; remaining > 0 && !reviewFloors(); steps++) {
    findSlopes(solver.values, 0);
    if (steps >= MAX_STEPS) {
      step = lesser(time / STIFF_STEPS, remaining);
      stepStiffly(step);
      remaining -= step;
      continue;
    }

    step = lesser(lesser(step, remaining), timeToFloor());
    attemptStep(solver, 2 * sideCount, step);
    const error = errorOf(step);
    const reached = error <= 1 ? shareBeforeFloor() : 0;
    if (reached === 1) {
      for (let value = 0; value < 2 * sideCount; value++) solver.values.set(value, solver.trial.get(value));
      remaining -= step;
    }
    // A fourth root stands in for the usual fifth, which would need `pow`.
    step *= reached > 0 && reached < 1 ? reached : clamp(0.8 / sqrt(sqrt(error)), 0.1, 4);
  }
  return remaining;
}

/** True if a force has fallen. A side that is all reinforcements cannot fall, and is swamped instead. */
function reviewFloors(): bool {
  let hasFallen = false;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const isAtFloor = marginOf(side, conflict.solver.values, i) <= nearFor(side);
    side.isSwamped = isAtFloor && side.weakest === Infinity;
    if (isAtFloor && !side.isSwamped) hasFallen = true;
  }
  return hasFallen;
}

/** Newton's estimate, so that steps close in on the instant of a destruction. */
function timeToFloor(): f64 {
  const solver = conflict.solver;
  let time: f64 = Infinity;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const slope = exposed(side, solver.slope(2 * i, 0), solver.slope(2 * i + 1, 0));
    if (slope < 0 && !side.isSwamped) time = lesser(time, marginOf(side, solver.values, i) / -slope);
  }
  return time;
}

/** 1 if the trial passes no floor, and otherwise about how much of it came before. */
function shareBeforeFloor(): f64 {
  let share: f64 = 1;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const after = marginOf(side, conflict.solver.trial, i);
    if (after >= -nearFor(side) || side.isSwamped) continue;
    const before = marginOf(side, conflict.solver.values, i);
    share = lesser(share, before / (before - after));
  }
  return share;
}

/** Above 1 if the trial was too long. */
function errorOf(step: f64): f64 {
  const solver = conflict.solver;
  let worst: f64 = 0;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const size = solver.values.get(2 * i) + solver.values.get(2 * i + 1) + side.inflow * step + floorOf(side);
    worst = max(worst, shareOf(stepError(solver, 2 * i, step) + stepError(solver, 2 * i + 1, step), TOLERANCE * size));
  }
  return worst < Infinity ? worst : Infinity;
}

/** Backward Euler: stable under any fire, and exact where losses have come to balance arrivals. */
function stepStiffly(step: f64): void {
  const values = conflict.solver.values;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const divisor = 1 + side.hazard * step;
    values.set(2 * i, values.get(2 * i) / divisor);
    values.set(2 * i + 1, max((values.get(2 * i + 1) + side.inflow * step) / divisor, VANISHING * side.inflow));
  }
}

function closeStretch(region: Region): void {
  const values = conflict.solver.values;
  reviewFloors();
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    const kept = shareOf(values.get(2 * i), side.strength);
    const landed = shareOf(values.get(2 * i + 1), side.inflow);
    for (let force = region.firstForce; force; force = force!.nextInRegion) {
      if (force.faction !== side.faction) continue;
      const isGone = side.isSwamped || (force.inflow === 0 && isDestroyedAt(force.left, kept));
      force.left = isGone ? 0 : max(force.left * kept + force.inflow * landed, 0);
    }
  }
}
