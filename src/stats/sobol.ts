// Sobol indices from two samples, A and B, and a third that is A with one factor taken from B.
import { quantileOf } from "./distribution.ts";
import type { Interval } from "./intervals.ts";
import type { Scale } from "./products.ts";

export interface Index extends Interval {
  value: number;
}

/** Rows are dealt into this many blocks, and the bootstrap draws whole blocks, so it needs no row again. */
const BLOCKS = 256;
const RESAMPLES = 1000;
const SUMS = 6;

/** One factor's sums, in constant memory. */
export class SobolSums {
  readonly #blocks = new Float64Array(BLOCKS * SUMS);
  #rows = 0;

  /** A row with a missing value is left out. `scale` must be the same every time. */
  addAll(as: Float64Array, bs: Float64Array, mixes: Float64Array, { origin, unit }: Scale): void {
    const sums = this.#blocks;
    for (let row = 0; row < mixes.length; row++) {
      const a = (as[row] - origin) / unit;
      const b = (bs[row] - origin) / unit;
      const change = (mixes[row] - as[row]) / unit;
      if (Number.isNaN(b + change)) continue;
      const at = SUMS * (this.#rows++ % BLOCKS);
      sums[at] += 1;
      sums[at + 1] += a + b;
      sums[at + 2] += a * a + b * b;
      sums[at + 3] += change;
      sums[at + 4] += b * change;
      sums[at + 5] += change * change;
    }
  }

  /** With percentile bootstrap intervals. Undefined if the rows of A and B have no variance to share out. */
  indices(): { first: Index; total: Index } | undefined {
    const count = Math.min(this.#rows, BLOCKS);
    const whole = this.#estimate(Uint8Array.from({ length: count }, (_, block) => block));
    if (!whole || count < 2) return undefined;
    const picks = pickBlocks(count);
    const resampled = Array.from({ length: RESAMPLES }, (_, index) =>
      this.#estimate(picks.subarray(index * count, (index + 1) * count)),
    );
    const [first, total] = whole.map((value, which) => {
      // A resample with no variance could be anything, so half of those count at each extreme.
      const sorted = Float64Array.from(resampled, (pair, index) => pair?.[which] ?? index % 2).sort();
      const [low, high] = [0.025, 0.975].map((q) => quantileOf((rank) => sorted[rank], sorted.length, q));
      return { value, low: Math.min(value, low), high: Math.max(value, high) };
    });
    return { first, total };
  }

  /** The first-order index of Saltelli and others (2010), centred, and the total index of Jansen (1999). */
  #estimate(blocks: Uint8Array): [first: number, total: number] | undefined {
    const sums = this.#blocks;
    let n = 0;
    let values = 0;
    let squares = 0;
    let changes = 0;
    let products = 0;
    let squaredChanges = 0;
    for (let place = 0; place < blocks.length; place++) {
      const at = SUMS * blocks[place];
      n += sums[at];
      values += sums[at + 1];
      squares += sums[at + 2];
      changes += sums[at + 3];
      products += sums[at + 4];
      squaredChanges += sums[at + 5];
    }
    const mean = values / (2 * n);
    const variance = squares / (2 * n) - mean * mean;
    if (!(variance > (1e-12 * squares) / n)) return undefined;
    return [(products - mean * changes) / n / variance + 0, squaredChanges / (2 * n) / variance];
  }
}

/** A fixed sequence (Marsaglia's xorshift), so that the same runs always give the same interval. */
function pickBlocks(count: number): Uint8Array {
  const picks = new Uint8Array(RESAMPLES * count);
  for (let place = 0, state = 0x2545f491; place < picks.length; place++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    picks[place] = ((state >>> 10) * count) >>> 22;
  }
  return picks;
}
