// What one answer does to a metric, against the other answers that were open in the same draws.

import { sumOf } from "../../common/numbers.ts";
import {
  boundsOf,
  type Interval,
  jointZ,
  type PairedCounts,
  pairedRateInterval,
  studentT,
  studentTAt,
  Z_95,
} from "../../stats/intervals.ts";
import { meanInterval } from "../../stats/mean.ts";
import { Moments } from "../../stats/moments.ts";
import { signTail } from "../../stats/signs.ts";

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
  /** True if it wins more often than it loses, beyond the noise of all the report's answers together. */
  usuallyWins: boolean;
}

/** What it takes to stand out. A card may leave off after any round, so each round has only its share of the 5%. */
export interface Levels {
  /** In standard errors: the reach of an interval, and the effect that stands out among all the comparisons. */
  intervalZ: number;
  effectZ: number;
  /** The chance of so many wins by luck, at or below which they stand out. */
  signChance: number;
}

export function levelsFor(comparisons: number, rounds: number): Levels {
  const tests = comparisons * rounds;
  return { intervalZ: rounds > 1 ? jointZ(rounds) : Z_95, effectZ: jointZ(tests), signChance: 0.025 / tests };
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

  /** The chance of so many wins by luck alone. */
  get signChance(): number {
    return signTail(this.#wins, this.#losses);
  }

  summary({ intervalZ, effectZ, signChance }: Levels): AnswerEffect {
    const [values, effects] = [this.#values, this.#effects].map((all) => new Moments().addAll(new Float64Array(all)));
    const { n, mean: effect } = effects;
    const counts = { wins: this.#wins, losses: this.#losses };
    const means = n > 0 ? { mean: values.mean, effect } : { mean: null, effect: null };
    if (n < 2) return { trials: n, ...means, low: null, high: null, ...counts, withinNoise: true, usuallyWins: false };

    const plain = this.#counts ? pairedRateInterval(this.#counts) : meanInterval(effects, false);
    const widened = (z: number): Interval => {
      if (z === Z_95) return plain;
      const factor = this.#counts ? z / Z_95 : studentTAt(z, n - 1) / studentT(n - 1);
      const [low, high] = [plain.low, plain.high].map((end) => effect + factor * (end - effect));
      return this.#counts ? { low: Math.max(-1, low), high: Math.min(1, high) } : { low, high };
    };
    const joint = widened(effectZ);
    return {
      trials: n,
      ...means,
      ...boundsOf(widened(intervalZ)),
      ...counts,
      withinNoise: n < FEWEST_TRIALS || (joint.low <= 0 && joint.high >= 0),
      usuallyWins: this.signChance <= signChance,
    };
  }
}
