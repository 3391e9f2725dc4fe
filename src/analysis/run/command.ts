import type { Aim } from "../../batch/precision.ts";
import type { Result } from "../../batch/result.ts";
import { runBatch } from "../../batch/run.ts";
import type { Loaded } from "../../engine/load.ts";
import { type Survey, type SurveyHooks, surveyBatch } from "../../report/charts/data/survey.ts";
import type { BatchRequest, Command, Outcome } from "../../request/command.ts";
import { flag, halfWidth, metric } from "../../request/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { originOf } from "../../scenario/locate.ts";
import type { Series } from "./series.ts";

export interface RunRequest {
  /** Plays until every ending's 95% interval lies within this much of its rate. `runs`, if given, is then a cap. */
  precision?: number;
  /** Asks the precision of the mean of this metric, ending or formula instead, in its own units. */
  metric?: string;
  /** Takes the precision as a share of that mean. */
  relative?: boolean;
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

async function aimOf(loaded: Loaded, { metric: asked, relative = false }: RunRequest): Promise<Aim | undefined> {
  if (asked === undefined) return undefined;
  const [{ Outputs }, { rareChancesOf }] = await Promise.all([
    import("../../batch/outputs.ts"),
    import("../../batch/rare-chances.ts"),
  ]);
  return {
    outputs: await Outputs.of(loaded, [asked]),
    metric: asked,
    relative,
    chances: rareChancesOf(loaded.compiled),
  };
}

export const run: Command<RunRequest, Outcome<Result> & { survey?: Survey; series?: Series }, Hooks> = {
  name: "run",
  summary: "play a batch and report how its runs end",
  operands: "<scenario>",
  fields: {
    precision: {
      ...halfWidth,
      help: "play until every ending's rate, or the mean of --metric, is known to ± this; --runs is then a cap",
    },
    metric: { ...metric, help: "ask the precision of this metric, ending or formula" },
    relative: { ...flag, help: "take the precision as a share of that mean" },
  },
  check({ precision, metric: asked, relative }, name) {
    if (precision === undefined && (asked !== undefined || relative))
      return { field: relative ? "relative" : "metric", message: `this needs ${name("precision")}` };
    if (relative && asked === undefined)
      return { field: "relative", message: `this needs a ${name("metric")}, whose mean it is a share of` };
    if (precision === undefined || precision <= LIMITS.precision || (asked !== undefined && !relative))
      return undefined;
    const hint = relative ? "" : "; only the mean of a metric takes an amount";
    const expected = `a share above 0 and up to ${100 * LIMITS.precision}%, such as 0.005 or 0.5%`;
    return { field: "precision", message: `expected ${expected}, found ${precision}${hint}` };
  },
  async run([given], request, context) {
    const aim = await aimOf(given, request);
    const loaded = aim?.outputs.loaded ?? given;
    const plan = { ...context.planFor(loaded), runs: maxRunsOf(loaded, request), precision: request.precision, aim };
    if (!context.withCharts && !context.withSeries)
      return { result: await runBatch(context.host, loaded, plan, context.onChunk) };
    const survey = await surveyBatch(context.host, loaded, plan, context);
    const series = context.withSeries
      ? await (await import("./series.ts")).seriesOf(context.host, survey, plan.signal)
      : undefined;
    return { result: survey.result, survey, series };
  },
};
