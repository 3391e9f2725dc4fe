import { recordChange } from "../run/trace";
import { clamp } from "./maths";

/** Ten drains of 0.1 must take a whole unit, though their f64 sum falls just short. */
const SLACK: f64 = 1e-9;

export const NO_LIMIT: f64 = f64.MAX_SAFE_INTEGER;

/** A whole number between 0 and a limit that carries the remainder of fractional changes. */
@unmanaged
export class Stock {
  value: f64;
  /** The exact amount, of which `value` is the ceiling. */
  level: f64;

  @inline
  add<T>(amount: f64, limit: f64, cause: i32): void {
    const before = this.value;
    setStock(this, this.level + amount, limit);
    recordChange<T>(changetype<usize>(this), cause, before);
  }
}

export function setStock(stock: Stock, exact: f64, limit: f64): void {
  const level = clamp(exact, 0, limit);
  stock.level = level;
  stock.value = abs(ceil(level - SLACK));
}
