import { type Interval, meanInterval, studentT } from "./intervals.ts";
import { Moments } from "./moments.ts";

/** Two values of each run, either of which may be missing, in constant memory. */
export class PairedMeans {
  readonly a = new Moments();
  readonly b = new Moments();
  /** These three cover the runs that have both. */
  readonly changes = new Moments();
  readonly #pairedA = new Moments();
  readonly #pairedB = new Moments();

  addAll(as: Float64Array, bs: Float64Array): void {
    this.a.addAll(as);
    this.b.addAll(bs);
    const scratch = new Float64Array(as.length);
    for (let row = 0; row < as.length; row++) scratch[row] = bs[row] - as[row];
    this.changes.addAll(scratch);
    for (let row = 0; row < as.length; row++) scratch[row] = Number.isNaN(bs[row]) ? NaN : as[row];
    this.#pairedA.addAll(scratch);
    for (let row = 0; row < as.length; row++) scratch[row] = Number.isNaN(as[row]) ? NaN : bs[row];
    this.#pairedB.addAll(scratch);
  }

  /** B's mean less A's, each over the runs that have it. Undefined if a side has none. */
  difference(): (Interval & { value: number }) | undefined {
    const { a, b, changes } = this;
    if (a.n === 0 || b.n === 0) return undefined;
    if (changes.n === a.n && changes.n === b.n) return { value: changes.mean, ...meanInterval(changes) };

    // In units of the larger spread, whose square cannot overflow.
    const unit = Math.max(a.sd, b.sd, Number.MIN_VALUE);
    const square = ({ sd }: Moments): number => (sd / unit) * (sd / unit);
    const [pairedA, pairedB] = [this.#pairedA, this.#pairedB];
    const within = ((changes.n - 1) * (square(pairedA) + square(pairedB) - square(changes))) / 2;
    const between = changes.n * ((pairedA.mean - a.mean) / unit) * ((pairedB.mean - b.mean) / unit);
    const shared = changes.n === 0 ? 0 : (within + between) / (a.n * b.n);
    const error = unit * Math.sqrt(Math.max(0, square(a) / a.n + square(b) / b.n - 2 * shared));
    const reach = studentT(Math.max(1, Math.min(a.n, b.n) - 1)) * error;
    const value = b.mean - a.mean;
    return { value, low: value - reach, high: value + reach };
  }
}
