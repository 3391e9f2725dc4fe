import { Moments } from "./moments.ts";
import { type Stats, summarise } from "./summary.ts";

/** A column of any length in flat memory: the moments of all its values, and the first of them. NaN means missing. */
export class Sample {
  readonly moments = new Moments();
  readonly #capacity: number;
  #kept: Float64Array;
  #length = 0;

  /** `expected` values get their room at once. The rest get it as they come, at the cost of a copy. */
  constructor(capacity: number, expected = 0) {
    this.#capacity = capacity;
    this.#kept = new Float64Array(expected);
  }

  addAll(values: Float64Array): void {
    this.moments.addAll(values);
    const room = Math.min(this.#capacity, this.#length + values.length);
    if (room > this.#kept.length) {
      const larger = new Float64Array(Math.min(this.#capacity, 8 * room));
      larger.set(this.#kept);
      this.#kept = larger;
    }
    const kept = this.#kept;
    let length = this.#length;
    for (let index = 0; index < values.length && length < room; index++) {
      if (!Number.isNaN(values[index])) kept[length++] = values[index];
    }
    this.#length = length;
  }

  /** The values kept, in rising order. */
  sorted(): Float64Array {
    return this.#kept.subarray(0, this.#length).sort();
  }

  stats(): Stats | null {
    return summarise(this.moments, this.#kept.subarray(0, this.#length));
  }
}
