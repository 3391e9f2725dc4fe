/** A power of two, so that rescaling rounds nothing. Idle games reach sizes whose squares no f64 holds. */
const SCALE_STEP = 2 ** 256;

/** The count, sum, spread and extremes of any number of values, in constant memory. NaN means missing. */
export class Moments {
  n = 0;
  min = Infinity;
  max = -Infinity;
  #sum = 0;
  /** What rounding has dropped from the sum (Knuth's two-sum). */
  #lost = 0;
  /** The spread is taken about the first value, so a large mean costs it no digits. */
  #origin = NaN;
  /** Sums of the offsets from it, each multiplied by `#scale`, and of their squares. */
  #offsets = 0;
  #squares = 0;
  #scale = SCALE_STEP * SCALE_STEP * SCALE_STEP;

  addAll(values: Float64Array): this {
    if (this.n === 0) this.#origin = values.find((value) => !Number.isNaN(value)) ?? NaN;
    this.#addTotals(values);
    this.#addOffsets(values);
    return this;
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

  #addOffsets(values: Float64Array): void {
    const origin = +this.#origin;
    const reach = Math.min(Math.max(this.max - origin, origin - this.min), Number.MAX_VALUE);
    while (reach * this.#scale > SCALE_STEP) {
      this.#scale /= SCALE_STEP;
      this.#offsets /= SCALE_STEP;
      this.#squares /= SCALE_STEP * SCALE_STEP;
    }

    const scale = +this.#scale;
    let offsets = +this.#offsets;
    let squares = +this.#squares;
    for (let index = 0; index < values.length; index++) {
      const offset = (values[index] - origin) * scale;
      if (Number.isNaN(offset)) continue;
      offsets += offset;
      squares += offset * offset;
    }
    [this.#offsets, this.#squares] = [offsets, squares];
  }

  get sum(): number {
    return this.#sum + this.#lost;
  }

  get mean(): number {
    const mean = Number.isFinite(this.sum) ? this.sum / this.n : this.#origin + this.#offsets / this.n / this.#scale;
    return Math.min(Math.max(mean, this.min), this.max);
  }

  /** With denominator n - 1; 0 for a single value. */
  get sd(): number {
    if (this.n < 2) return 0;
    const deviance = this.#squares - (this.#offsets * this.#offsets) / this.n;
    return Math.sqrt(Math.max(0, deviance) / (this.n - 1)) / this.#scale;
  }
}
