import type { Distribution } from "./distribution.ts";
import { areWhole, type Frequencies, frequenciesOf } from "./frequencies.ts";
import { type Bounds, boundsOf } from "./intervals.ts";
import { meanInterval } from "./mean.ts";
import { Moments } from "./moments.ts";
import { type Percentiles, percentilesBy, selectPercentiles } from "./percentiles.ts";
import { Sketch } from "./sketch.ts";

/** `low` and `high` bound a 95% interval for the mean. Either is null if the runs cannot bound that side. */
export interface Stats extends Bounds, Percentiles {
  n: number;
  mean: number;
  sd: number;
  min: number;
  max: number;
}

let spare = new Float64Array(0);

/** It takes no branch, where each later loop would take one that luck decides. Its result lasts until the next call. */
function withoutMissing(values: Float64Array): Float64Array {
  if (spare.length < values.length) spare = new Float64Array(values.length);
  const kept = spare;
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    kept[count] = values[index];
    count += +(values[index] >= -Infinity);
  }
  return kept.subarray(0, count);
}

/** A column of any length in flat memory. NaN means missing. */
export class Sample {
  readonly moments = new Moments();
  readonly #sketch: Sketch;
  #offered = 0;
  #isWhole = true;

  /** Its order is exact up to `capacity` values, of which `expected` get their room at once. */
  constructor(capacity: number, expected = 0) {
    this.#sketch = new Sketch(capacity, expected);
  }

  addAll(values: Float64Array): void {
    const present = this.moments.n < this.#offered ? withoutMissing(values) : values;
    this.#offered += values.length;
    const frequencies = this.#frequenciesOf(present);
    if (!frequencies || !this.moments.addFrequencies(frequencies)) this.moments.addAll(present);
    if (!frequencies || !this.#sketch.addFrequencies(frequencies)) this.#sketch.addAll(present);
  }

  #frequenciesOf(values: Float64Array): Frequencies | undefined {
    if (!this.#isWhole) return undefined;
    const { n, min, max } = this.moments;
    const frequencies = n > 0 && max - min < values.length ? frequenciesOf(values, min, max) : undefined;
    if (!frequencies) this.#isWhole = areWhole(values);
    return frequencies;
  }

  distribution(): Distribution {
    return this.#sketch.distribution();
  }

  /** `isRandom` says whether luck can move the value. */
  stats(isRandom: boolean): Stats | null {
    const { n, mean, sd, min, max } = this.moments;
    if (n === 0) return null;
    return { n, mean, ...boundsOf(meanInterval(this.moments, isRandom)), sd, min, ...this.#percentiles(), max };
  }

  #percentiles(): Percentiles {
    const { all } = this.#sketch;
    if (all) return selectPercentiles(all);
    const distribution = this.distribution();
    return percentilesBy((q) => distribution.quantile(q));
  }
}
