// Sectors and indicators lie two to a record, one in each lane of its fields, so each operation serves both.
import { isTraced, recordChange } from "../run/trace";

export function both(x: f64): v128 {
  return f64x2.splat(x);
}

export function plus(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function over(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

/** How far `a` lies above `b`, or 0. */
export function excess(a: v128, b: v128): v128 {
  return f64x2.pmax(minus(a, b), both(0));
}

export function clampBoth(x: v128, low: v128, high: v128): v128 {
  return f64x2.pmin(f64x2.pmax(x, low), high);
}

/** The lane of the sector or indicator with this index. */
export function laneOf(pair: v128, index: i32): f64 {
  return index & 1 ? f64x2.extract_lane(pair, 1) : f64x2.extract_lane(pair, 0);
}

/** One after the other, since the order of a sum decides its last bits. */
export function addLanes(total: f64, pair: v128): f64 {
  return total + laneOf(pair, 0) + laneOf(pair, 1);
}

/** Stores a pair, and records the changes. The spare lane beside the last sector never has one. */
export function changeBoth<T>(address: usize, values: v128, cause: i32): void {
  const before = v128.load(address);
  v128.store(address, values);
  if (!isTraced<T>()) return;
  recordChange<T>(address, cause, laneOf(before, 0));
  recordChange<T>(address + 8, cause, laneOf(before, 1));
}
