import { Fault, fail } from "../run/fault";
import { List } from "../run/list";
import { evaluate, Formula } from "./formula";

/** A specialised build keeps whole numbers as integers. It may guess that one stays within this, either way. */
export const GUESSED_LIMIT: i32 = 1 << 28;

/** Gives consecutive entities their value of one column: a formula's result, or else a copy of `source`. */
@unmanaged
export class Fill {
  target: usize;
  source: usize;
  formula: Formula;
  first: i32;
  count: i32;
  isFromInteger: bool;
  /** Set if the target is a column of integers: the bytes from one to the next. */
  integerStride: i32;
}

export function fill(fills: List<Fill>): void {
  for (let i = 0; i < fills.length; i++) {
    const item = fills.at(i);
    for (let entity = item.first; entity < item.first + item.count; entity++) {
      const value = item.formula ? evaluate(item.formula, entity) : sourceOf(item);
      if (!item.integerStride) store<f64>(item.target + 8 * entity, value);
      else if (abs(value) > GUESSED_LIMIT) fail(Fault.NotFinite);
      else store<i32>(item.target + item.integerStride * entity, i32(value));
    }
  }
}

function sourceOf(item: Fill): f64 {
  return item.isFromInteger ? f64(load<i32>(item.source)) : load<f64>(item.source);
}
