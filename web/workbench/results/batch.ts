import type { Survey } from "../../../src/page/batch.ts";
import { type RunRequest, run } from "../../../src/page/requests.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { ask } from "./ask.ts";
import { useWork, type Work } from "./work.ts";

export type Batch = Work<Survey>;

/** Plays the batch, and again whenever it changes. */
export function useBatch(loaded: Loaded, runs: number, seed: string, precision: RunRequest): Batch {
  return useWork<Survey>(
    async (watch) =>
      (await ask(run, [loaded], { runs, seed, ...precision }, { ...watch, withCharts: true })).survey as Survey,
    [loaded, runs, seed, JSON.stringify(precision)],
  );
}
