// How candidates rank when there is an objective: first by keeping the gates, and then by their score.
import { Goal, type Limit, type Trial } from "./goal.ts";
import type { Reading } from "./reading.ts";

/** Puts a candidate that misses a gate behind every one that does not. */
const COST_OF_MISSING = 1e100;
/** A gain is not worth seeking if it is under this share of a full batch's noise, or of the scores' spread. */
const NEGLIGIBLE = { noise: 0.05, spread: 1e-7 };

export const scoreIn = ({ score }: Trial): number => score?.value ?? NaN;

export class ObjectiveGoal extends Goal {
  /** How far apart the scores of two points in the ranges usually are. */
  spread = 0;

  /** A gate that was given up only has to stay as near as it was. */
  override limitsOf(reading: Reading, index: number): Limit[] {
    if (!this.givenUp.has(index)) return super.limitsOf(reading, index);
    const { value, band } = this.start.readings[index];
    const edges = [Math.min(band[0], value) - reading.noise, Math.max(band[1], value) + reading.noise];
    return ([-1, 1] as const).flatMap((sign, side) =>
      Number.isFinite(edges[side]) ? [{ edge: edges[side], sign, weight: 1 / this.units[index] }] : [],
    );
  }

  protected override costOfNoValue(gate: number): number {
    return this.givenUp.has(gate) && Number.isNaN(this.start.readings[gate].value) ? 0 : super.costOfNoValue(gate);
  }

  override miss(trial: Trial): number {
    return Number.isNaN(scoreIn(trial)) ? Infinity : super.miss(trial);
  }

  override cost(trial: Trial): number {
    const miss = this.miss(trial);
    return miss > 0 ? COST_OF_MISSING * (1 + miss) : -scoreIn(trial);
  }

  /** The least gain over this candidate that matters. */
  tolerance({ score }: Trial): number {
    return Math.max(NEGLIGIBLE.noise * (score?.fullNoise ?? 0), NEGLIGIBLE.spread * this.spread);
  }

  /** Best first. */
  ranked(trials: readonly Trial[]): Trial[] {
    const costed = trials.map((trial) => ({ trial, cost: this.cost(trial) })).filter(({ cost }) => cost < Infinity);
    return costed.sort((a, b) => a.cost - b.cost).map(({ trial }) => trial);
  }
}
