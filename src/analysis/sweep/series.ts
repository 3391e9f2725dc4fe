// A sweep as one series for each ending and metric.

import type { Difference } from "../../batch/changes.ts";
import { unpairedDifference } from "../../report/charts/data/difference.ts";
import { digitsFor, type Format, figure, figuresTo, percentsTo, reachOf } from "../../report/digits.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { exponentOf } from "../../stats/histogram.ts";
import { estimateOf, excludesZero, type Interval, intervalOf, wilson } from "../../stats/intervals.ts";
import type { Stats } from "../../stats/sample.ts";
import type { Sweep } from "./sweep.ts";

/** A rate or a mean at one point. Only a metric has `stats`. */
export interface Reading extends Interval {
  value: number;
  stats?: Stats;
}

export interface Series {
  name: string;
  kind: "ending" | "metric";
  /** True for an ending, and for a metric that is only ever yes or no. */
  isRate: boolean;
  /** One for each point. */
  readings: (Reading | null)[];
  format(value: number): string;
  least: number;
  most: number;
  /** How far its clearest change from the first point lies from 0, in reaches of its interval. Past 1, it is clear. */
  movement: number;
  /** With "selection", the runs that have a value at two points have the same one, so only which runs count changes. */
  verdict: "clear" | "noise" | "selection" | "flat";
}

/** Those with no value at any point are left out. */
export function seriesOf({ points }: Sweep): Series[] {
  const changesIn = (group: "endings" | "metrics", name: string): Difference[] =>
    points.slice(1).map(({ changes }) => changes[group][name]);
  const endings = Object.keys(points[0].endings).map((id) => {
    const readings = points.map(({ endings: { [id]: ending } }) => ({ ...ending, value: ending.rate }));
    return series(id, "ending", true, readings, changesIn("endings", id));
  });
  const metrics = Object.keys(points[0].metrics).map((name) => {
    const all = points.map(({ metrics: { [name]: stats } }) => stats);
    const isRate =
      all.every((stats) => !stats || isYesOrNo(stats)) &&
      all.some((stats) => stats && (stats.low ?? 0) < (stats.high ?? 0));
    const bounds = (stats: Stats): Interval =>
      isRate && stats.low === null ? wilson(stats.mean * stats.n, stats.n) : intervalOf(stats);
    const readings = all.map((stats) => stats && { ...bounds(stats), value: stats.mean, stats });
    return series(printable(name), "metric", isRate, readings, changesIn("metrics", name));
  });
  return [...endings, ...metrics].filter(({ least, most }) => least <= most);
}

/** No other values from 0 to 1 spread as widely about their mean. */
function isYesOrNo({ n, mean, sd, min, max }: Stats): boolean {
  return min >= 0 && max <= 1 && sd * sd * (1 - 1 / n) >= mean * (1 - mean) * (1 - 1e-9);
}

function series(
  name: string,
  kind: Series["kind"],
  isRate: boolean,
  readings: Series["readings"],
  changes: Difference[],
): Series {
  const known = readings.filter((reading) => reading !== null);
  const [least, most] = [Math.min, Math.max].map((extreme) => extreme(...known.map(({ value }) => value)));
  const paired = changes.flatMap(({ difference, low, high }) => estimateOf(difference, low, high) ?? []);
  // With no run in common, there is nothing to pair.
  const found = paired.length > 0 ? paired : known.slice(1).map((reading) => unpairedDifference(reading, known[0]));
  const movement = Math.max(
    0,
    ...found.map(({ value, low, high }) => value / (value - (value > 0 ? low : high)) || 0).map(Math.abs),
  );
  const isSelection = found.every(({ value }) => value === 0) && kind === "metric";
  const verdict = found.some(excludesZero) ? "clear" : most === least ? "flat" : isSelection ? "selection" : "noise";
  const reach = Math.max(0, ...known.map((reading) => reachOf(reading.value, reading)).filter(Number.isFinite));
  const resolution = Math.min((most - least) / 10 || Infinity, reach / 2 || Infinity);
  const format = isRate ? percentsTo(resolution) : aligned(Math.max(-least, most), resolution);
  return { name, kind, isRate, readings, format, least, most, movement, verdict };
}

/** One number of decimals for a whole column: about four digits, or as many as show a step of `resolution`. */
function aligned(size: number, resolution: number): Format {
  if (resolution === Infinity) return figuresTo(0);
  const decimals = Math.max(0, Math.max(4, digitsFor(size, resolution)) - exponentOf(size) - 1);
  if (!(size >= 1e-4 && size < 1e15) || decimals > 12) return figuresTo(resolution);
  return (value) =>
    Number.isFinite(value)
      ? value
          .toFixed(decimals)
          .replace(/^-(?=[0.]+$)/, "")
          .replace(/\d+/, (whole) => grouped(+whole))
      : figure(value);
}

export function seriesTitle({ kind, isRate, name }: Series): string {
  return kind === "ending" ? `Runs that end in ${name}` : `${isRate ? "Rate" : "Mean"} of ${name}`;
}

/** The place of a rate's highest point, and of those that it does not beat beyond noise. */
export function bestOf({ isRate, verdict, readings, most }: Series): { best: number; near: number[] } | undefined {
  if (!isRate || verdict === "flat") return undefined;
  const best = readings.findIndex((reading) => reading?.value === most);
  const isNear = (reading: Reading | null): boolean =>
    !!reading && unpairedDifference(readings[best] as Reading, reading).low <= 0;
  return { best, near: [...readings.keys()].filter((at) => at !== best && isNear(readings[at])) };
}

/** Those that move, the clearest first. */
export function movers(all: readonly Series[]): Series[] {
  return all.filter(({ verdict }) => verdict !== "flat").sort((a, b) => b.movement - a.movement || 0);
}

/** The mark for a value's place between the series' extremes. */
export function markOf(marks: string, { least, most }: Series, value: number): string {
  return marks[Math.min(marks.length - 1, Math.floor((marks.length * (value - least)) / (most - least) || 0))];
}
