// How a replay's gauges spread over time, from the first runs of a batch played again.
import { askWorker, type Host } from "../../../engine/batch.ts";
import { LEAF_RUNS } from "../../../engine/chunk.ts";
import type { Loaded } from "../../../engine/load.ts";
import { searches } from "../../../engine/pieces.ts";
import type { EndedRuns } from "../../../engine/retrace.ts";
import { Builtin, Column } from "../../../generated/layout.ts";
import type { Percentiles } from "../../../stats/percentiles.ts";
import type { Survey } from "./survey.ts";

const FAN_RUNS = 400;
const MAX_STEPS = 200;

export interface FanPoint extends Percentiles {
  /** Completed ticks. */
  time: number;
  /** The runs that lasted at least this long. */
  going: number;
}

export interface Fan {
  gauge: string;
  /** Those of the first runs that did not end in `error`. */
  runs: number;
  points: Record<EndedRuns, FanPoint[]>;
}

function addressesOf({ compiled }: Loaded): Map<string, number> {
  return new Map(compiled.gauges.flatMap(({ name, address }) => (address ? [[name, address.value]] : [])));
}

export function numericGauges(loaded: Loaded): string[] {
  return [...addressesOf(loaded).keys()];
}

/** One worker plays them again, searches and all, so there are fewer if anyone searches. */
export function fanRunsOf({ loaded, sampleSize }: Survey): number {
  return Math.min(searches(loaded.compiled) ? LEAF_RUNS : FAN_RUNS, sampleSize);
}

/** A gauge that the scenario lacks gets no fan, and none does if every run failed. */
export function traceFans(host: Host, survey: Survey, wanted: string[], signal?: AbortSignal): Promise<Fan[]> {
  return spreadsAt(host, survey, wanted, fanRunsOf(survey), timesUpTo, signal);
}

/** Fans of the first `count` runs. `timesFor` is given the length of the longest. */
export async function spreadsAt(
  host: Host,
  survey: Survey,
  wanted: string[],
  count: number,
  timesFor: (last: number) => number[],
  signal?: AbortSignal,
): Promise<Fan[]> {
  const known = addressesOf(survey.loaded);
  const gauges = wanted.filter((name) => known.has(name));
  const [endings, ticks] = [Column.Ending, Column.Ticks].map((column) => survey.ledger.column(column, count));
  const runs = [...endings.keys()].filter((run) => endings[run] !== Builtin.Error);
  if (gauges.length === 0 || runs.length === 0) return [];

  runs.sort((a, b) => ticks[b] - ticks[a]);
  const samples = timesFor(ticks[runs[0]]).map((time) => ({
    time,
    going: 1 + runs.findLastIndex((run) => ticks[run] >= time),
  }));
  const query = { runs, samples, addresses: gauges.map((name) => known.get(name) as number) };
  const spreads = await askWorker(host, survey.job, (service) => service.spreadOfGauges(query), signal);

  return gauges.map((gauge, index) => {
    const points = (ended: EndedRuns): FanPoint[] =>
      spreads[index].map((spread, at) => ({ ...samples[at], ...spread[ended] }));
    return { gauge, runs: runs.length, points: { kept: points("kept"), dropped: points("dropped") } };
  });
}

/** Every tick, or evenly spaced ones, and always the last. */
function timesUpTo(last: number): number[] {
  const stride = Math.max(1, Math.ceil(last / MAX_STEPS));
  return Array.from({ length: Math.ceil(last / stride) + 1 }, (_, step) => Math.min(step * stride, last));
}
