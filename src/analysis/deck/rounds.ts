// Shares a deck's trials among its cards. A large deck is tried in rounds, and each goes to the cards still in doubt.
import { clamp, sumOf } from "../../common/numbers.ts";
import { FEWEST_TRIALS } from "./effects.ts";
import type { Quota } from "./trials.ts";

/** A card with a choice of answers, which the batch drew in this share of its runs. */
export interface Dilemma {
  tally: number;
  rate: number;
  answers: number;
  once: boolean;
}

export type Answers = Pick<Dilemma, "answers" | "once">;

/** Of a whole trial, in the report's own runs. Such a run stands for one fork of a card that comes once. */
const costOf = ({ answers, once }: Answers): number => (once ? (answers - 1) / answers : 1);

/** By default these are shared among the cards that have answers. A trial that costs less counts for less. */
const TRIALS = { all: 20_000, most: 1000 };
const ROUNDS = 4;
/** The first round takes about one trial in so many. */
const FIRST_SHARE = 3;

export class Rounds {
  /** The draws that a card has had by the end of each round, if it takes part. They are fixed before any is tried. */
  readonly draws: number[];
  /** The most trials that all rounds may make, or about so many. */
  readonly budget: number;
  /** Where trials are short, they are made in runs of their own, which cost less than the batch's. */
  readonly hasOwnRuns: boolean;
  readonly #runs: number;
  /** By tally: the runs before this one have been tried. */
  readonly #reached = new Map<number, number>();
  #spent = 0;

  /** With `forks`, or with enough trials for every card, there is one round. */
  constructor(cards: readonly Answers[], runs: number, forks: number | undefined) {
    const [cost, most] = [sumOf(cards, costOf), Math.min(TRIALS.most, runs)];
    const first = Math.max(FEWEST_TRIALS, Math.floor(TRIALS.all / cost / FIRST_SHARE));
    const doubling = Array.from({ length: ROUNDS }, (_, round) => Math.min(most, first << round));
    const isShort = forks === undefined && Math.floor(TRIALS.all / cards.length) < most;
    this.draws = isShort ? [...new Set(doubling)] : [Math.min(forks ?? most, runs)];
    this.hasOwnRuns = isShort;
    this.budget = this.draws.length > 1 ? Math.max(TRIALS.all, 2 * first * cost) : this.draws[0] * cards.length;
    this.#runs = runs;
  }

  /** `cards` are those still in doubt, the nearest to a verdict first. Later rounds share what is left equally. */
  quotasFor(round: number, cards: readonly Dilemma[]): Quota[] {
    const quotas: Quota[] = [];
    const limit = round === 0 ? Infinity : this.#spent + (this.budget - this.#spent) / (this.draws.length - round);
    for (const card of cards) {
      const { tally, rate, answers } = card;
      const from = this.#reached.get(tally) ?? 0;
      const until = clamp(Math.ceil(this.draws[round] / rate), from, this.#runs);
      const trialsPerRun = rate * (this.hasOwnRuns ? costOf(card) : 1);
      const trials = (until - from) * trialsPerRun;
      if (trials === 0 || this.#spent + trials > limit) continue;
      this.#spent += trials;
      this.#reached.set(tally, until);
      quotas.push({ tally, from, until, forksPerRun: trialsPerRun * answers });
    }
    return quotas;
  }

  /** The share of the budget that has been given out. */
  get used(): number {
    return Math.min(1, this.#spent / this.budget);
  }
}
