// The joint 95% region of several estimates from the same runs, in coordinates where their errors are independent.
import type { Estimate } from "./intervals.ts";
import { Moments } from "./moments.ts";
import { dot } from "./portable.ts";

/** One of the estimates. Its interval must be finite. */
export interface Part extends Estimate {
  /** What each sampled run contributes to it, up to scale. NaN where a run contributes nothing. */
  influence(): Float64Array;
}

/** What is left of a unit vector below this is rounding. */
const NEGLIGIBLE = 1e-11;

/** Undefined if the values never vary. */
function unitVector(values: Float64Array): Float64Array | undefined {
  const { n, mean, sd } = new Moments().addAll(values);
  if (!(sd > 0)) return undefined;
  const [unit, root] = [new Float64Array(values.length), Math.sqrt(n - 1)];
  for (let row = 0; row < values.length; row++) unit[row] = (values[row] / 2 - mean / 2) / (sd / 2) / root || 0;
  return unit;
}

function divide(target: Float64Array, divisor: number): Float64Array {
  for (let row = 0; row < target.length; row++) target[row] /= divisor;
  return target;
}

function addTimes(target: Float64Array, factor: number, other: Float64Array): void {
  for (let row = 0; row < target.length; row++) target[row] += factor * other[row];
}

/**
 * The unit ball of these coordinates takes each estimate to the ends of its own interval, and no further. Its axes come
 * from Gram and Schmidt's process on the influences, which keeps the digits that a covariance matrix would lose.
 */
export class Region {
  /** For each axis, how far a unit step along it moves each estimate, as a share of its reach. */
  readonly axes: number[][] = [];
  readonly #parts: readonly Part[];
  /** Each axis as a combination of the runs, unless the sample says nothing of it. */
  readonly #basis: (Float64Array | undefined)[] = [];

  constructor(parts: readonly Part[]) {
    this.#parts = parts;
    const moving = [...parts.keys()].filter((index) => parts[index].low < parts[index].high);
    for (const index of moving) {
      const rest = moving.length > 1 ? unitVector(parts[index].influence()) : undefined;
      for (const [axis, vector] of this.#basis.entries()) {
        if (!rest || !vector) continue;
        this.axes[axis][index] = dot(rest, vector);
        addTimes(rest, -this.axes[axis][index], vector);
      }
      const length = rest ? Math.sqrt(dot(rest, rest)) : 1;
      if (length < NEGLIGIBLE) continue;
      this.axes.push(parts.map((_, other) => (other === index ? length : 0)));
      this.#basis.push(rest && divide(rest, length));
    }
  }

  /** How far each estimate moves at this point, as a share of its reach. */
  sharesAt(point: readonly number[]): number[] {
    // Plain loops here and below: a command calls these thousands of times before V8 has optimised them.
    const { axes } = this;
    const shares: number[] = [];
    for (let index = 0; index < this.#parts.length; index++) {
      let share = 0;
      for (let axis = 0; axis < axes.length; axis++) share += axes[axis][index] * point[axis];
      shares.push(share);
    }
    return shares;
  }

  /**
   * The estimates at these shares, or a `step` from there along `way`. With `isEven`, a lopsided interval reaches
   * equally far each way, so that no estimate bends at its value.
   */
  valuesAt(shares: readonly number[], isEven: boolean, way?: readonly number[], step = 0): number[] {
    const values: number[] = [];
    for (let index = 0; index < shares.length; index++) {
      const { value, low, high } = this.#parts[index];
      const share = way ? shares[index] + step * way[index] : shares[index];
      values.push(value + share * (isEven ? high / 2 - low / 2 : share > 0 ? high - value : value - low));
    }
    return values;
  }

  /** What each sampled run contributes to a figure with this gradient. Empty if the sample cannot say. */
  influenceAlong(gradient: readonly number[]): Float64Array {
    const influence = new Float64Array(this.#basis.find(Boolean)?.length ?? 0);
    for (const [axis, vector] of this.#basis.entries()) if (vector) addTimes(influence, gradient[axis], vector);
    return influence;
  }
}
