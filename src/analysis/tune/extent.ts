// The values that a gate can take, so that no target asks for a rate above 1.

import type { Fold } from "../../batch/fold.ts";
import { Instance } from "../../engine/instance.ts";
import type { Job } from "../../engine/job.ts";
import type { Compiled } from "../../rules/compile.ts";
import type { Aggregate } from "../../rules/gates.ts";
import type { Extent, Zone } from "./reading.ts";

/** A formula of n aggregates has 2ⁿ corners. */
const MAX_AGGREGATES = 8;
/** Stands in for infinity, which a formula may not hold. */
const HUGE = 1e100;
const INWARD_STEP = 1e-6;

/** A gate's formula reads only its aggregates, so one instance serves every candidate. */
const instances = new WeakMap<WebAssembly.Module, Instance>();

const isKnown = (value: number): boolean => !Number.isNaN(value);

/** Sums are those of a batch of `sumsOver` runs. */
export async function extentsOfGates(compiled: Compiled, job: Job, fold: Fold, sumsOver: number): Promise<Extent[]> {
  const instance = instances.get(job.formulas) ?? (await Instance.create(job));
  instances.set(job.formulas, instance);
  return compiled.gates.map(({ aggregates, formula }): Extent => {
    if (aggregates.length > MAX_AGGREGATES) return { zone: [-Infinity, Infinity], basis: "sample" };
    const columns = aggregates.map(({ probe }) => compiled.columns.firstProbe + probe);
    const parts = aggregates.map((aggregate, index) => extentOf(aggregate, fold, columns[index], sumsOver));
    const valueAt = (values: number[]): number => {
      for (const [index, { address }] of aggregates.entries())
        instance.view.setFloat64(address.value, values[index], true);
      return instance.evaluate(formula);
    };
    const basis = (["sample", "yes or no"] as const).find((one) => parts.some((part) => part.basis === one)) ?? "rates";
    const box = parts.map(({ zone }) => zone);
    const zone = rangeOver(box, valueAt);
    if (basis === "sample" || box.length < 2) return { zone, basis };
    const seen = cornersSeen(columns.map((column) => fold.firstRuns(column)))
      .map((corner) => valueAt(box.map((ends, axis) => ends[(corner >> axis) & 1])))
      .filter(isKnown);
    return { zone, basis, ofRuns: [Math.min(...seen), Math.max(...seen)] };
  });
}

function extentOf({ type }: Aggregate, fold: Fold, column: number, sumsOver: number): Extent {
  if (type === "rate") return { zone: [0, 1], basis: "rates" };
  const { min, max, isBinary } = fold.samples[column].moments;
  const isYesOrNo = type !== "quantile" && isBinary;
  const most = max > 1 ? HUGE : type === "sum" ? sumsOver : 1;
  return { zone: min >= 0 ? [0, most] : [-HUGE, HUGE], basis: isYesOrNo ? "yes or no" : "sample" };
}

/** The patterns of yes and no that some run had, a bit for each column. */
function cornersSeen(columns: readonly Float64Array[]): number[] {
  const corners = new Set<number>();
  for (const run of columns[0].keys())
    corners.add(columns.reduce((bits, column, axis) => bits + column[run] * 2 ** axis, 0));
  return [...corners].filter(isKnown);
}

/**
 * The least and greatest value at the corners of a box. A formula such as abs(rate(x) - 0.1) passes those inside it,
 * and is then only known to keep its sign.
 */
function rangeOver(box: readonly Zone[], valueAt: (values: number[]) => number): Zone {
  const atCorners = (step: number): number[] =>
    Array.from({ length: 1 << box.length }, (_, corner) =>
      // Unequal steps, or a difference of two aggregates would not move.
      valueAt(
        box.map(([low, high], axis) => ((corner >> axis) & 1 ? high - step * (axis + 1) : low + step * (axis + 1))),
      ),
    );
  const corners = atCorners(0).filter(isKnown);
  const inside = [...atCorners(INWARD_STEP), valueAt(box.map(([low, high]) => (low + high) / 2))].filter(isKnown);
  const [low, high] = [Math.min(...corners), Math.max(...corners)];
  const lowest = Math.min(...inside);
  return [lowest >= low ? low : lowest >= 0 ? 0 : -Infinity, Math.max(...inside) <= high ? high : Infinity];
}
