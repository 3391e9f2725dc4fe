import { Instance } from "../engine/instance.ts";
import { createYielder } from "../engine/interruption.ts";
import type { Job } from "../engine/job.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Aggregate, Gate } from "../rules/gates.ts";
import { type Bounds, boundsOf, type Interval, UNBOUNDED, wilson } from "../stats/intervals.ts";
import { meanInterval, studentReach, tailFactors } from "../stats/mean.ts";
import { Moments } from "../stats/moments.ts";
import { type Formula, openSides, propagate } from "../stats/propagation.ts";
import type { Part } from "../stats/region.ts";
import type { Fold } from "./fold.ts";

/** `low` and `high` bound the value's 95% interval. Either is null if the batch cannot bound that side. */
export interface GateResult extends Bounds {
  id: string;
  level: "error" | "warn";
  /** Null, and so a failure, if the gate's formula has no value. */
  value: number | null;
  min: number | null;
  max: number | null;
  passed: boolean;
  /** True if its interval holds a value that would get the other verdict, as another seed then might. */
  withinNoise: boolean;
}

/** An aggregate as a batch found it. */
interface Finding extends Part {
  /** How far its interval reaches where nothing bounds it, for the sake of the gate's other side. */
  plainReach: number;
  /** For a mean or a sum that the sampled runs represent: Student's reach, as they put it. */
  sampledReach?(): number | undefined;
}

/** The first runs represent a column if its spread among them is within this share of the whole batch's. */
const REPRESENTATIVE = 0.1;

/** Sums are scaled to a batch of `sumsOver` runs, for one that stands in for a batch of another size. */
export async function judgeGates(
  { gates, columns }: Compiled,
  job: Job,
  fold: Fold,
  sumsOver: number = fold.runs,
  yieldIfDue = createYielder(),
): Promise<GateResult[]> {
  if (gates.length === 0) return [];
  const instance = await Instance.create(job);
  const results: GateResult[] = [];
  for (const gate of gates) {
    await yieldIfDue();
    const findings = gate.aggregates.map((aggregate) =>
      find(aggregate, fold, columns.firstProbe + aggregate.probe, sumsOver),
    );
    const formula: Formula = (values) => {
      for (let index = 0; index < values.length; index++)
        instance.view.setFloat64(gate.aggregates[index].address.value, values[index], true);
      return instance.evaluate(gate.formula);
    };
    results.push(judge(gate, findings, formula, fold.runs));
  }
  return results;
}

function find(aggregate: Aggregate, fold: Fold, column: number, sumsOver: number): Finding {
  const [sample, firstRuns] = [fold.samples[column], fold.firstRuns(column)];
  const { moments } = sample;
  const plain = { influence: () => firstRuns, plainReach: 0 };
  // An infinite value marks a run in which the probe's own arithmetic failed.
  if (moments.n === 0 || moments.max === Infinity) return { value: NaN, ...UNBOUNDED, ...plain };
  if (aggregate.type === "rate") return { value: moments.mean, ...wilson(moments.sum, moments.n), ...plain };

  const isFixed = moments.min === moments.max && !fold.isRandom(column);
  if (aggregate.type === "quantile") {
    const distribution = sample.distribution();
    const value = distribution.quantile(aggregate.q);
    const interval = isFixed ? { low: value, high: value } : distribution.quantileInterval(aggregate.q);
    return { value, ...interval, plainReach: 0, influence: () => firstRuns.map((x) => Math.sign(x - value)) };
  }

  const scale = aggregate.type === "sum" ? sumsOver : 1;
  const value = aggregate.type === "sum" ? moments.sum * (sumsOver / fold.runs) : moments.mean;
  const { low, high } = meanInterval(moments, !isFixed);
  const sampledReach = (): number | undefined => {
    const sampled = firstRuns.length < fold.runs ? new Moments().addAll(firstRuns) : moments;
    if (moments.isBinary || !(Math.abs(sampled.sd / moments.sd - 1) < REPRESENTATIVE)) return undefined;
    return scale * studentReach(sampled) * Math.sqrt(firstRuns.length / fold.runs);
  };
  const [below, above] = [scale * (moments.mean - low), scale * (high - moments.mean)];
  return {
    ...plain,
    value,
    low: value - below,
    high: value + above,
    plainReach: scale * studentReach(moments),
    sampledReach,
  };
}

function judge(
  { id, level, min, max, aggregates, isBare }: Gate,
  findings: Finding[],
  formula: Formula,
  runs: number,
): GateResult {
  const values = findings.map((one) => one.value);
  const value = values.some(Number.isNaN) ? NaN : formula(values);
  if (Number.isNaN(value))
    return { id, level, value: null, low: null, high: null, min, max, passed: false, withinNoise: false };

  const { low, high } = isBare ? findings[0] : intervalOfGate(formula, findings, runs);
  const [least, most] = [min ?? -Infinity, max ?? Infinity];
  const passed = value >= least && value <= most;
  // No batch is large enough to prove "never" or "always", so marking those would mark them for ever.
  const isAbsolute =
    (value === min || value === max) &&
    aggregates.every(({ type }, index) => type === "rate" && values[index] % 1 === 0);
  const withinNoise = passed ? !isAbsolute && (low < least || high > most) : high >= least && low <= most;
  return { id, level, value, ...boundsOf({ low, high }), min, max, passed, withinNoise };
}

function intervalOfGate(formula: Formula, findings: readonly Finding[], runs: number): Interval {
  const moving = findings.filter(({ low, high }) => low < high);
  const reaches = findings.map((one) => (moving.length > 1 ? one.sampledReach?.() : undefined));
  // Means may cancel, as in a variance, so a gate of means alone is judged by the tails of its own influence.
  const isOfMeans = moving.length > 1 && reaches.filter(Boolean).length === moving.length;
  const parts = findings.map((one, index): Part => {
    const { value, plainReach } = one;
    const reach = reaches[index];
    const [below, above] = [value - one.low, one.high - value].map((own) => {
      if (!Number.isFinite(own)) return reach ?? plainReach;
      return reach ? reach * (isOfMeans ? 1 : own / plainReach) : own;
    });
    return { ...one, low: value - below, high: value + above };
  });

  const value = formula(findings.map((one) => one.value));
  const { low, high, influence } = propagate(formula, parts);
  const factors = isOfMeans ? tailFactors(new Moments().addAll(influence()), runs) : { low: 1, high: 1 };
  const { isLowOpen, isHighOpen } = openSides(formula, findings);
  const stretched = (end: number, factor: number): number =>
    factor === 1 || end === value ? end : value + factor * (end - value);
  return {
    low: isLowOpen ? -Infinity : stretched(low, factors.low),
    high: isHighOpen ? Infinity : stretched(high, factors.high),
  };
}
