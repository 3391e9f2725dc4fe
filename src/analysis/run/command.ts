import type { Result } from "../../batch/result.ts";
import { runBatch } from "../../batch/run.ts";
import type { Loaded } from "../../engine/load.ts";
import { type Survey, type SurveyHooks, surveyBatch } from "../../report/charts/data/survey.ts";
import type { BatchRequest, Command, Outcome } from "../../request/command.ts";
import { share } from "../../request/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { originOf } from "../../scenario/locate.ts";
import type { Series } from "./series.ts";

export interface RunRequest {
  /** Plays until every ending's 95% interval lies within this much of its rate. `runs`, if given, is then a cap. */
  precision?: number;
}

interface Hooks extends SurveyHooks {
  /** Also keeps the survey that charts are drawn from. */
  withCharts?: boolean;
  withSeries?: boolean;
}

/** The size that a scenario's file gives is only a default, so it does not cap a precision. A setting does. */
export function maxRunsOf({ document, layers }: Loaded, { runs, precision }: RunRequest & BatchRequest): number {
  const origin = originOf(["run", "runs"], layers);
  return (
    runs ?? (precision === undefined || (origin && origin.layer.text === undefined) ? document.run.runs : LIMITS.runs)
  );
}

export const run: Command<RunRequest, Outcome<Result> & { survey?: Survey; series?: Series }, Hooks> = {
  name: "run",
  summary: "play a batch and report how its runs end",
  operands: "<scenario>",
  fields: {
    precision: {
      ...share(LIMITS.precision, 0.005),
      help: "play until every ending's rate is known to ± this; --runs is then a cap",
    },
  },
  async run([loaded], request, context) {
    const plan = { ...context.planFor(loaded), runs: maxRunsOf(loaded, request), precision: request.precision };
    if (!context.withCharts && !context.withSeries)
      return { result: await runBatch(context.host, loaded, plan, context.onChunk) };
    const survey = await surveyBatch(context.host, loaded, plan, context);
    const series = context.withSeries
      ? await (await import("./series.ts")).seriesOf(context.host, survey, plan.signal)
      : undefined;
    return { result: survey.result, survey, series };
  },
};
