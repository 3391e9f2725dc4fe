// The outcomes of each forced draw, with their probabilities.
import { Forced, Listing, MAX_LISTED, Outcomes } from "../../generated/layout.ts";
import type { Machine } from "./machine.ts";

/** Outcomes that cannot happen are left out. `rest` is the probability of those that were cut off. */
export interface Distribution {
  values: readonly number[];
  chances: readonly number[];
  rest: number;
}

/** An endless draw is cut where an outcome is rarer than this. */
const NEGLIGIBLE = 1e-16;
const MAX_CACHED = 10_000;
const FALSE_OR_TRUE = [0, 1];

const certainly = (value: number): Distribution => ({ values: [value], chances: [1], rest: 0 });
const [NEVER, ALWAYS, NOBODY, INVALID] = [0, 1, -1, Number.NaN].map(certainly);

export class TooManyOutcomes extends Error {}

export class DrawLister {
  readonly #machine: Machine;
  readonly #buffer: number;
  /** By draw, then by each argument. */
  #cache = new Map<number, Map<number, Map<number, Distribution>>>();
  #cached = 0;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#buffer = Math.ceil(machine.reserve(Outcomes.size + 8 * (MAX_LISTED + 2)) / 8) * 8;
  }

  list(draw: number, a: number, b: number, c: number): Distribution {
    if (draw === Forced.Chance)
      return a >= 1 ? ALWAYS : a > 0 ? { values: FALSE_OR_TRUE, chances: [1 - a, a], rest: 0 } : NEVER;
    if (draw === Forced.Pick || draw === Forced.Card) return this.#weighed(a, b, draw === Forced.Card);
    // The third argument is a small whole number, where there is one.
    const kind = draw + 16 * c;
    const known = this.#cache.get(kind)?.get(a)?.get(b);
    if (known) return known;
    if (++this.#cached > MAX_CACHED) [this.#cache, this.#cached] = [new Map(), 0];
    const listed = draw === Forced.ExplodingDice ? this.#exploded(a, b) : this.#fromCore(draw, a, b, c);
    const byFirst = this.#cache.get(kind) ?? new Map();
    this.#cache.set(kind, byFirst.set(a, (byFirst.get(a) ?? new Map()).set(b, listed)));
    return listed;
  }

  #weighed(address: number, count: number, areTotals: boolean): Distribution {
    const { view } = this.#machine;
    const [values, weights]: number[][] = [[], []];
    let total = 0;
    for (let index = 0, below = 0; index < count; index++) {
      const weight = view.getFloat64(address + 8 * index, true) - below;
      if (areTotals) below = view.getFloat64(address + 8 * index, true);
      if (!(weight > 0)) continue;
      values.push(index);
      weights.push(weight);
      total += weight;
    }
    return total > 0 ? { values, chances: weights.map((weight) => weight / total), rest: 0 } : NOBODY;
  }

  #fromCore(draw: number, a: number, b: number, c: number): Distribution {
    const { core, view } = this.#machine;
    const listing = core.listOutcomes(this.#buffer, draw, a, b, c);
    if (listing === Listing.BadArgument) return INVALID;
    if (listing === Listing.TooMany) throw new TooManyOutcomes();
    const first = view.getFloat64(this.#buffer + Outcomes.fields.first.offset, true);
    const count = view.getInt32(this.#buffer + Outcomes.fields.count.offset, true);
    if (first + count > 2 ** 31) throw new TooManyOutcomes();
    const least = draw === Forced.Poisson || draw === Forced.ExplodingDice ? NEGLIGIBLE : Number.MIN_VALUE;
    const listed = { values: [] as number[], chances: [] as number[], rest: 0 };
    for (const [index, chance] of new Float64Array(view.buffer, this.#buffer + Outcomes.size, count).entries()) {
      if (chance < least) listed.rest += Math.max(chance, 0);
      else {
        listed.values.push(first + index);
        listed.chances.push(chance);
      }
    }
    return listed;
  }

  /** So many top faces, and then each die ends on one of its others. */
  #exploded(count: number, sides: number): Distribution {
    const [tops, ends] = [
      this.#fromCore(Forced.ExplodingDice, count, sides, 0),
      this.list(Forced.Dice, count, sides - 1, 0),
    ];
    if (tops.values.length * ends.values.length > 10 * MAX_LISTED) throw new TooManyOutcomes();
    const totals = new Map<number, number>();
    for (const [top, times] of tops.values.entries()) {
      for (const [end, faces] of ends.values.entries()) {
        const total = times * sides + faces;
        totals.set(total, (totals.get(total) ?? 0) + tops.chances[top] * ends.chances[end]);
      }
    }
    return { values: [...totals.keys()], chances: [...totals.values()], rest: tops.rest };
  }
}
