import { type Interval, wilson } from "../stats/intervals.ts";

/** How often something happened. `low` and `high` bound Wilson's 95% interval for its rate. */
export interface Chance extends Interval {
  count: number;
  rate: number;
}

export function chanceOf(count: number, runs: number): Chance {
  return { count, rate: count / runs, ...wilson(count, runs) };
}
