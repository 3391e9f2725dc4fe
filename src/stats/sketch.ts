// The order of any number of values, in flat memory. What it holds depends only on the values and their order.
import { type Counted, Distribution, NOTHING_COUNTED, placeOf, withValues } from "./distribution.ts";
import type { Frequencies } from "./frequencies.ts";

/** With no more distinct values than this, a sketch stays exact. */
const MAX_VALUES = 16_384;
/** Thinning leaves about this many gaps, and up to twice as many. */
const GAPS = 8000;
/** A gap holds at most this share of the values beyond it, so that the ends stay exact. */
const TAIL_SHARE = 1 / 64;

/**
 * Values wait in a buffer until it is full, and then join a sorted table, which is thinned to a fixed size. A later
 * value that is in the table, or in a gap left by thinning, is only counted. So every rank in the table is exact.
 */
export class Sketch {
  readonly #capacity: number;
  #buffer: Float64Array;
  #length = 0;
  #table = NOTHING_COUNTED;
  #index: Index | undefined;

  /** It is exact up to `capacity` values. `expected` of them get their room at once, and the rest as they come. */
  constructor(capacity: number, expected = 0) {
    this.#capacity = capacity;
    this.#buffer = new Float64Array(Math.min(capacity, expected));
  }

  /** What is not finite is left out. */
  addAll(values: Float64Array): void {
    for (let next = this.#addFrom(values, 0); next < values.length; next = this.#addFrom(values, next)) {
      if (this.#length < this.#capacity) this.#grow(this.#length + values.length - next);
      else this.#flush();
    }
  }

  /** It adds nothing, and returns false, if the buffer might fill: their order would then matter. */
  addFrequencies({ least, counts, total }: Frequencies): boolean {
    if (this.#length + total > this.#capacity) return false;
    for (let place = 0; place < counts.length; place++) {
      if (counts[place] === 0 || this.#count(least + place, counts[place])) continue;
      const end = this.#length + counts[place];
      if (end > this.#buffer.length) this.#grow(end);
      this.#buffer.fill(least + place, this.#length, end);
      this.#length = end;
    }
    return true;
  }

  /** Every value, for as long as all are in the buffer. They may be reordered. */
  get all(): Float64Array | undefined {
    return this.#index ? undefined : this.#buffer.subarray(0, this.#length);
  }

  distribution(): Distribution {
    return new Distribution(this.#merged());
  }

  /** Stops at the first value for which the buffer has no room. */
  #addFrom(values: Float64Array, first: number): number {
    const buffer = this.#buffer;
    let [length, next] = [this.#length, first];
    for (; next < values.length; next++) {
      const value = values[next];
      if (!Number.isFinite(value) || this.#count(value, 1)) continue;
      if (length === buffer.length) break;
      buffer[length++] = value;
    }
    this.#length = length;
    return next;
  }

  /** False if the table has no place for this value. */
  #count(value: number, times: number): boolean {
    if (!this.#index) return false;
    const { values, counts } = this.#table;
    const place = this.#index.placeOf(value);
    const slot = 2 * place + +(place < values.length && values[place] === value);
    if (counts[slot] === 0) return false;
    counts[slot] += times;
    return true;
  }

  #grow(needed: number): void {
    const larger = new Float64Array(Math.min(this.#capacity, 8 * needed));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }

  #merged(): Counted {
    return withValues(this.#table, this.#buffer.subarray(0, this.#length));
  }

  #flush(): void {
    const merged = this.#merged();
    this.#table = merged.values.length > MAX_VALUES ? thinned(merged) : merged;
    this.#index = new Index(this.#table.values);
    this.#length = 0;
  }
}

/** A gap at rank r of n may hold a fixed multiple of √(r (n − r)), which is how a quantile's own error varies. */
function thinned({ values, counts }: Counted): Counted {
  const n = counts.reduce((total, count) => total + count, 0);
  let [length, rank, gap] = [0, 0, 0];
  for (let place = 0; place < values.length; place++) {
    const [before, equal, after] = [counts[2 * place], counts[2 * place + 1], counts[2 * place + 2]];
    gap += before;
    rank += before;
    const room = Math.min((Math.PI * Math.sqrt(rank * (n - rank))) / GAPS, TAIL_SHARE * Math.min(rank, n - rank));
    rank += equal;
    if (gap + equal + after <= room) gap += equal;
    else {
      [values[length], counts[2 * length], counts[2 * length + 1]] = [values[place], gap, equal];
      [length, gap] = [length + 1, 0];
    }
  }
  counts[2 * length] = 0;
  return { values: values.slice(0, length), counts: counts.slice(0, 2 * length + 1) };
}

/** Finds a value's place in a step or two, from equally wide cells over the bulk of a sorted table. */
class Index {
  readonly #sorted: Float64Array;
  readonly #from: number;
  readonly #cellsPerUnit: number;
  /** The first place in each cell, and then the table's length. */
  readonly #starts: Uint32Array;

  constructor(sorted: Float64Array) {
    const [cells, outliers] = [4 * sorted.length, sorted.length >> 4];
    this.#sorted = sorted;
    // With a margin at each end, the commonest values take neither of the branches that clamp a cell.
    this.#cellsPerUnit = (cells - 4) / (sorted[sorted.length - 1 - outliers] - sorted[outliers]);
    this.#from = sorted[outliers] - 2 / this.#cellsPerUnit;
    this.#starts = new Uint32Array(cells + 1);
    for (const value of sorted) this.#starts[this.#cellOf(value) + 1]++;
    for (let cell = 0; cell < cells; cell++) this.#starts[cell + 1] += this.#starts[cell];
  }

  placeOf(value: number): number {
    const cell = this.#cellOf(value);
    return placeOf(this.#sorted, value, this.#starts[cell], this.#starts[cell + 1]);
  }

  #cellOf(value: number): number {
    const cell = (value - this.#from) * this.#cellsPerUnit;
    const last = this.#starts.length - 2;
    return cell > 0 ? (cell < last ? cell | 0 : last) : 0;
  }
}
