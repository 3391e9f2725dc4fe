// Reduces series to the few hundred points that a chart can show.
import { START } from "./recording.ts";
import type { Series } from "./values.ts";

export type Point = [tick: number, value: number];

export interface Spread {
  low: number;
  mean: number;
  high: number;
}

const COLUMNS = 400;
const FEWEST_COLUMNS = 16;
const MAX_READS = 1_000_000;

/** Keeps the lowest and highest point of each column, so that no spike is lost, and both ends. */
export function curveOf({ at, until }: Series, columns: number = COLUMNS): Point[] {
  const stride = Math.ceil((until - START) / columns);
  const ticks = new Set([START]);
  for (let first = 0; first <= until; first += stride) {
    let lowest: Point = [first, at(first)];
    let highest = lowest;
    for (let tick = first + 1; tick < first + stride && tick <= until; tick++) {
      const value = at(tick);
      if (value < lowest[1] || Number.isNaN(lowest[1])) lowest = [tick, value];
      if (value > highest[1] || Number.isNaN(highest[1])) highest = [tick, value];
    }
    ticks.add(Math.min(lowest[0], highest[0])).add(Math.max(lowest[0], highest[0]));
  }
  ticks.add(Math.max(START, until));
  return [...ticks].map((tick): Point => [tick, at(tick)]).filter(([, value]) => Number.isFinite(value));
}

/** Of those that have a value at this tick. All NaN if none has. */
export function spreadAt(crowd: readonly Series[], tick: number): Spread {
  let [low, sum, high, count] = [Infinity, 0, -Infinity, 0];
  for (const series of crowd) {
    const value = series.at(tick);
    if (Number.isNaN(value)) continue;
    count++;
    low = Math.min(low, value);
    high = Math.max(high, value);
    sum += value;
  }
  return count > 0 ? { low, mean: sum / count, high } : { low: Number.NaN, mean: Number.NaN, high: Number.NaN };
}

/** The larger the crowd, the fewer the ticks at which it is read. */
export function bandOf(crowd: readonly Series[]): Record<keyof Spread, Point[]> {
  const length = crowd.reduce((least, { until }) => Math.min(least, until), Infinity) - START;
  const columns = Math.min(length, COLUMNS, Math.max(FEWEST_COLUMNS, Math.floor(MAX_READS / crowd.length)));
  const ticks = Array.from(
    { length: columns + 1 },
    (_, column) => START + Math.round((column * length) / (columns || 1)),
  );
  const spreads = ticks.map((tick) => spreadAt(crowd, tick));
  const edge = (key: keyof Spread): Point[] =>
    ticks.map((tick, index): Point => [tick, spreads[index][key]]).filter(([, value]) => !Number.isNaN(value));
  return { low: edge("low"), mean: edge("mean"), high: edge("high") };
}

export function extentOf(curves: readonly Point[][]): [low: number, high: number] {
  const values = curves.flat().map(([, value]) => value);
  return [Math.min(...values), Math.max(...values)];
}
