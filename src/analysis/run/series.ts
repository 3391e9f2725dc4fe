// Each recorded value's percentiles at the close of each tick, from the batch's runs played again.
import { clamp } from "../../common/numbers.ts";
import type { Host } from "../../engine/batch.ts";
import { Builtin, Column } from "../../generated/layout.ts";
import { numericGauges, spreadsAt } from "../../report/charts/data/fans.ts";
import { type Survey, sampled } from "../../report/charts/data/survey.ts";
import { tableCsv } from "../../report/csv.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Percentiles } from "../../stats/percentiles.ts";

/** The percentiles are of the `runs` that played this tick. In `all`, a run that had ended keeps its last value. */
export interface SeriesPoint extends Percentiles {
  tick: number;
  runs: number;
  all: Percentiles;
}

/** By the value's name. */
export type Series = Record<string, SeriesPoint[]>;

/** The values that are held at once. More take another pass over the runs. */
const HELD_VALUES = 2 ** 24;
const FEWEST_RUNS = 1000;

export async function seriesOf(host: Host, survey: Survey, signal?: AbortSignal): Promise<Series> {
  const gauges = numericGauges(survey.loaded);
  const [endings, lengths] = [sampled(survey, Column.Ending), sampled(survey, Column.Ticks)];
  const longest = lengths.reduce(
    (most, ticks, run) => (endings[run] === Builtin.Error ? most : Math.max(most, ticks)),
    0,
  );
  const stride = Math.ceil((longest * gauges.length) / LIMITS.seriesRows);
  const times = Array.from({ length: Math.ceil(longest / stride) || 0 }, (_, step) =>
    Math.min((step + 1) * stride, longest),
  );
  const affordable = Math.floor(LIMITS.seriesValues / (times.length * gauges.length));
  const count = Math.min(survey.sampleSize, Math.max(FEWEST_RUNS, affordable));

  const series: Series = Object.fromEntries(gauges.map((name) => [name, []]));
  const timesInPass = clamp(Math.floor(HELD_VALUES / (count * gauges.length)), 1, times.length);
  for (let first = 0; first < times.length; first += timesInPass) {
    const fans = await spreadsAt(host, survey, gauges, count, () => times.slice(first, first + timesInPass), signal);
    for (const { gauge, points } of fans) {
      for (const [place, { time, going, ...percentiles }] of points.dropped.entries()) {
        const { p10, p25, p50, p75, p90 } = points.kept[place];
        if (going > 0)
          series[gauge].push({ tick: time - 1, runs: going, ...percentiles, all: { p10, p25, p50, p75, p90 } });
      }
    }
  }
  return series;
}

const PERCENTILES = ["p10", "p25", "p50", "p75", "p90"] as const;

export function seriesCsv(series: Series): string {
  const rows = Object.entries(series).flatMap(([name, points]) =>
    points.map((point) => [
      point.tick,
      name,
      point.runs,
      ...[point, point.all].flatMap((spread) => PERCENTILES.map((key) => spread[key])),
    ]),
  );
  return tableCsv([["tick", "name", "runs", ...PERCENTILES, ...PERCENTILES.map((key) => `all_${key}`)], ...rows]);
}
