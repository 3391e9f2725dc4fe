// Shares a deck's trials among its cards. A large deck is tried in rounds, and each goes to the cards still in doubt.
import { clamp } from "../../common/numbers.ts";
import { FEWEST_TRIALS } from "./effects.ts";
import type { Quota } from "./trials.ts";

/** A card with a choice of answers, which the batch drew in this share of its runs. */
export interface Dilemma {
  tally: number;
  rate: number;
  answers: number;
}

/** By default these are shared among the cards that have answers. */
const TRIALS = { all: 20_000, most: 1000 };
const ROUNDS = 4;
/** The first round takes about one trial in so many. */
const FIRST_SHARE = 3;

export class Rounds {
  /** The draws that a card has had by the end of each round, if it takes part. They are fixed before any is tried. */
  readonly draws: number[];
  /** The most trials that all rounds may make, or about so many. */
  readonly budget: number;
  readonly #runs: number;
  /** By tally: the runs before this one have been tried. */
  readonly #reached = new Map<number, number>();
  #spent = 0;

  /** With `forks`, or with enough trials for every card, there is one round. */
  constructor(cards: number, runs: number, forks: number | undefined) {
    const [share, most] = [Math.floor(TRIALS.all / cards), Math.min(TRIALS.most, runs)];
    const first = Math.max(FEWEST_TRIALS, Math.floor(share / FIRST_SHARE));
    const doubling = Array.from({ length: ROUNDS }, (_, round) => Math.min(most, first << round));
    this.draws = forks === undefined && share < most ? [...new Set(doubling)] : [Math.min(forks ?? most, runs)];
    this.budget = this.draws.length > 1 ? Math.max(TRIALS.all, 2 * first * cards) : this.draws[0] * cards;
    this.#runs = runs;
  }

  /** `cards` are those still in doubt, the nearest to a verdict first. Later rounds share what is left equally. */
  quotasFor(round: number, cards: readonly Dilemma[]): Quota[] {
    const quotas: Quota[] = [];
    const limit = round === 0 ? Infinity : this.#spent + (this.budget - this.#spent) / (this.draws.length - round);
    for (const { tally, rate, answers } of cards) {
      const from = this.#reached.get(tally) ?? 0;
      const until = clamp(Math.ceil(this.draws[round] / rate), from, this.#runs);
      const trials = (until - from) * rate;
      if (trials === 0 || this.#spent + trials > limit) continue;
      this.#spent += trials;
      this.#reached.set(tally, until);
      quotas.push({ tally, from, until, forksPerRun: rate * answers });
    }
    return quotas;
  }

  /** The share of the budget that has been given out. */
  get used(): number {
    return Math.min(1, this.#spent / this.budget);
  }
}
