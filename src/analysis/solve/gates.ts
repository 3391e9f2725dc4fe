import type { GateResult } from "../../batch/gates.ts";
import type { Instance } from "../../engine/instance.ts";
import type { Summary } from "../../engine/solver/totals.ts";
import type { Aggregate, Gate } from "../../rules/gates.ts";

export type ExactGate = Omit<GateResult, "low" | "high" | "withinNoise">;

/** The rounding of a long sum, as a share of it. A rate of exactly a half thus meets `min = 0.5`. */
const ROUNDING = 1e-12;

/** `sum` is what a batch of this many runs would expect. */
export function judgeExactly(
  gate: Gate,
  instance: Instance,
  summaryOf: (aggregate: Aggregate) => Summary,
  runs: number,
): ExactGate {
  const { id, level, min, max, aggregates, formula } = gate;
  const values = aggregates.map((aggregate) => statisticOf(aggregate, summaryOf(aggregate), runs));
  for (const [index, { address }] of aggregates.entries()) instance.view.setFloat64(address.value, values[index], true);
  const value = values.some(Number.isNaN) ? Number.NaN : instance.evaluate(formula);
  const slack = ROUNDING * Math.abs(value);
  const passed = value + slack >= (min ?? -Infinity) && value - slack <= (max ?? Infinity);
  return { id, level, value: Number.isNaN(value) ? null : value, min, max, passed };
}

function statisticOf(aggregate: Aggregate, probe: Summary, runs: number): number {
  // An infinite value marks a run in which the probe's own arithmetic failed.
  if (probe.chance === 0 || probe.max === Infinity) return Number.NaN;
  if (aggregate.type === "quantile") return quantileOf(probe, aggregate.q);
  return aggregate.type === "sum" ? probe.mean * probe.chance * runs : probe.mean;
}

/** Where `q` falls exactly between two values it is their middle, so the median of a die is 3.5. */
function quantileOf({ values = new Map(), chance, min, max }: Summary, q: number): number {
  if (q === 0 || q === 1) return q === 0 ? min : max;
  const sorted = [...values].sort(([a], [b]) => a - b);
  let below = 0;
  for (const [index, [value, own]] of sorted.entries()) {
    below += own / chance;
    if (below > q * (1 + ROUNDING)) return value;
    if (below >= q * (1 - ROUNDING)) return (value + (sorted[index + 1]?.[0] ?? value)) / 2;
  }
  return max;
}
