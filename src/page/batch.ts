// Playing a batch, and the data behind its charts.
export { listedEndings } from "../batch/result.ts";
export { type Progress, seedOf } from "../batch/run.ts";
export { playBatch } from "../engine/batch.ts";
export { Instance } from "../engine/instance.ts";
export { createYielder } from "../engine/interruption.ts";
export { createJob } from "../engine/job.ts";
export type { EndedRuns } from "../engine/retrace.ts";
export { type Fan, fanRunsOf, numericGauges, traceFans } from "../report/charts/data/fans.ts";
export { type ListedRun, listRuns, type Selection } from "../report/charts/data/selection.ts";
export { type Measure, type Survey, surveyBatch } from "../report/charts/data/survey.ts";
export { host } from "../workers.ts";
