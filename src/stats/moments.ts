/** A power of two, so that rescaling rounds nothing. Idle games reach sizes whose squares no f64 holds. */
const SCALE_STEP = 2 ** 256;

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
  /** Sums of the offsets from it, each multiplied by `#scale`, and of their squares. */
  #offsets = 0;
  #squares = 0;
  #scale = SCALE_STEP * SCALE_STEP * SCALE_STEP;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    if (this.n++ === 0) this.#origin = value;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;

    const sum = this.#sum + value;
    this.#lost += Math.abs(this.#sum) >= Math.abs(value) ? this.#sum - sum + value : value - sum + this.#sum;
    this.#sum = sum;

    const distance = value - this.#origin;
    while (Math.abs(distance * this.#scale) > SCALE_STEP && Number.isFinite(distance)) this.#shrink();
    const offset = distance * this.#scale;
    this.#offsets += offset;
    this.#squares += offset * offset;
  }

  #shrink(): void {
    this.#scale /= SCALE_STEP;
    this.#offsets /= SCALE_STEP;
    this.#squares /= SCALE_STEP * SCALE_STEP;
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
