// Puts inputs in order, and claims no more of that order than the runs support.

import type { Outputs } from "../../batch/outputs.ts";
import type { Study } from "../../batch/study.ts";
import type { Input } from "../../rules/uncertain.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Moments } from "../../stats/moments.ts";
import type { ScatterSample } from "./scatter.ts";

/** What a method is to explain. It fills `moments` and `points` from the scenario's own batch. */
export interface Subject {
  study: Study;
  outputs: Outputs;
  metric: string;
  moments: Moments;
  points: ScatterSample;
}

export interface Measured<Figures> {
  input: Input;
  figures: Figures;
  /** What it is ranked by, whatever its sign. */
  strength?: Estimate;
  /** True if chance alone would seldom look so strong. */
  standsOut: boolean;
}

export interface Ranked {
  path: string;
  /** From 1. Inputs whose order is within noise share a rank, and one that may have no effect at all has none. */
  rank: number | null;
  /** How it is drawn. Null for `luck`. */
  draw: string | null;
}

/** Strongest first. */
export function rank<Figures>(measured: readonly Measured<Figures>[]): (Ranked & Figures)[] {
  const sizeOf = ({ strength }: Measured<Figures>): number => (strength ? Math.abs(strength.value) : -1);
  let leader: { rank: number; strength: Estimate } | undefined;
  let count = 0;
  return measured
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .map(({ input: { path, formula }, figures, strength, standsOut }) => {
      if (standsOut && strength) {
        count++;
        if (!leader || isClearlyAbove(leader.strength, strength)) leader = { rank: count, strength };
      }
      return { path, ...figures, rank: standsOut && leader ? leader.rank : null, draw: formula || null };
    });
}

/** Adds the reaches of the two intervals toward each other in squares. */
function isClearlyAbove(stronger: Estimate, weaker: Estimate): boolean {
  const inward = Math.abs(stronger.value - (stronger.value < 0 ? stronger.high : stronger.low));
  const outward = Math.abs(weaker.value - (weaker.value < 0 ? weaker.low : weaker.high));
  return Math.abs(stronger.value) - Math.abs(weaker.value) > Math.hypot(inward, outward);
}
