// Plays runs of a batch again, to read what its chunks do not keep.
import { Column, NO_ENDING } from "../generated/layout.ts";
import { LEAF_RUNS, playChunk } from "./chunk.ts";
import type { Instance } from "./instance.ts";

export interface GaugeQuery {
  /** None of them may be a run that ends in `error`. */
  runs: number[];
  addresses: number[];
  /** Numbers of completed ticks, rising. */
  times: number[];
}

/** For each address and time, the value in every run. A run that has ended keeps its last. */
export function readGauges(instance: Instance, { runs, addresses, times }: GaugeQuery): Float64Array<ArrayBuffer> {
  const { core, view } = instance;
  const values = new Float64Array(addresses.length * times.length * runs.length);
  for (const [row, run] of runs.entries()) {
    core.startTraced(run);
    let ticks = 0;
    for (const [point, time] of times.entries()) {
      for (; ticks < time && instance.runField("ending") === NO_ENDING; ticks++) core.tickTraced();
      for (let gauge = 0; gauge < addresses.length; gauge++)
        values[(gauge * times.length + point) * runs.length + row] = view.getFloat64(addresses[gauge], true);
    }
  }
  return values;
}

export interface TallyQuery {
  tally: number;
  firstRun: number;
  runs: number;
  most: number;
}

export interface Sighting {
  run: number;
  ending: number;
  ticks: number;
  times: number;
}

/** The first runs in which an incident, card or answer occurred. A chunk has only totals, so it is cut down to one. */
export function findSightings(instance: Instance, { tally, firstRun, runs, most }: TallyQuery): Sighting[] {
  const found: Sighting[] = [];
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
