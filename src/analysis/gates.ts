import { Instance } from "../engine/instance.ts";
import { createBreather } from "../engine/interruption.ts";
import type { Job } from "../engine/job.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Aggregate, Gate } from "../rules/gates.ts";
import { pearson } from "../stats/correlation.ts";
import { type Interval, meanInterval, quantileInterval, wilson } from "../stats/intervals.ts";
import type { Sample } from "../stats/sample.ts";
import { quantile } from "../stats/summary.ts";
import type { Fold } from "./fold.ts";

export interface GateResult {
  id: string;
  level: "error" | "warn";
  /** Null, and so a failure, if the gate's formula has no value. `low` and `high` bound its 95% interval. */
  value: number | null;
  low: number | null;
  high: number | null;
  min: number | null;
  max: number | null;
  passed: boolean;
  /** True if its interval holds a value that would get the other verdict, as another seed then might. */
  withinNoise: boolean;
}

interface Estimate extends Interval {
  value: number;
  /** What each of the first runs contributes, up to scale: enough to correlate it with another estimate. */
  influence(): Float64Array;
}

/** Sums are scaled to a batch of `sumsOver` runs, for one that stands in for a batch of another size. */
export async function judgeGates(
  { gates, columns }: Compiled,
  job: Job,
  fold: Fold,
  sumsOver: number = fold.runs,
): Promise<GateResult[]> {
  if (gates.length === 0) return [];
  const instance = await Instance.create(job);
  const breathe = createBreather();
  const results: GateResult[] = [];
  for (const gate of gates) {
    await breathe();
    const estimates = gate.aggregates.map((aggregate) => {
      const column = columns.firstProbe + aggregate.probe;
      return estimate(aggregate, fold.samples[column], fold.firstRuns(column), sumsOver / fold.runs);
    });
    const evaluate = (values: number[]): number => {
      for (const [index, { address }] of gate.aggregates.entries())
        instance.view.setFloat64(address.value, values[index], true);
      return instance.evaluate(gate.formula);
    };
    results.push(judge(gate, estimates, evaluate));
  }
  return results;
}

function estimate(aggregate: Aggregate, sample: Sample, firstRuns: Float64Array, scale: number): Estimate {
  const { moments } = sample;
  const influence = (): Float64Array => firstRuns;
  if (aggregate.type === "sum" && moments.n === 0) return { value: 0, low: 0, high: 0, influence };
  // An infinite value marks a run in which the probe's own arithmetic failed.
  if (moments.n === 0 || moments.max === Infinity) return { value: NaN, low: NaN, high: NaN, influence };
  if (aggregate.type === "rate") return { value: moments.mean, ...wilson(moments.sum, moments.n), influence };
  if (aggregate.type === "quantile") {
    const sorted = sample.sorted();
    const value = quantile(sorted, aggregate.q);
    return {
      value,
      ...quantileInterval(sorted, aggregate.q),
      influence: () => firstRuns.map((x) => Math.sign(x - value)),
    };
  }
  const { low, high } = meanInterval(moments);
  if (aggregate.type === "mean") return { value: moments.mean, low, high, influence };
  return { value: moments.sum * scale, low: low * moments.n * scale, high: high * moments.n * scale, influence };
}

function judge(
  { id, level, min, max, aggregates }: Gate,
  estimates: Estimate[],
  evaluate: (values: number[]) => number,
): GateResult {
  const values = estimates.map((one) => one.value);
  const value = values.some(Number.isNaN) ? NaN : evaluate(values);
  if (Number.isNaN(value))
    return { id, level, value: null, low: null, high: null, min, max, passed: false, withinNoise: false };

  // How far the gate moves when one estimate goes to each end of its own interval.
  const moves = estimates.map(({ low, high }, index) =>
    [low, high].map((end) => evaluate(values.with(index, end)) - value || 0),
  );
  const influences = estimates.length > 1 ? estimates.map((one) => one.influence()) : [];
  const correlations = estimates.map((_, i) =>
    influences.slice(0, i).map((other) => pearson(influences[i], other) ?? 0),
  );
  const reach = (direction: 1 | -1): number => {
    const reaches = moves.map(
      ([atLow, atHigh]) => (atHigh < atLow ? -1 : 1) * Math.max(0, direction * atLow, direction * atHigh),
    );
    return combine(reaches, correlations);
  };
  const [low, high] = [value - reach(-1), value + reach(1)];
  const [least, most] = [min ?? -Infinity, max ?? Infinity];
  const passed = value >= least && value <= most;
  // No batch is large enough to prove "never" or "always", so marking those would mark them for ever.
  const isAbsolute =
    (value === min || value === max) &&
    aggregates.every(({ type }, index) => type === "rate" && values[index] % 1 === 0);
  const withinNoise = passed ? !isAbsolute && (low < least || high > most) : high >= least && low <= most;
  return { id, level, value, low, high, min, max, passed, withinNoise };
}

/**
 * Squares and adds the separate reaches: MOVER, after Zou and Donner (2008). Row i of `correlations` has estimate i
 * against each before it.
 */
function combine(reaches: number[], correlations: number[][]): number {
  // As shares of the largest, whose squares cannot overflow.
  const unit = Math.max(...reaches.map(Math.abs), Number.MIN_VALUE);
  const shares = reaches.map((reach) => reach / unit);
  const crossed = (i: number): number => correlations[i].reduce((sum, r, j) => sum + 2 * r * shares[j], 0);
  const square = shares.reduce((sum, share, i) => sum + share * (share + crossed(i)), 0);
  return unit * Math.sqrt(Math.max(0, square));
}
