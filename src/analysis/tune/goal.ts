// Where each gate should lie, and what it costs a candidate to miss.
import type { GateResult } from "../gates.ts";
import { type Knob, type Point, sizeOfChange } from "./knobs.ts";

/** An open side is infinite. */
export type Zone = readonly [low: number, high: number];

/** A gate as one batch found it. */
export interface Reading {
  gate: GateResult;
  /** NaN if it has none. */
  value: number;
  /** How far its 95% interval reaches in this batch, and how far it would in a full one. */
  noise: number;
  fullNoise: number;
  band: Zone;
  target: Zone;
}

/** A candidate, and what a batch of each scenario made of it. One that is not legal has no readings. */
export interface Trial {
  point: Point;
  readings: Reading[];
  /** The share of its runs that ended in `error`. */
  errorRate: number;
}

/** It costs `weight` for each unit by which `sign × value` exceeds `sign × edge`. */
export interface Limit {
  edge: number;
  sign: 1 | -1;
  weight: number;
}

/** Costs for each unit of a gate, against 1 for moving a number across its whole range. */
const WEIGHTS = { givenUp: 10, target: 100, warn: 1e4, error: 1e6 };
/** The cost steepens this many times between target and band, so gates that conflict share the shortfall. */
const STEPS = 8;
const COST_OF_NO_VALUE = 1e15;
/** A one-sided gate should clear its bound by this many times its interval's reach: about three standard errors. */
const CLEARANCE = 1.5;

/** `runs` were played. The gate is meant for a batch of `own` runs, and the answer is settled on `full`. */
export function readingOf(gate: GateResult, runs: number, { own, full }: { own: number; full: number }): Reading {
  const value = gate.value ?? NaN;
  // The shorter side, which is 0 where every run agrees.
  const reach = Math.min(value - (gate.low ?? NaN), (gate.high ?? NaN) - value);
  const noise = Number.isFinite(reach) ? reach : 0;
  const [min, max] = [gate.min ?? -Infinity, gate.max ?? Infinity];
  const margin = Number.isFinite(max - min) ? (max - min) / 4 : CLEARANCE * noise * Math.sqrt(runs / own);
  const fullNoise = noise * Math.sqrt(runs / full);
  return { gate, value, noise, fullNoise, band: [min, max], target: [min + margin, max - margin] };
}

/** 0 inside the zone, and infinite without a value. */
export function distanceFrom([low, high]: Zone, value: number): number {
  return Number.isNaN(value) ? Infinity : Math.max(0, low - value, value - high);
}

/** Inside its band, and inside its target as far as its batch can tell. */
export function isNearTarget({ gate, target, value, noise }: Reading): boolean {
  return gate.passed && distanceFrom(target, value) <= noise;
}

/** The target less a margin for noise, so that it is still met on another seed. */
export function aimOf({ target: [low, high], fullNoise }: Reading): Zone {
  const inset = Math.min(fullNoise, (high - low) / 4);
  return [low + inset, high - inset];
}

export class Goal {
  readonly knobs: readonly Knob[];
  /** For each gate, the distance that counts as 1: a quarter of its band, where that has a width. */
  readonly units: number[];
  /** Gates that cannot be met, by index. They yield to all others. */
  readonly givenUp = new Set<number>();

  constructor(knobs: readonly Knob[], start: Trial) {
    this.knobs = knobs;
    this.units = start.readings.map(({ gate, band: [min, max], value, noise }) => {
      if (min < max && Number.isFinite(max - min)) return (max - min) / 4;
      return Math.max(Math.abs(gate.min ?? gate.max ?? 0) / 10, noise) || Math.abs(value) / 10 || 1;
    });
  }

  limitsOf(reading: Reading, index: number): Limit[] {
    const aim = aimOf(reading);
    return ([-1, 1] as const).flatMap((sign, side): Limit[] => {
      if (!Number.isFinite(aim[side])) return [];
      const limit = (edge: number, weight: number): Limit => ({ edge, sign, weight: weight / this.units[index] });
      if (this.givenUp.has(index)) return [limit(aim[side], WEIGHTS.givenUp)];
      const safe = reading.band[side] + (aim[side] - reading.target[side]);
      const steps = Array.from({ length: STEPS }, (_, step) => aim[side] + ((safe - aim[side]) * step) / STEPS);
      return [...steps.map((edge) => limit(edge, WEIGHTS.target)), limit(safe, WEIGHTS[reading.gate.level])];
    });
  }

  /** 0 if every gate is where it should be. */
  miss({ readings, errorRate }: Trial): number {
    if (readings.length === 0) return Infinity;
    let sum = errorRate > 0 ? COST_OF_NO_VALUE * (1 + errorRate) : 0;
    for (const [index, reading] of readings.entries()) {
      if (Number.isNaN(reading.value)) sum += this.givenUp.has(index) ? WEIGHTS.warn : COST_OF_NO_VALUE;
      else
        for (const { edge, sign, weight } of this.limitsOf(reading, index))
          sum += weight * Math.max(0, sign * (reading.value - edge));
    }
    return sum;
  }

  cost(trial: Trial): number {
    return this.miss(trial) + sizeOfChange(this.knobs, trial.point);
  }

  /** The first, on a tie. */
  best(trials: readonly Trial[]): Trial {
    const costs = trials.map((trial) => this.cost(trial));
    return trials[costs.reduce((least, cost, index) => (cost < costs[least] ? index : least), 0)];
  }
}
