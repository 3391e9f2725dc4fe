// A grid of two sides' picks: which are never worth taking, and how often to take each of the rest.
import type { Outputs } from "../../batch/outputs.ts";
import { sum } from "../../common/numbers.ts";
import type { Chunk } from "../../engine/chunk.ts";
import { unpairedDifference } from "../../report/charts/data/difference.ts";
import { listed } from "../../report/charts/text.ts";
import { figure, percent } from "../../report/digits.ts";
import type { AxisValue } from "../../request/vary.ts";
import { InputError, printable, quoted } from "../../scenario/problem.ts";
import { type Estimate, type Interval, intervalOf, isOpen, wilson, Z_95 } from "../../stats/intervals.ts";
import { Moments } from "../../stats/moments.ts";
import { Pairs } from "../../stats/paired.ts";
import type { Stats } from "../../stats/sample.ts";
import { equilibrium } from "../../stats/zero-sum.ts";
import type { Axis } from "./axes.ts";
import type { Sweep, SweepPoint } from "./sweep.ts";
import { pointName } from "./wording.ts";

export interface Matchups {
  /** The rows that another beats in every column, beyond noise. */
  dominated: AxisValue[];
  /** For each of them, the strongest row that does. */
  dominatedBy: Record<string, AxisValue>;
  /** How often the first side takes each row at equilibrium, and its chance of winning then. */
  mix: Record<string, number>;
  value: number;
  /** A 95% interval for that value. */
  low: number;
  high: number;
}

/** The first runs of every cell are kept, so that two cells can be compared on their shared luck. */
const HELD_VALUES = 2 ** 23;

function refuse(message: string): never {
  throw new InputError({ field: "matchups", message });
}

/** A chance that has not yet varied is still bounded, as a rate is. */
function chanceOf(stats: Stats): Estimate {
  const own = intervalOf(stats);
  return { value: stats.mean, ...(isOpen(own) ? wilson(stats.mean * stats.n, stats.n) : own) };
}

export class MatchupTable {
  readonly #axes: readonly Axis[];
  readonly #metric: string;
  readonly #runs: number;
  readonly #cells: Float64Array[];

  /** Throws an InputError unless the two axes have the same values. */
  constructor(axes: readonly Axis[], metric: string, runs: number) {
    for (const [own, other] of [axes, axes.toReversed()]) {
      const lone = own.values.find((value) => !other.values.includes(value));
      if (lone !== undefined)
        refuse(`both sides need the same values, but ${own.path} has ${lone} and ${other.path} does not`);
    }
    const count = axes[0].values.length * axes[1].values.length;
    const held = Math.min(runs, Math.floor(HELD_VALUES / count));
    this.#axes = axes;
    this.#metric = metric;
    this.#runs = runs;
    this.#cells = Array.from({ length: count }, () => new Float64Array(held).fill(NaN));
  }

  /** Throws an InputError as soon as the metric proves not to be a chance. */
  add(point: number, chunk: Chunk, outputs: Outputs): void {
    if (!outputs.columns.has(this.#metric)) return;
    const values = outputs.valuesOf(chunk, this.#metric);
    const stray = values.find((value) => value < 0 || value > 1);
    if (stray !== undefined)
      refuse(
        `${quoted(this.#metric)} is ${figure(stray)} in one run, so it is no chance of winning; give an ending, a condition, or a score from 0 to 1`,
      );
    const cell = this.#cells[point];
    if (chunk.firstRun < cell.length) cell.set(values.subarray(0, cell.length - chunk.firstRun), chunk.firstRun);
  }

  /** Text says why there is no answer. */
  judge(points: readonly SweepPoint[]): Matchups | string {
    const empty = points.find(({ metrics }) => !metrics[this.#metric]);
    if (empty) return `no match-ups: ${quoted(this.#metric)} has no value at ${pointName({ axes: this.#axes }, empty)}`;
    const names = this.#axes[0].values;
    const places = [...names.keys()];
    const chances = points.map(({ metrics }) => chanceOf(metrics[this.#metric] as Stats));
    const cellsOf = (row: number): number[] => places.map((column) => row * names.length + column);
    const payoffs = places.map((row) => cellsOf(row).map((cell) => chances[cell].value));

    const isAbove = (upper: number, lower: number): boolean =>
      unpairedDifference(chances[upper], chances[lower]).low > 0 ||
      (new Pairs().addAll(this.#cells[lower], this.#cells[upper]).difference([true, true])?.low ?? 0) > 0;
    const beats = (upper: number, lower: number): boolean =>
      payoffs[upper].every((payoff, column) => payoff > payoffs[lower][column]) &&
      cellsOf(upper).every((cell, column) => isAbove(cell, lower * names.length + column));
    const strongest = places.toSorted((a, b) => sum(payoffs[b]) - sum(payoffs[a]));
    const beaten = places.flatMap((row) => {
      const by = strongest.find((other) => beats(other, row));
      return by === undefined ? [] : [[names[row], names[by]]];
    });
    const { mix, value } = equilibrium(payoffs);
    const answer = equilibrium(places.map((column) => payoffs.map((row) => 1 - row[column]))).mix;
    return {
      dominated: beaten.map(([name]) => name),
      dominatedBy: Object.fromEntries(beaten),
      mix: Object.fromEntries(names.map((name, row) => [name, mix[row]])),
      value,
      ...this.#intervalOf(value, mix, answer),
    };
  }

  /** To first order, the value moves as the result of one mix against the other does. Its cells share their luck. */
  #intervalOf(value: number, mix: number[], answer: number[]): Interval {
    const runs = this.#runs;
    const results = new Float64Array(this.#cells[0].length);
    for (const [place, cell] of this.#cells.entries()) {
      const weight = mix[Math.floor(place / mix.length)] * answer[place % mix.length];
      for (let run = 0; weight > 0 && run < cell.length; run++)
        results[run] += weight * (Number.isNaN(cell[run]) ? value : cell[run]);
    }
    const reach = (Z_95 * new Moments().addAll(results).sd) / Math.sqrt(runs);
    return reach > 0
      ? { low: Math.max(0, value - reach), high: Math.min(1, value + reach) }
      : wilson(value * runs, runs);
  }
}

/** None unless the sweep has match-ups. */
export function matchupSentences({ matchups, axes: [side] }: Sweep): string[] {
  if (!matchups) return [];
  const { dominated, dominatedBy, mix, value, low, high } = matchups;
  const taken = side.values.filter((name) => mix[`${name}`] > 0).sort((a, b) => mix[`${b}`] - mix[`${a}`]);
  const idle = side.values.filter((name) => !taken.includes(name) && !dominated.includes(name));
  return [
    dominated.length > 0
      ? `Dominated: ${listed(dominated.map((name) => `${name} (by ${dominatedBy[`${name}`]})`))}.`
      : "No row is dominated: none is beaten by another in every column, beyond noise.",
    `Equilibrium for ${side.path}: ${taken.map((name) => `${name} ${percent(mix[`${name}`])}`).join(", ")}.`,
    `Against the best reply, that mix wins ${percent(value)} (95% interval ${percent(low)} to ${percent(high)}).`,
    ...(idle.length > 0 ? [`Not in the mix, though not dominated: ${listed(idle.map(String))}.`] : []),
  ].map(printable);
}
