import { clamp, greater } from "../maths";
import { isTraced, recordChange } from "../run/trace";

/** Ten drains of 0.1 must take a whole unit, though their f64 sum falls just short. */
export const STOCK_SLACK: f64 = 1e-9;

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

  @inline
  keepWithin<T>(limit: f64, cause: i32): void {
    if (this.level > limit) this.add<T>(0, limit, cause);
  }

  @inline
  drain<T>(amount: f64, cause: i32): void {
    const before = this.value;
    const level = this.level - amount;
    this.settle(greater(level, 0));
    recordChange<T>(changetype<usize>(this), cause, before);
  }

  /** One after the other. Only a replay needs the whole number in between. */
  @inline
  drainBoth<T>(first: f64, firstCause: i32, second: f64, secondCause: i32): void {
    if (isTraced<T>()) {
      this.drain<T>(first, firstCause);
      this.drain<T>(second, secondCause);
    } else {
      this.settle(greater(this.level - first - second, 0));
    }
  }

  /** Adding zero turns the ceiling's -0 into 0. */
  @inline
  settle(level: f64): void {
    this.level = level;
    this.value = ceil(level - STOCK_SLACK) + 0.0;
  }
}

export function setStock(stock: Stock, exact: f64, limit: f64): void {
  stock.settle(clamp(exact, 0, limit));
}
