// What a line of the ledger acts on, read from the scenario's own weights.
import type { Nation } from "../../../src/models/nation/schema.ts";
import { keysOf, MEASURES, type Measure } from "../text/names.ts";
import { pointsOf } from "./projection.ts";

export interface Influence {
  measure: Measure;
  weight: number;
}

/** The three measures that a sector or a tax moves most, the strongest first. */
export function influencesOf({ indicators }: Nation, driver: string): Influence[] {
  const strength = ({ measure, weight }: Influence): number => Math.abs(weight) * pointsOf(measure);
  return keysOf(MEASURES)
    .map((measure) => ({ measure, weight: indicators[measure]?.weights[driver] ?? 0 }))
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => strength(b) - strength(a))
    .slice(0, 3);
}
