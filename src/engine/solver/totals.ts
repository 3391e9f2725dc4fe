// Adds up the rows of finished runs, each weighed by its probability.
import { Builtin, Column, Run, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { MAX, MEAN, MIN, MOMENTS, VARIANCE } from "./counters.ts";
import type { Machine } from "./machine.ts";

/** A metric with more values than this is given by its moments alone. */
const MAX_VALUES = 2_000;

/** Neumaier's compensated sum: millions of tiny probabilities would otherwise vanish against a large one. */
export class Sum {
  #sum = 0;
  #error = 0;

  add(term: number): this {
    const next = this.#sum + term;
    this.#error += Math.abs(this.#sum) >= Math.abs(term) ? this.#sum - next + term : term - next + this.#sum;
    this.#sum = next;
    return this;
  }

  get value(): number {
    return this.#sum + this.#error;
  }
}

/** A random value, over the runs that have it. */
export interface Summary {
  chance: number;
  mean: number;
  sd: number;
  min: number;
  max: number;
  /** The probability of each value, unless there are too many or it is a counter. */
  values?: Map<number, number>;
}

class Weighed {
  readonly chance = new Sum();
  min = Infinity;
  max = -Infinity;
  values?: Map<number, number> = new Map();
  readonly #maxValues: number;
  readonly #sum = new Sum();
  #runningMean = 0;
  #squares = 0;

  constructor(maxValues: number) {
    this.#maxValues = maxValues;
  }

  add(value: number, chance: number): void {
    this.#pool(value, chance, value, value);
    if (this.values && this.values.set(value, (this.values.get(value) ?? 0) + chance).size > this.#maxValues)
      this.values = undefined;
  }

  addMoments(moments: Float64Array, at: number, chance: number): void {
    this.#pool(moments[at + MEAN], chance, moments[at + MIN], moments[at + MAX]);
    this.#squares += chance * moments[at + VARIANCE];
    this.values = undefined;
  }

  /** The spread is by West's weighted form of Welford's update. */
  #pool(value: number, chance: number, min: number, max: number): void {
    const step = value - this.#runningMean;
    this.#runningMean += (step * chance) / this.chance.add(chance).value;
    this.#squares += chance * step * (value - this.#runningMean);
    this.#sum.add(chance * value);
    this.min = Math.min(this.min, min);
    this.max = Math.max(this.max, max);
  }

  get summary(): Summary {
    const { min, max, values } = this;
    const chance = this.chance.value;
    if (min === max) return { chance, mean: min, sd: 0, min, max, values };
    const sd = Math.sqrt(Math.max(0, this.#squares) / chance);
    return { chance, mean: this.#sum.value / chance, sd, min, max, values };
  }
}

export interface Failure {
  fault: number;
  site: number;
  actor: number;
  /** The earliest. */
  tick: number;
  chance: number;
}

export class Totals {
  readonly unresolved = new Sum();
  /** By ending. */
  readonly ticks: Weighed[] = [];
  readonly columns: Weighed[];
  readonly failures = new Map<string, Failure>();
  readonly #machine: Machine;
  readonly #row: number;
  /** By column, its place among the counters, or -1. */
  readonly #counterOf: number[];
  readonly #counters: number;

  constructor(machine: Machine, { row, counters }: SolverPlan, width: number, quantileColumns: readonly number[]) {
    this.#machine = machine;
    this.#row = row;
    this.#counters = counters.length;
    this.#counterOf = Array.from({ length: width }, (_, column) => counters.findIndex((one) => one.column === column));
    this.columns = Array.from(
      { length: width },
      (_, column) => new Weighed(quantileColumns.includes(column) ? Infinity : MAX_VALUES),
    );
  }

  /** Takes the row of the run that has just finished, and its counters from this place among `moments`. */
  add(chance: number, moments: Float64Array | undefined, place: number): void {
    if (chance === 0) return;
    const { view } = this.#machine;
    const ending = view.getFloat64(this.#row + 8 * Column.Ending, true);
    this.ticks[ending] ??= new Weighed(MAX_VALUES);
    this.ticks[ending].add(view.getFloat64(this.#row + 8 * Column.Ticks, true), chance);
    for (let column = Column.FirstMetric as number; column < this.columns.length; column++) {
      const value = view.getFloat64(this.#row + 8 * column, true);
      if (Number.isNaN(value)) continue;
      const counter = this.#counterOf[column];
      if (moments && counter >= 0)
        this.columns[column].addMoments(moments, MOMENTS * (place * this.#counters + counter), chance);
      else this.columns[column].add(value, chance);
    }
    if (ending !== Builtin.Error) return;
    const [fault, site, actor, clock] = (["fault", "site", "actor", "clock"] as const).map((name) =>
      this.#machine.field(Run, STATE_ADDRESS, name),
    );
    const failure = this.failures.get(`${fault} ${site}`) ?? { fault, site, actor, tick: clock - 1, chance: 0 };
    failure.chance += chance;
    this.failures.set(`${fault} ${site}`, failure);
  }

  chanceOf(ending: number): number {
    return this.ticks[ending]?.chance.value ?? 0;
  }
}
