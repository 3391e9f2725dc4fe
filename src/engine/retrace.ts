// Plays runs of a batch again, to read what its chunks do not keep.
import { Column, NO_ENDING } from "../generated/layout.ts";
import { type Percentiles, selectPercentiles } from "../stats/percentiles.ts";
import { LEAF_RUNS, playChunk } from "./chunk.ts";
import type { Instance } from "./instance.ts";

export interface GaugeQuery {
  /** Longest first, so that those still going at any time come before the rest. None may end in `error`. */
  runs: number[];
  addresses: number[];
  /** Rising numbers of completed ticks, each with how many of the runs last that long. */
  samples: { time: number; going: number }[];
}

/** What becomes of a run after its end: it keeps its last value, or it is left out. */
export type EndedRuns = "kept" | "dropped";

/** For each address, how its value spreads at each sample. */
export function spreadOfGauges(instance: Instance, query: GaugeQuery): Record<EndedRuns, Percentiles>[][] {
  const { core, view } = instance;
  const { runs, addresses, samples } = query;
  const values = addresses.map(() => samples.map(() => new Float64Array(runs.length)));
  for (const [row, run] of runs.entries()) {
    core.startTraced(run);
    for (let sample = 0, ticks = 0; sample < samples.length; sample++) {
      for (; ticks < samples[sample].time && instance.runField("ending") === NO_ENDING; ticks++) core.tickTraced();
      for (let gauge = 0; gauge < addresses.length; gauge++)
        values[gauge][sample][row] = view.getFloat64(addresses[gauge], true);
    }
  }
  return values.map((series) =>
    series.map((all, sample) => {
      const { going } = samples[sample];
      const dropped = selectPercentiles(all.subarray(0, going));
      return { dropped, kept: going === all.length ? dropped : selectPercentiles(all) };
    }),
  );
}

export interface TallyQuery {
  tally: number;
  firstRun: number;
  runs: number;
  most: number;
}

export interface TallyHit {
  run: number;
  ending: number;
  ticks: number;
  times: number;
}

/** The first runs in which an incident, card or answer occurred. A chunk has only totals, so it is cut down to one. */
export function findTallyHits(instance: Instance, { tally, firstRun, runs, most }: TallyQuery): TallyHit[] {
  const found: TallyHit[] = [];
  for (let first = firstRun; first < firstRun + runs && found.length < most; first += LEAF_RUNS) {
    const count = Math.min(LEAF_RUNS, firstRun + runs - first);
    if (playChunk(instance, first, count).tallies[2 * tally] === 0) continue;
    for (let run = first; run < first + count && found.length < most; run++) {
      const { columns, tallies } = playChunk(instance, run, 1);
      const times = tallies[2 * tally];
      if (times > 0) found.push({ run, ending: columns[Column.Ending], ticks: columns[Column.Ticks], times });
    }
  }
  return found;
}
