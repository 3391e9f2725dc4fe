import type { Frequencies } from "./frequencies.ts";

/** A power of two, so that rescaling rounds nothing. Idle games reach sizes whose powers no f64 holds. */
const SCALE_STEP = 2 ** 128;

/** The count, sum, extremes and shape of any number of values, in constant memory. NaN means missing. */
export class Moments {
  n = 0;
  min = Infinity;
  max = -Infinity;
  #sum = 0;
  /** What rounding has dropped from the sum (Knuth's two-sum). */
  #lost = 0;
  /** Half the first value. Offsets from it lose no digits to a large mean, and halves never overflow. */
  #origin = NaN;
  /** Sums of the first four powers of each half's offset, times `#scale`. */
  #powers = [0, 0, 0, 0];
  #scale = 2 ** 896;

  addAll(values: Float64Array): this {
    if (this.n === 0) this.#origin = (values.find((value) => !Number.isNaN(value)) ?? NaN) / 2;
    this.#addTotals(values);
    if (this.min < this.max) this.#addPowers(values);
    return this;
  }

  /**
   * For values within the extremes so far, all of which were whole too. It adds nothing, and returns false, unless
   * every sum stays exact: only then does their order change no bit.
   */
  addFrequencies({ least, counts, total }: Frequencies): boolean {
    const [n, span] = [this.n + total, this.max - this.min];
    if (n * Math.max(span * span * span * span, -this.min, this.max) > Number.MAX_SAFE_INTEGER) return false;
    this.n = n;
    for (let place = 0; place < counts.length; place++) {
      const count = counts[place];
      this.#sum += count * (least + place);
      const offset = ((least + place) * 0.5 - this.#origin) * this.#scale;
      for (let power = 0, term = count * offset; power < 4; power++, term *= offset) this.#powers[power] += term;
    }
    return true;
  }

  // In both loops, unary plus tells the optimiser that a local can stay an unboxed f64.
  #addTotals(values: Float64Array): void {
    let n = +this.n;
    let min = +this.min;
    let max = +this.max;
    let sum = +this.#sum;
    let lost = +this.#lost;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (Number.isNaN(value)) continue;
      n++;
      if (value < min) min = value;
      if (value > max) max = value;
      const total = sum + value;
      const added = total - sum;
      lost += sum - (total - added) + (value - added);
      sum = total;
    }
    [this.n, this.min, this.max, this.#sum, this.#lost] = [n, min, max, sum, lost];
  }

  #addPowers(values: Float64Array): void {
    const origin = +this.#origin;
    const reach = Math.min(Math.max(this.max / 2 - origin, origin - this.min / 2), Number.MAX_VALUE);
    while (reach * this.#scale > SCALE_STEP) {
      this.#scale /= SCALE_STEP;
      for (let power = 0, step = SCALE_STEP; power < 4; power++, step *= SCALE_STEP) this.#powers[power] /= step;
    }

    const scale = +this.#scale;
    let offsets = +this.#powers[0];
    let squares = +this.#powers[1];
    let cubes = +this.#powers[2];
    let fourths = +this.#powers[3];
    for (let index = 0; index < values.length; index++) {
      const offset = (values[index] * 0.5 - origin) * scale;
      if (Number.isNaN(offset)) continue;
      const square = offset * offset;
      offsets += offset;
      squares += square;
      cubes += square * offset;
      fourths += square * square;
    }
    this.#powers = [offsets, squares, cubes, fourths];
  }

  get sum(): number {
    const sum = this.#sum + this.#lost;
    return Number.isFinite(sum) ? sum : this.mean * this.n;
  }

  get mean(): number {
    const sum = this.#sum + this.#lost;
    const mean = Number.isFinite(sum) ? sum / this.n : 2 * (this.#origin + this.#powers[0] / this.n / this.#scale);
    return Math.min(Math.max(mean, this.min), this.max);
  }

  /** With denominator n - 1; 0 for a single value. */
  get sd(): number {
    if (this.n < 2) return 0;
    const [offsets, squares] = this.#powers;
    const deviance = squares - (offsets * offsets) / this.n;
    return (Math.sqrt(Math.max(0, deviance) / (this.n - 1)) / this.#scale) * 2;
  }

  /** The mean third and fourth powers of the standard scores: 0 and 3 for normal data. NaN if nothing varies. */
  get shape(): { skewness: number; kurtosis: number } {
    const [m1, m2, m3, m4] = this.#powers.map((sum) => sum / this.n);
    const variance = m2 - m1 * m1;
    return {
      skewness: (m3 - m1 * (3 * m2 - 2 * m1 * m1)) / variance / Math.sqrt(variance),
      kurtosis: (m4 - m1 * (4 * m3 - m1 * (6 * m2 - 3 * m1 * m1))) / variance / variance,
    };
  }

  /** True if every value is the least or the greatest. No other values between those two spread so widely. */
  get isTwoValued(): boolean {
    const { n, min, max, mean, sd } = this;
    return (((sd / (max - mean)) * sd) / (mean - min)) * (1 - 1 / n) > 1 - 1e-9;
  }

  /** True if the values are yes or no, and both have occurred. */
  get isBinary(): boolean {
    return this.min === 0 && this.max === 1 && this.isTwoValued;
  }
}
