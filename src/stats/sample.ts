import { Moments } from "./moments.ts";
import { type Stats, summarise } from "./summary.ts";

/** A column of any length in flat memory: the moments of all its values, and the first of them. NaN means missing. */
export class Sample {
  readonly moments = new Moments();
  readonly #capacity: number;
  #kept = new Float64Array(16);
  #length = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(value: number): void {
    this.moments.add(value);
    if (this.#length === this.#capacity || Number.isNaN(value)) return;
    if (this.#length === this.#kept.length) {
      const larger = new Float64Array(Math.min(this.#capacity, 4 * this.#length));
      larger.set(this.#kept);
      this.#kept = larger;
    }
    this.#kept[this.#length++] = value;
  }

  addAll(values: Float64Array): void {
    for (let index = 0; index < values.length; index++) this.add(values[index]);
  }

  /** The values kept, in rising order. */
  sorted(): Float64Array {
    return this.#kept.subarray(0, this.#length).sort();
  }

  stats(): Stats | null {
    return summarise(this.moments, this.#kept.subarray(0, this.#length));
  }
}
