// The order of any number of values, in flat memory. What it holds depends only on the values and their order.
import { type Counted, Distribution, NOTHING_COUNTED, placeOf, withValues } from "./distribution.ts";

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

  /** Every value, for as long as all are in the buffer. They may be reordered. */
  get all(): Float64Array | undefined {
    return this.#index ? undefined : this.#buffer.subarray(0, this.#length);
  }

  distribution(): Distribution {
    return new Distribution(this.#merged());
  }

  /** Stops at the first value for which the buffer has no room. */
  #addFrom(values: Float64Array, first: number): number {
    const [buffer, index, { values: known, counts }] = [this.#buffer, this.#index, this.#table];
    let [length, next] = [this.#length, index ? index.countWholes(values, first) : first];
    for (; next < values.length; next++) {
      const value = values[next];
      if (!Number.isFinite(value)) continue;
      if (index) {
        const place = index.placeOf(value);
        const slot = 2 * place + +(place < known.length && known[place] === value);
        if (counts[slot] > 0) {
          counts[slot]++;
          continue;
        }
      }
      if (length === buffer.length) break;
      buffer[length++] = value;
      if (index) next = index.countWholes(values, next + 1) - 1;
    }
    this.#length = length;
    return next;
  }

  #grow(needed: number): void {
    const larger = new Float64Array(Math.min(this.#capacity, 8 * needed));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }

  #merged(): Counted {
    this.#index?.handOver(this.#table.counts);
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
  /** For a table of small whole numbers: the slot in its counts of each from the least on, or 0. */
  readonly #slots: Int32Array;
  /** What `countWholes` has counted, by slot. Adding to the same integer again and again is quicker than to an f64. */
  readonly #counted: Uint32Array;

  constructor(sorted: Float64Array) {
    const [cells, outliers] = [4 * sorted.length, sorted.length >> 4];
    this.#sorted = sorted;
    // With a margin at each end, the commonest values take neither of the branches that clamp a cell.
    this.#cellsPerUnit = (cells - 4) / (sorted[sorted.length - 1 - outliers] - sorted[outliers]);
    this.#from = sorted[outliers] - 2 / this.#cellsPerUnit;
    this.#starts = new Uint32Array(cells + 1);
    for (const value of sorted) this.#starts[this.#cellOf(value) + 1]++;
    for (let cell = 0; cell < cells; cell++) this.#starts[cell + 1] += this.#starts[cell];
    const span = sorted[sorted.length - 1] - sorted[0];
    this.#slots = new Int32Array(span < MAX_VALUES && sorted.every((value) => (value | 0) === value) ? span + 1 : 0);
    this.#counted = new Uint32Array(this.#slots.length > 0 ? 2 * sorted.length : 0);
    if (this.#slots.length > 0)
      for (const [place, value] of sorted.entries()) this.#slots[value - sorted[0]] = 2 * place + 1;
  }

  /** Counts values from `first` on for as long as each is a whole number of the table, and returns where it stopped. */
  countWholes(values: Float64Array, first: number): number {
    const [slots, counts] = [this.#slots, this.#counted];
    const least = this.#sorted[0] | 0;
    for (let next = first; next < values.length; next++) {
      const whole = values[next] | 0;
      const offset = whole - least;
      if (whole !== values[next] || offset < 0 || offset >= slots.length || slots[offset] === 0) return next;
      counts[slots[offset]]++;
    }
    return values.length;
  }

  handOver(counts: Float64Array): void {
    for (const [slot, count] of this.#counted.entries()) counts[slot] += count;
    this.#counted.fill(0);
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
