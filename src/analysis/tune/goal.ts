// What it costs a candidate to miss its gates.
import { sumOf } from "../../common/numbers.ts";
import { type Knob, type Point, sizeOfChange } from "./knobs.ts";
import type { Score } from "./objective.ts";
import { distanceFrom, isNearTarget, isUnsafe, type Reading } from "./reading.ts";

/** A candidate, and what a batch of each scenario made of it. One that is not legal has no runs and no readings. */
export interface Trial {
  point: Point;
  readings: Reading[];
  /** Only where there is an objective. */
  score?: Score;
  runs: number;
  /** How many of them ended in `error`. */
  errors: number;
}

/** It costs `weight` for each unit by which `sign × value` exceeds `sign × edge`. */
export interface Limit {
  edge: number;
  sign: 1 | -1;
  weight: number;
}

/** Costs for each unit of a gate, against 1 for moving a number across its whole range. */
const WEIGHTS = { givenUp: 10, target: 100, worseThanStart: 2e3, warn: 1e4, error: 1e6 };
/** Losing a gate that held at the start costs this many times more than failing to gain one. */
const HELD_AT_START = 30;
/** The cost steepens this many times between target and band, so gates that conflict share the shortfall. */
const STEPS = 8;
const COST_OF_NO_VALUE = 1e15;

export const isOnTarget = ({ readings, errors }: Trial): boolean => errors === 0 && readings.every(isNearTarget);

export const countUnsafe = ({ readings }: Trial): number => readings.filter(isUnsafe).length;

/** True if one of these trials has met the gate, or two lie on either side of its band. */
export function isWithinReach(trials: readonly Trial[], gate: number): boolean {
  const readings = trials.map((trial) => trial.readings[gate]);
  return readings.some(({ value, band }) => value >= band[0]) && readings.some(({ value, band }) => value <= band[1]);
}

const importance = ({ gate }: Reading): number => (gate.level === "error" ? 2 : 1);

export class Goal {
  readonly knobs: readonly Knob[];
  /** The scenarios as they are, on a full batch. */
  readonly start: Trial;
  /** For each gate, the distance that counts as 1: a quarter of its band, where that has a width. */
  readonly units: number[];
  /** Gates that cannot be met, by index. They yield to all others. */
  readonly givenUp = new Set<number>();
  /** True once errors have proved unavoidable. As many as the start has then cost nothing. */
  toleratesErrors = false;

  constructor(knobs: readonly Knob[], start: Trial) {
    this.knobs = knobs;
    this.start = start;
    this.units = start.readings.map(({ gate, band: [min, max], value, noise }) => {
      if (min < max && Number.isFinite(max - min)) return (max - min) / 4;
      return Math.max(Math.abs(gate.min ?? gate.max ?? 0) / 10, noise) || Math.abs(value) / 10 || 1;
    });
  }

  limitsOf({ aim, safe, gate }: Reading, index: number): Limit[] {
    const before = this.start.readings[index];
    return ([-1, 1] as const).flatMap((sign, side): Limit[] => {
      if (!Number.isFinite(aim[side])) return [];
      const limit = (edge: number, weight: number): Limit => ({ edge, sign, weight: weight / this.units[index] });
      if (this.givenUp.has(index)) {
        const mayWorsen = Number.isNaN(before.value) || this.#mayGain(importance(before));
        const asBefore = safe[side] + sign * distanceFrom(safe, before.value);
        return [limit(aim[side], WEIGHTS.givenUp), ...(mayWorsen ? [] : [limit(asBefore, WEIGHTS.worseThanStart)])];
      }
      const steps = Array.from({ length: STEPS }, (_, step) => aim[side] + ((safe[side] - aim[side]) * step) / STEPS);
      const weight = WEIGHTS[gate.level] * (before.holds ? HELD_AT_START : 1);
      return [...steps.map((edge) => limit(edge, WEIGHTS.target)), limit(safe[side], weight)];
    });
  }

  /** True if some gate at least this important failed at the start, and may yet be met. */
  #mayGain(least: number): boolean {
    return this.start.readings.some((one, index) => !one.holds && !this.givenUp.has(index) && importance(one) >= least);
  }

  errorCost(trial: Trial): number {
    const counts = this.toleratesErrors ? this.#hasMoreErrors(trial) : trial.errors > 0;
    return counts ? COST_OF_NO_VALUE * (1 + trial.errors / trial.runs) : 0;
  }

  /** By more than two standard errors, unless the start has none. */
  #hasMoreErrors({ errors, runs }: Trial): boolean {
    const expected = (runs * this.start.errors) / this.start.runs;
    return errors > expected + 2 * Math.sqrt(expected);
  }

  protected costOfNoValue(gate: number): number {
    return this.givenUp.has(gate) ? WEIGHTS.warn : COST_OF_NO_VALUE;
  }

  /** 0 if every gate is where it should be. */
  miss(trial: Trial): number {
    if (trial.runs === 0) return Infinity;
    return trial.readings.reduce((sum, reading, index) => {
      const { value } = reading;
      if (Number.isNaN(value)) return sum + this.costOfNoValue(index);
      const limits = this.limitsOf(reading, index);
      return sum + sumOf(limits, ({ edge, sign, weight }) => weight * Math.max(0, sign * (value - edge)));
    }, this.errorCost(trial));
  }

  cost(trial: Trial): number {
    return this.miss(trial) + sizeOfChange(this.knobs, trial.point);
  }

  /** The first, on a tie. */
  best(trials: readonly Trial[]): Trial {
    const costs = trials.map((trial) => this.cost(trial));
    return trials[costs.reduce((least, cost, index) => (cost < costs[least] ? index : least), 0)];
  }

  /**
   * True if it adds errors, or harms a gate for too little. A gate may be lost only to meet a more important one, and
   * a failing gate may fall further only to meet one as important.
   */
  isWorseThanStart(trial: Trial): boolean {
    const pairs = trial.readings.map((after, index) => ({ before: this.start.readings[index], after }));
    const gain = Math.max(
      0,
      ...pairs.map(({ before, after }) => (after.holds && !before.holds ? importance(after) : 0)),
    );
    const isHarmed = pairs.some(({ before, after }) => {
      if (after.holds) return false;
      if (before.holds || (before.passesCheck && !after.passesCheck)) return gain <= importance(after);
      const [was, now] = [before, after].map(({ band, value }) => distanceFrom(band, value));
      return now > was + after.noise / 2 && gain < importance(after);
    });
    return isHarmed || this.#hasMoreErrors(trial);
  }
}
