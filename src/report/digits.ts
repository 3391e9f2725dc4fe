// Numbers as text, with the digits that their intervals and their neighbours call for.
import { grouped } from "../scenario/limits.ts";
import { exponentOf } from "../stats/histogram.ts";
import { type Interval, intervalOf } from "../stats/intervals.ts";
import type { Percentiles } from "../stats/percentiles.ts";
import type { Stats } from "../stats/sample.ts";

export type Format = (value: number) => string;

/** The end of an interval that the runs cannot bound. */
export const OPEN = "∞";
export const OPEN_NOTE = `${OPEN} marks what these runs cannot bound: a few of them carry it, or luck has not moved it yet.`;

const MAX_DIGITS = 15;
/** An interval that reaches this much further on one side shows both reaches. */
const LOPSIDED = 1.25;

/** The significant digits that show a step of `resolution`. At 0, those of a short decimal, or else six. */
export function digitsFor(value: number, resolution: number): number {
  if (value === 0 || !Number.isFinite(value + resolution)) return 1;
  if (resolution === 0) return +value.toPrecision(10) === +value.toPrecision(14) ? 10 : 6;
  return Math.min(MAX_DIGITS, exponentOf(value) - exponentOf(resolution) + 1);
}

/** Four significant digits, the whole part, or as many as show a step of `resolution`: whichever is most. */
export function figuresTo(resolution: number): Format {
  return (value) => {
    const size = Math.abs(value);
    if (!Number.isFinite(value) || size === 0) return `${value}`.replace("Infinity", OPEN);
    const needed = digitsFor(value, resolution);
    if (size >= 1e15 || size < 1e-4) return (+value.toPrecision(Math.max(3, needed))).toExponential();
    const text = `${+value.toPrecision(Math.max(4, exponentOf(value) + 1, needed))}`;
    return text.replace(/\d{4,}(?<!\.\d+)/, (whole) => grouped(Number(whole)));
  };
}

export const figure: Format = figuresTo(Infinity);

/** For what one run gave, which has no interval to set its digits. */
export const exactFigure: Format = figuresTo(0);

/** Both ends of a change, with the digits that tell them apart. */
export function fromTo(from: number, to: number): string {
  return [from, to].map(figuresTo(Math.abs(to - from))).join(" → ");
}

/** One decimal, or as many more as show a step of `resolution` and do not claim never or always. */
export function percentsTo(resolution: number): Format {
  const least = resolution > 0 && resolution < 1 ? Math.max(1, -exponentOf(100 * resolution)) : 1;
  return (rate) => {
    let decimals = least;
    while (rate > 0 && rate < 1 && [0, 100].includes(+(100 * rate).toFixed(decimals))) decimals++;
    return `${(100 * rate).toFixed(decimals)}%`;
  };
}

export const percent: Format = percentsTo(Infinity);

/** How far an interval reaches on its nearer side, of those that reach at all. 0 for an exact figure. */
export function reachOf(value: number, { low, high }: Interval): number {
  return low === high ? 0 : Math.min(value - low || Infinity, high - value || Infinity);
}

/** For a rate and the ends of its interval. */
export function percentsWithin({ low, high }: Interval): Format {
  return percentsTo((high - low) / 2);
}

/** For figures that must be told apart, such as percentiles or the means of two sides. */
export function figuresAmong(values: readonly number[]): Format {
  return figuresTo(Math.max(...values) / 100 - Math.min(...values) / 100);
}

export function figuresOfSpread({ p10, p90 }: Percentiles): Format {
  return figuresAmong([p10, p90]);
}

/** A sample's mean, how far its interval reaches, and the format of its extremes and percentiles. */
export function statsText(stats: Stats): { mean: string; reach: string; format: Format } {
  const { mean, sd } = stats;
  const { low, high } = intervalOf(stats);
  const [below, above] = [mean - low, high - mean];
  const [less, more] = [Math.min(below, above), Math.max(below, above)];
  const rough: Format = (reach) => figure(+reach.toPrecision(2));
  return {
    mean: figuresTo(Math.min(sd, reachOf(mean, { low, high })) / 10)(mean),
    reach: more <= LOPSIDED * less ? rough(more) : `-${rough(below)} +${rough(above)}`,
    format: figuresTo(sd / 10),
  };
}

export function hasOpenMean({ metrics, inputs }: Record<"metrics" | "inputs", Record<string, Stats | null>>): boolean {
  return [metrics, inputs].flatMap(Object.values).some((stats) => stats?.low === null || stats?.high === null);
}

/** For the values of an axis, in rising order: six digits, or as many more as tell neighbours apart. */
export function positionsAmong(values: readonly number[], least = 6): Format {
  const step = Math.min(...values.slice(1).map((value, index) => value - values[index]));
  return (value) => `${+value.toPrecision(Math.max(least, digitsFor(value, step / 100)))}`;
}
