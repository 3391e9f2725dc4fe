import type { Loaded } from "../../../src/engine/load.ts";
import { type Survey, surveyBatch } from "../../../src/report/charts/data/survey.ts";
import { host } from "../../../src/workers.ts";
import { useWork, type Work } from "./work.ts";

export type Batch = Work<Survey>;

/** Plays the batch, and again whenever it changes. */
export function useBatch(loaded: Loaded, runs: number, seed: string, precision?: number): Batch {
  return useWork<Survey>(
    ({ onPartial, ...watch }) => surveyBatch(host, loaded, { runs, seed, precision, ...watch }, { onPartial }),
    [loaded, runs, seed, precision],
  );
}
