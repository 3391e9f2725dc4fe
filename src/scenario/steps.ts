// Numbers that move in steps.
import { clamp } from "../common/numbers.ts";
import type { Range } from "./shape.ts";

/** The values `(origin + n × stride) / scale`. Scaled to whole numbers, three steps of 0.1 come to exactly 0.3. */
export interface Grid {
  origin: number;
  stride: number;
  scale: number;
}

export const WHOLE_NUMBERS: Grid = { origin: 0, stride: 1, scale: 1 };

/** Binary error, as a share of a step. */
const TOLERANCE = 1e-9;
const MAX_DECIMALS = 15;

function decimalsOf(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return (digits.split(".")[1]?.length ?? 0) - Number(exponent);
}

/** Steps count from the least value, or from 0 without one. Undefined if any number in the range will do. */
export function gridOf({ low, step, whole }: Range): Grid | undefined {
  if (step === undefined) return whole ? WHOLE_NUMBERS : undefined;
  const origin = Number.isFinite(low) ? low : 0;
  const decimals = Math.max(0, decimalsOf(step), decimalsOf(origin));
  if (decimals > MAX_DECIMALS) return { origin, stride: step, scale: 1 };
  const scale = Number(`1e${decimals}`);
  return { origin: Math.round(origin * scale), stride: Math.round(step * scale), scale };
}

export const stepOf = ({ stride, scale }: Grid): number => stride / scale;

/** The nearest value on the grid, or with `round` the next one down or up. */
export function onGrid({ origin, stride, scale }: Grid, value: number, round = Math.round): number {
  const steps = (value * scale - origin) / stride;
  const nearest = Math.round(steps);
  return (origin + stride * (Math.abs(steps - nearest) < TOLERANCE ? nearest : round(steps))) / scale + 0;
}

/** The first and last values of the grid from `low` to `high`. They cross if there are none. */
export function endsOnGrid(grid: Grid, low: number, high: number): [low: number, high: number] {
  return [onGrid(grid, low, Math.ceil), onGrid(grid, high, Math.floor)];
}

/** The legal value that is nearest to this one. */
export function nearestLegal(range: Range, value: number): number {
  const grid = gridOf(range);
  if (!grid) return clamp(value, range.low, range.high);
  return clamp(onGrid(grid, value), ...endsOnGrid(grid, range.low, range.high));
}
