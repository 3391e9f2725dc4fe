// A batch for looking at: its result, what charts need besides, and early results while it plays.

import { Fold } from "../../../batch/fold.ts";
import { expectedRuns, mostRuns, playPlan, precisionOf } from "../../../batch/precision.ts";
import { type Result, resultOf } from "../../../batch/result.ts";
import type { Plan } from "../../../batch/run.ts";
import type { Host } from "../../../engine/batch.ts";
import type { Chunk } from "../../../engine/chunk.ts";
import { createYielder } from "../../../engine/interruption.ts";
import { createJob, type Job } from "../../../engine/job.ts";
import type { Loaded } from "../../../engine/load.ts";
import { Column } from "../../../generated/layout.ts";
import { Distribution } from "../../../stats/distribution.ts";
import { Ledger } from "./ledger.ts";

export interface Survey {
  loaded: Loaded;
  job: Job;
  result: Result;
  /** It may have moved on beyond `result.runs`. */
  ledger: Ledger;
  /** How many of the result's runs the ledger holds. */
  sampleSize: number;
  /** By ending. */
  lengths: Distribution[];
  /** By column, for a batch that has outgrown the ledger. */
  distributions?: Distribution[];
}

export interface SurveyHooks {
  /** Sees every chunk in run order, and the batch waits for it. */
  onChunk?(chunk: Chunk): Promise<void>;
  /** Sees the runs so far, now and then. A quick batch finishes first. */
  onPartial?(survey: Survey): void;
}

/** A number that each run has, or lacks. */
export interface Measure {
  group: "metrics" | "inputs";
  name: string;
}

const PARTIAL_MILLISECONDS = 250;
/** Workers run dry while a result is worked out, so that may take only a small share of the time. */
const REST_PER_PARTIAL = 10;

export async function surveyBatch(host: Host, loaded: Loaded, plan: Plan, hooks: SurveyHooks = {}): Promise<Survey> {
  const job = await createJob(loaded.compiled, plan.seed);
  const fold = new Fold(loaded.compiled, mostRuns(plan));
  const ledger = new Ledger(loaded.compiled, fold.sampleSize);
  const yieldIfDue = createYielder();
  const soFar = async (): Promise<Survey> => {
    const result = await resultOf(loaded, plan.seed, job, fold, precisionOf(plan, fold), yieldIfDue);
    const sampleSize = Math.min(fold.sampleSize, fold.runs);
    const lengths: Distribution[] = [];
    for (const sample of fold.ticksByEnding) {
      lengths.push(sample.distribution());
      await yieldIfDue();
    }
    const distributions: Survey["distributions"] = sampleSize < fold.runs ? [] : undefined;
    for (let column = 0; distributions && column < loaded.compiled.columns.firstProbe; column++) {
      await yieldIfDue();
      distributions.push(fold.samples[column].distribution());
    }
    // Drawing comes next, which must not extend the same task.
    await yieldIfDue();
    plan.signal?.throwIfAborted();
    return { loaded, job, result, ledger, sampleSize, lengths, distributions };
  };

  let due = performance.now() + PARTIAL_MILLISECONDS;
  for await (const chunk of playPlan(host, job, loaded.compiled, plan, fold)) {
    for (const _ of fold.adding(chunk)) await yieldIfDue();
    ledger.add(chunk);
    await hooks.onChunk?.(chunk);
    const runs = expectedRuns(plan, fold);
    plan.onProgress?.({ done: fold.runs, runs });

    const started = performance.now();
    if (!hooks.onPartial || started < due || fold.runs === runs) continue;
    hooks.onPartial(await soFar());
    due = performance.now() + Math.max(PARTIAL_MILLISECONDS, REST_PER_PARTIAL * (performance.now() - started));
  }
  return soFar();
}

/** A column of the sampled runs, by run number. */
export function sampled({ ledger, sampleSize }: Survey, column: number): Float64Array {
  return ledger.column(column, sampleSize);
}

/** Undefined if the scenario has no such measure. */
export function columnOfMeasure({ loaded }: Survey, { group, name }: Measure): number | undefined {
  const { columns } = loaded.compiled;
  const index = columns[group].indexOf(name);
  return index < 0 ? undefined : (group === "metrics" ? Column.FirstMetric : columns.firstInput) + index;
}

/** Over every run. */
export function distributionOf(survey: Survey, measure: Measure): Distribution | undefined {
  const column = columnOfMeasure(survey, measure);
  return column === undefined
    ? undefined
    : (survey.distributions?.[column] ?? Distribution.of(sampled(survey, column)));
}
