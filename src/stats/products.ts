import { Moments } from "./moments.ts";

/** A centre and a unit in which sums of squares neither overflow nor cancel. */
export interface Scale {
  origin: number;
  unit: number;
}

export function scaleOf(values: Float64Array): Scale {
  const { n, mean, sd } = new Moments().addAll(values);
  return n === 0 ? { origin: 0, unit: 1 } : { origin: mean, unit: sd || Math.abs(mean) || 1 };
}

/** Pearson's correlation of any number of pairs, in constant memory. The first pairs that it is given set its scales. */
export class Products {
  readonly #x: Scale;
  readonly #y: Scale;
  /** The count, then the sums of x, y, x², y² and xy. */
  readonly #sums = new Float64Array(6);

  constructor(xs: Float64Array, ys: Float64Array) {
    this.#x = scaleOf(xs);
    this.#y = scaleOf(ys);
    this.addAll(xs, ys);
  }

  addAll(xs: Float64Array, ys: Float64Array): void {
    const sums = this.#sums;
    sums[0] += xs.length;
    for (let row = 0; row < xs.length; row++) {
      const x = (xs[row] - this.#x.origin) / this.#x.unit;
      const y = (ys[row] - this.#y.origin) / this.#y.unit;
      sums[1] += x;
      sums[2] += y;
      sums[3] += x * x;
      sums[4] += y * y;
      sums[5] += x * y;
    }
  }

  /** Undefined if either side never varies. */
  get r(): number | undefined {
    const [n, x, y, xx, yy, xy] = this.#sums;
    const r = (xy - (x * y) / n) / Math.sqrt(xx - (x * x) / n) / Math.sqrt(yy - (y * y) / n);
    return Number.isFinite(r) ? Math.max(-1, Math.min(1, r)) : undefined;
  }
}
