// The commonest battle: two sides, and nobody arriving. The shares u and v that they keep obey u' = -v (a + b u) and
// v' = -u (c + d v), whose power series is far quicker than the general solver.

import { lesser } from "../../maths";
import { Side } from "../battle-state";
import { Region } from "../map";
import { conflict } from "../state";
import { floorOf, isDestroyedAt } from "./continuous";
import { sideCount, sumSides } from "./sides";

/** With rates below these two, the terms shrink fast enough for the series to fit their space. */
const FASTEST: f64 = 0.4;
const MAX_LOPSIDED: f64 = 10_000;
const MAX_TERMS = 64;
/** A series ends with its first term below this. */
const LAST_TERM: f64 = 1e-10;
const NEGLIGIBLE: f64 = 1e-12;

const U_TERMS = memory.data(8 * MAX_TERMS, 8);
const V_TERMS = memory.data(8 * MAX_TERMS, 8);
let termCount = 0;
/** The two series' values, at the last time asked for. */
let u: f64 = 1;
let v: f64 = 1;

/** Returns the share of the tick that it leaves to the general solver. */
export function fightDuel(region: Region): f64 {
  const first = conflict.sides.at(0);
  const second = conflict.sides.at(1);
  if (sideCount !== 2) return 1;
  if (first.inflow + second.inflow > 0) return 1;
  return skirmish(first, second) ? 0 : fightToEachFall(region, first, second);
}

/** The commonest duel: light, aimed fire that destroys nobody. Its sums are those of `expand`, with no terms kept. */
function skirmish(first: Side, second: Side): bool {
  if (first.areaFire + second.areaFire > 0) return false;
  // The lanes are the two sides.
  const fire = f64x2(first.exposure * second.aimedFire, second.exposure * first.aimedFire);
  const rates = f64x2.div(fire, f64x2(first.strength, second.strength));
  if (!(sumOf(rates) <= FASTEST / 2)) return false;

  const sums = inline.always(sumSeries(rates));
  const firstKeeps = f64x2.extract_lane(sums, 0);
  const secondKeeps = f64x2.extract_lane(sums, 1);
  if (isDestroyedAt(first.weakest, firstKeeps)) return false;
  if (isDestroyedAt(second.weakest, secondKeeps)) return false;
  first.survival = firstKeeps;
  second.survival = secondKeeps;
  return true;
}

/**
 * Where the series ends is as good as random, and is known late. The usual terms are therefore all worked out, and
 * those past the end count for nothing. A product is ready sooner than a quotient.
 */
function sumSeries(rates: v128): v128 {
  const first = f64x2.neg(rates);
  const second = f64x2.mul(slopesOf(first, rates), f64x2.splat(-0.5));
  const third = f64x2.div(slopesOf(second, rates), f64x2.splat(-3));
  const fourth = f64x2.mul(slopesOf(third, rates), f64x2.splat(-0.25));
  let terms = f64x2.div(slopesOf(fourth, rates), f64x2.splat(-5));

  let counts = goesOnAfter(first);
  let sums = f64x2.add(f64x2.sub(f64x2.splat(1), rates), v128.and(second, counts));
  counts = v128.and(counts, goesOnAfter(second));
  sums = f64x2.add(sums, v128.and(third, counts));
  counts = v128.and(counts, goesOnAfter(third));
  sums = f64x2.add(sums, v128.and(fourth, counts));
  counts = v128.and(counts, goesOnAfter(fourth));
  sums = f64x2.add(sums, v128.and(terms, counts));
  for (let order: f64 = 6; v128.any_true(v128.and(counts, goesOnAfter(terms))); order++) {
    terms = f64x2.div(slopesOf(terms, rates), f64x2.splat(-order));
    sums = f64x2.add(sums, terms);
  }
  return sums;
}

function sumOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** Each side's rate times the other's term. */
function slopesOf(terms: v128, rates: v128): v128 {
  return f64x2.mul(rates, f64x2.shuffle(terms, terms, 1, 0));
}

/** All ones in both lanes, or all zeros. */
function goesOnAfter(terms: v128): v128 {
  return f64x2.gt(f64x2.abs(f64x2.add(terms, f64x2.shuffle(terms, terms, 1, 0))), f64x2.splat(LAST_TERM));
}

function fightToEachFall(region: Region, first: Side, second: Side): f64 {
  let remaining: f64 = 1;
  while (expand(first, second, remaining)) {
    if (!(isDestroyedAt(first.weakest, u) | isDestroyedAt(second.weakest, v))) {
      first.survival = u;
      second.survival = v;
      return 0;
    }
    remaining *= 1 - timeOfFirstFall(floorOf(first) / first.strength, floorOf(second) / second.strength);
    for (let force = region.firstForce; force; force = force!.nextInRegion) {
      const kept = force.faction === first.faction ? u : v;
      force.left = isDestroyedAt(force.left, kept) ? 0 : force.left * kept;
    }
    sumSides(region);
    if (first.strength === 0 || second.strength === 0) return 0;
  }
  return remaining;
}

/** Finds the series over this much of a tick, and their values at its end. False if the fire is too heavy for them. */
function expand(first: Side, second: Side, time: f64): bool {
  const a = (time * first.exposure * second.aimedFire) / first.strength;
  const b = time * first.exposure * second.areaFire;
  const c = (time * second.exposure * first.aimedFire) / second.strength;
  const d = time * second.exposure * first.areaFire;
  // Light fire passes the first test, which needs no root.
  if (a + b + c + d > FASTEST / 2) {
    if (sqrt((a + b) * (c + d)) + b + d > FASTEST || a + c > MAX_LOPSIDED) return false;
  }

  let uTerm: f64 = 1;
  let vTerm: f64 = 1;
  let uSum: f64 = 0;
  let vSum: f64 = 0;
  let order = 0;
  do {
    store<f64>(U_TERMS + 8 * order, uTerm);
    store<f64>(V_TERMS + 8 * order, vTerm);
    uSum += uTerm;
    vSum += vTerm;
    let uSlope = a * vTerm;
    let vSlope = c * uTerm;
    if (b + d > 0) {
      const product = productTerm(order);
      uSlope += b * product;
      vSlope += d * product;
    }
    const divisor = f64(-++order);
    uTerm = uSlope / divisor;
    vTerm = vSlope / divisor;
  } while (abs(uTerm + vTerm) > LAST_TERM);
  store<f64>(U_TERMS + 8 * order, uTerm);
  store<f64>(V_TERMS + 8 * order, vTerm);
  termCount = order + 1;
  u = uSum + uTerm;
  v = vSum + vTerm;
  return true;
}

/** This order's term of the series of u v. */
function productTerm(order: i32): f64 {
  let product: f64 = 0;
  for (let i = 0; i <= order; i++) product += load<f64>(U_TERMS + 8 * i) * load<f64>(V_TERMS + 8 * (order - i));
  return product;
}

/** Both shares fall ever more slowly, so Newton's method closes in from before. It leaves u and v at that time. */
function timeOfFirstFall(uFloor: f64, vFloor: f64): f64 {
  let time: f64 = 0;
  let step: f64 = 0;
  do {
    time += step;
    u = valueAt(U_TERMS, time);
    v = valueAt(V_TERMS, time);
    step = lesser(timeToFall(u - uFloor, slopeAt(U_TERMS, time)), timeToFall(v - vFloor, slopeAt(V_TERMS, time)));
    step = lesser(step, 1 - time);
  } while (step > NEGLIGIBLE * time);
  return time;
}

function timeToFall(margin: f64, slope: f64): f64 {
  return slope < 0 ? margin / -slope : Infinity;
}

function valueAt(terms: usize, time: f64): f64 {
  let value: f64 = 0;
  for (let order = termCount - 1; order >= 0; order--) value = value * time + load<f64>(terms + 8 * order);
  return value;
}

function slopeAt(terms: usize, time: f64): f64 {
  let slope: f64 = 0;
  for (let order = termCount - 1; order > 0; order--) slope = slope * time + f64(order) * load<f64>(terms + 8 * order);
  return slope;
}
