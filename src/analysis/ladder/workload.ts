// A ladder's batches differ a thousandfold in cost, so its estimate and its progress weigh each by its rollouts.
import type { Cost, Plan } from "../../batch/run.ts";
import { sumOf } from "../../common/numbers.ts";
import type { Compiled } from "../../rules/compile.ts";
import type { Seating, Seatings } from "./seatings.ts";
import type { Seat, SeatOption } from "./seats.ts";

/** For progress alone, solving a game counts as a search of this size. */
const SOLVING_WEIGHT = 100;

/** The batches that a seat may need, in the order of play: its rungs from the top down, then one for each option. */
interface Share {
  rollouts: number[];
  weights: number[];
}

export class Workload {
  readonly #plan: Plan;
  readonly #shares = new Map<Seat, Share>();
  readonly #runs: number;
  readonly #weight: number;
  #done = 0;

  /** `optionsOf` gives those that may be measured, each with how many rivals it has. */
  constructor(
    { players }: Compiled,
    plan: Plan,
    seats: readonly Seat[],
    optionsOf: (seat: Seat) => readonly (SeatOption & { rivals: number })[],
  ) {
    this.#plan = plan;
    for (const seat of seats) {
      const searchers = players.filter(({ table, policy }) => table !== seat.id && policy === "search");
      const ofOthers = sumOf(searchers, ({ rollouts }) => rollouts);
      const rungs = seat.rungs.toReversed();
      // With one rival left there is nothing to search.
      const without = optionsOf(seat).map(({ rivals }) => ({
        ...rungs[0],
        rollouts: rivals > 1 ? rungs[0].rollouts : 0,
      }));
      const batches = [...rungs, ...without];
      const rollouts = batches.map((rung) => ofOthers + (rung.rollouts ?? 0));
      const weights = batches.map(({ policy }, at) => 1 + rollouts[at] + (policy === "perfect" ? SOLVING_WEIGHT : 0));
      this.#shares.set(seat, { rollouts, weights });
    }
    this.#runs = plan.runs * sumOf([...this.#shares.values()], ({ weights }) => weights.length);
    this.#weight = sumOf([...this.#shares.values()], ({ weights }) => sumOf(weights, Number));
  }

  /** It times the first seat's largest search, and scales that up. */
  async announce(seatings: Seatings): Promise<void> {
    const { onProgress, runs } = this.#plan;
    if (!onProgress) return;
    const [[seat, { rollouts }]] = this.#shares;
    const place = seat.rungs.findLastIndex(({ policy }) => policy === "search");
    const timed: Seating = { seat, rung: seat.rungs[place] };
    const all = sumOf([...this.#shares.values()], (share) => sumOf(share.rollouts, Number));
    const estimate: Cost = await seatings.costOf(timed, (runs * all) / rollouts[seat.rungs.length - 1 - place]);
    onProgress({ done: 0, runs: this.#runs, estimate });
  }

  /** Starts on the seat's next batch, and returns what hears of its runs. */
  next(seat: Seat): (runs: number) => void {
    const [before, weight = 0] = [this.#done, this.#shares.get(seat)?.weights.shift()];
    this.#done += weight;
    return (runs) => this.#report(before + (weight * runs) / this.#plan.runs);
  }

  /** Passes over the batches that the seat turned out not to need. */
  finish(seat: Seat): void {
    this.#done += sumOf(this.#shares.get(seat)?.weights ?? [], Number);
    this.#report(this.#done);
  }

  #report(weight: number): void {
    this.#plan.onProgress?.({ done: Math.ceil(this.#runs * (weight / this.#weight)), runs: this.#runs });
  }
}
