/** The count, sum, spread and extremes of any number of values, in constant memory. NaN means missing. */
export class Moments {
  n = 0;
  min = Infinity;
  max = -Infinity;
  #sum = 0;
  /** What rounding has dropped from the sum (Neumaier 1974). */
  #lost = 0;
  /** The spread is taken about the first value, so a large mean costs it no digits. */
  #origin = 0;
  #offsets = 0;
  #squares = 0;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    if (this.n++ === 0) this.#origin = value;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;

    const sum = this.#sum + value;
    this.#lost += Math.abs(this.#sum) >= Math.abs(value) ? this.#sum - sum + value : value - sum + this.#sum;
    this.#sum = sum;

    const offset = value - this.#origin;
    this.#offsets += offset;
    this.#squares += offset * offset;
  }

  get sum(): number {
    return this.#sum + this.#lost;
  }

  get mean(): number {
    return Math.min(Math.max(this.sum / this.n, this.min), this.max);
  }

  /** With denominator n - 1; 0 for a single value. */
  get sd(): number {
    return this.n < 2
      ? 0
      : Math.sqrt(Math.max(0, this.#squares - (this.#offsets * this.#offsets) / this.n) / (this.n - 1));
  }
}
