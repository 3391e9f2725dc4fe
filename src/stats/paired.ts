import { type Estimate, type Interval, pairedRateInterval, studentT, UNBOUNDED } from "./intervals.ts";
import { isRounding, meanInterval, studentReach } from "./mean.ts";
import { Moments } from "./moments.ts";

/** Whether luck can move the value on each side. With "same", the two are one scenario, and cannot differ. */
export type Luck = readonly [a: boolean, b: boolean] | "same";

/** Two values of each run that has both, in constant memory. NaN means missing. */
export class Pairs {
  readonly a = new Moments();
  readonly b = new Moments();
  readonly changes = new Moments();

  addAll(as: Float64Array, bs: Float64Array): this {
    const scratch = new Float64Array(as.length);
    for (let row = 0; row < as.length; row++) scratch[row] = bs[row] - as[row];
    const before = this.changes.n;
    const isWhole = this.changes.addAll(scratch).n - before === as.length;
    const shared = (values: Float64Array): Float64Array =>
      isWhole ? values : values.filter((_, row) => !Number.isNaN(scratch[row]));
    this.a.addAll(shared(as));
    this.b.addAll(shared(bs));
    return this;
  }

  /** The mean of B less A. Undefined if no run has both. */
  difference(luck: Luck): Estimate | undefined {
    const { a, b, changes } = this;
    if (changes.n === 0) return undefined;
    const { n, mean: value, sd } = changes;
    if (luck === "same") return { value, low: value, high: value };
    if (isRounding(changes.max - changes.min, Math.max(-a.min, a.max, -b.min, b.max))) {
      // A difference may yet lie in runs that neither side has met, unless a shift has held as they varied.
      const isShift = value !== 0 && a.sd > 0;
      const isOpen = !isShift && [a, b].some((side, index) => !isBounded(meanInterval(side, luck[index])));
      return { value, ...(isOpen ? UNBOUNDED : { low: changes.min, high: changes.max }) };
    }
    if (![a, b].every(isYesOrNo)) return { value, ...meanInterval(changes, true) };
    const flips = Math.round(sd * sd * (n - 1) + value * value * n);
    const [firstOnly, secondOnly] = [(flips + changes.sum) / 2, (flips - changes.sum) / 2];
    const both = b.sum - firstOnly;
    return { value, ...pairedRateInterval({ both, firstOnly, secondOnly, neither: n - both - flips }) };
  }
}

function isBounded({ low, high }: Interval): boolean {
  return Number.isFinite(low) && Number.isFinite(high);
}

function isYesOrNo(moments: Moments): boolean {
  return moments.isBinary || (moments.min === moments.max && (moments.min === 0 || moments.min === 1));
}

/** Two values of each run, either of which may be missing. */
export class PairedMeans {
  readonly a = new Moments();
  readonly b = new Moments();
  readonly pairs = new Pairs();

  addAll(as: Float64Array, bs: Float64Array): void {
    this.a.addAll(as);
    this.b.addAll(bs);
    this.pairs.addAll(as, bs);
  }

  /** B's mean less A's, each over the runs that have it. Undefined if a side has none. */
  difference(luck: Luck): Estimate | undefined {
    const { a, b, pairs } = this;
    const { changes } = pairs;
    if (a.n === 0 || b.n === 0) return undefined;
    if (luck === "same" || (changes.n === a.n && changes.n === b.n)) return pairs.difference(luck);

    // In units of the larger spread, whose square cannot overflow.
    const unit = Math.max(a.sd, b.sd, Number.MIN_VALUE);
    const square = ({ sd }: Moments): number => (sd / unit) * (sd / unit);
    const within = ((changes.n - 1) * (square(pairs.a) + square(pairs.b) - square(changes))) / 2;
    const between = changes.n * ((pairs.a.mean - a.mean) / unit) * ((pairs.b.mean - b.mean) / unit);
    const shared = changes.n === 0 ? 0 : (within + between) / (a.n * b.n);
    const error = unit * Math.sqrt(Math.max(0, square(a) / a.n + square(b) / b.n - 2 * shared));
    const reach = studentT(Math.max(1, Math.min(a.n, b.n) - 1)) * error;
    const [ofA, ofB] = [a, b].map((side, index) => stretchOf(side, luck[index]));
    const stretched = (factor: number): number => (factor === Infinity ? factor : factor * reach);
    const value = b.mean - a.mean;
    return {
      value,
      low: value - stretched(Math.max(ofB.low, ofA.high)),
      high: value + stretched(Math.max(ofB.high, ofA.low)),
    };
  }
}

/** How many times Student's reach a mean's own interval takes on each side. */
function stretchOf(moments: Moments, isRandom: boolean): Interval {
  const [{ low, high }, reach] = [meanInterval(moments, isRandom), studentReach(moments)];
  return { low: (moments.mean - low) / reach || 1, high: (high - moments.mean) / reach || 1 };
}
