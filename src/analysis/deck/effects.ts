// What one answer does to a metric, against the other answers that were open in the same draws.

import { sumOf } from "../../common/numbers.ts";
import { boundsOf, type PairedCounts, pairedRateInterval, studentT, studentTAt, Z_95 } from "../../stats/intervals.ts";
import { meanInterval } from "../../stats/mean.ts";
import { Moments } from "../../stats/moments.ts";

export interface AnswerEffect {
  /** The draws in which it was tried against another answer. */
  trials: number;
  /** The metric's mean after it, and that less the mean after the others. Null without a trial. */
  mean: number | null;
  effect: number | null;
  /** The effect's 95% interval, which takes two trials. An end that they cannot bound is null. */
  low: number | null;
  high: number | null;
  /** The trials in which the metric ended higher than after every other answer, and lower than after some other. */
  wins: number;
  losses: number;
  /** False only if the effect stands out from the noise of all the report's effects together. */
  withinNoise: boolean;
}

/** Fewer say too little about their own spread. */
export const FEWEST_TRIALS = 8;

export class AnswerTrials {
  readonly #values: number[] = [];
  readonly #effects: number[] = [];
  #wins = 0;
  #losses = 0;
  /** Kept for as long as every trial is a pair of yes-or-no outcomes. */
  #counts: PairedCounts | undefined = { both: 0, firstOnly: 0, secondOnly: 0, neither: 0 };

  add(value: number, others: readonly number[]): void {
    this.#values.push(value);
    this.#effects.push(sumOf(others, (other) => value - other) / others.length);
    if (others.every((other) => value > other)) this.#wins++;
    if (others.some((other) => value < other)) this.#losses++;
    const [other] = others;
    if (others.length > 1 || [value, other].some((one) => one !== 0 && one !== 1)) this.#counts = undefined;
    if (this.#counts) this.#counts[value ? (other ? "both" : "firstOnly") : other ? "secondOnly" : "neither"]++;
  }

  /** `z` is how many standard errors an effect needs to stand out. */
  summary(z: number): AnswerEffect {
    const [values, effects] = [this.#values, this.#effects].map((all) => new Moments().addAll(new Float64Array(all)));
    const { n, mean: effect } = effects;
    const counts = { wins: this.#wins, losses: this.#losses };
    const means = n > 0 ? { mean: values.mean, effect } : { mean: null, effect: null };
    if (n < 2) return { trials: n, ...means, low: null, high: null, ...counts, withinNoise: true };

    const { low, high } = this.#counts ? pairedRateInterval(this.#counts) : meanInterval(effects, false);
    const widening = this.#counts ? z / Z_95 : studentTAt(z, n - 1) / studentT(n - 1);
    const reach = widening * (effect > 0 ? effect - low : high - effect);
    return {
      trials: n,
      ...means,
      ...boundsOf({ low, high }),
      ...counts,
      withinNoise: n < FEWEST_TRIALS || Math.abs(effect) <= reach,
    };
  }
}
