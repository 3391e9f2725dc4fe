// A sweep as one series for each ending and metric.
import type { Sweep } from "../analysis/sweep.ts";
import { clamp } from "../common/numbers.ts";
import { grouped } from "../scenario/limits.ts";
import { printable } from "../scenario/problem.ts";
import { exponentOf } from "../stats/histogram.ts";
import type { Interval } from "../stats/intervals.ts";
import type { Stats } from "../stats/summary.ts";
import { figure, percent } from "./layout.ts";

/** A rate or a mean at one point. Only a mean has `stats`. */
export interface Reading extends Interval {
  value: number;
  stats?: Stats;
}

export interface Series {
  name: string;
  kind: "ending" | "metric";
  /** One for each point. */
  readings: (Reading | null)[];
  format(value: number): string;
  least: number;
  most: number;
  /** How far it moves, in widths of its widest interval. Below 1, that may be noise. */
  movement: number;
}

/** Those with no value at any point are left out. */
export function seriesOf({ points }: Sweep): Series[] {
  const endings = Object.keys(points[0].endings).map((id) => {
    const readings = points.map(({ endings: { [id]: ending } }) => ({ ...ending, value: ending.rate }));
    return series(id, "ending", readings);
  });
  const metrics = Object.keys(points[0].metrics).map((name) => {
    const readings = points.map(({ metrics: { [name]: stats } }) => stats && { ...stats, value: stats.mean, stats });
    return series(printable(name), "metric", readings);
  });
  return [...endings, ...metrics].filter(({ least, most }) => least <= most);
}

function series(name: string, kind: Series["kind"], readings: Series["readings"]): Series {
  const known = readings.filter((reading) => reading !== null);
  const [least, most] = [Math.min, Math.max].map((extreme) => extreme(...known.map(({ value }) => value)));
  const widest = Math.max(...known.map(({ low, high }) => high - low));
  const format = kind === "ending" ? percent : aligned(least, most);
  return { name, kind, readings, format, least, most, movement: most > least ? (most - least) / widest : 0 };
}

/** One number of decimals for a whole column: about four digits, or more if the values lie close together. */
function aligned(least: number, most: number): (value: number) => string {
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (!(size >= 1e-4 && size < 1e15)) return figure;
  const needed = most > least ? 1 - exponentOf(most - least) : 0;
  const decimals = clamp(Math.max(3 - exponentOf(size), needed), 0, 9);
  return (value) => (decimals === 0 ? grouped(Math.round(value) + 0) : value.toFixed(decimals));
}

/** Those that move, the clearest first. */
export function movers(all: readonly Series[]): Series[] {
  return all.filter(({ movement }) => movement > 0).sort((a, b) => b.movement - a.movement || 0);
}

/** The mark for a value's place between the series' extremes. */
export function markOf(marks: string, { least, most }: Series, value: number): string {
  return marks[Math.min(marks.length - 1, Math.floor((marks.length * (value - least)) / (most - least) || 0))];
}

/** A point on an axis, to more digits than a figure has, since steps may be fine. */
export function position(value: number): string {
  return `${+value.toPrecision(6)}`;
}
