// Which inputs drive one output.

import { Outputs } from "../../batch/outputs.ts";
import { type Provenance, provenance, type Result } from "../../batch/result.ts";
import { Study } from "../../batch/study.ts";
import { createYielder } from "../../engine/interruption.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Context } from "../../request/command.ts";
import { grouped } from "../../scenario/limits.ts";
import { InputError, quoted } from "../../scenario/problem.ts";
import { Moments } from "../../stats/moments.ts";
import { type Correlations, measureCorrelations, rankedRuns } from "./correlations.ts";
import { type Indices, measureIndices, sobolBatches } from "./indices.ts";
import { type Measured, type Ranked, rank, type Subject } from "./ranking.ts";
import { type Scatter, ScatterSample } from "./scatter.ts";
import { type Varied, varyAll } from "./vary-all.ts";

export interface SensitivityRequest {
  /** A metric, an ending, or a formula of a finished run. */
  metric: string;
  /** The default is "correlation". With "sobol", `runs` is the base sample size. */
  method?: "correlation" | "sobol";
  /** Also draws the scenario's plain numbers, each within this share of its value: 0.1 for 10%. */
  varyAll?: number;
  /** Narrows `varyAll` to these paths and all beneath them. */
  only?: readonly string[];
}

interface Findings extends Provenance {
  runs: number;
  /** Over all the batches that the method played. `errors` counts these too. */
  totalRuns: number;
  metric: string;
  /** The metric over the `n` runs that have it. */
  output: { n: number; mean: number; sd: number } | null;
  /** "within noise" if no input has a rank. */
  verdict: "ranked" | "within noise" | "no variation" | "no values";
  varied: Varied | null;
  errors: Result["errors"];
  warnings: string[];
}

/** `sensitivity --json` prints exactly this. Inputs come strongest first. */
export type Sensitivity = Findings &
  ({ method: "correlation"; inputs: (Ranked & Correlations)[] } | { method: "sobol"; inputs: (Ranked & Indices)[] });

/** A result, with what its charts need. */
export interface SensitivityStudy {
  result: Sensitivity;
  /** The scenario that was played, with the draws of `varyAll`. It replays the runs in `scatter`. */
  loaded: Loaded;
  /** The first runs that have a value. Its inputs are in the order of `loaded.compiled.columns.inputs`. */
  scatter: Scatter;
}

const SCATTER_RUNS = 1000;
const FEWEST_SOBOL_RUNS = 16;
/** Values closer than this share of their size differ only by rounding. */
const ROUNDING = 1e-14;

export async function studySensitivity(
  given: Loaded,
  request: SensitivityRequest,
  context: Context,
): Promise<SensitivityStudy> {
  const [{ host, name }, plan] = [context, context.planFor(given)];
  const { metric, method = "correlation", only } = request;
  if (method === "sobol" && plan.runs < FEWEST_SOBOL_RUNS)
    throw new InputError({
      field: "runs",
      message: `sobol needs at least ${FEWEST_SOBOL_RUNS}, and thousands to be sharp`,
    });
  // Varying all and a formula each compile the scenario again, which must not make one long task.
  const yieldIfDue = createYielder();
  const { loaded, varied = null } =
    request.varyAll === undefined
      ? { loaded: given }
      : await varyAll(host, given, plan, { metric, share: request.varyAll, only, name });
  const inputCount = loaded.compiled.inputs.length;
  const study = new Study(host, plan, method === "sobol" ? sobolBatches(loaded.compiled) : 1);
  await yieldIfDue();
  const outputs = await Outputs.of(loaded, [metric]);
  if (inputCount === 0)
    throw new InputError({
      message: varied ? explainNothingMoves(varied) : `${NOTHING_UNCERTAIN}, or use ${name("varyAll")}`,
    });

  const moments = new Moments();
  const subject = { study, outputs, metric, moments, points: new ScatterSample(SCATTER_RUNS, inputCount) };
  const found =
    method === "sobol"
      ? { method, inputs: rankUnlessFlat(await measureIndices(subject), moments) }
      : { method, inputs: rankUnlessFlat(await measureCorrelations(subject), moments) };
  const result = {
    ...provenance(given, plan.seed),
    runs: plan.runs,
    totalRuns: study.totalRuns,
    metric,
    output: moments.n === 0 ? null : { n: moments.n, mean: moments.mean, sd: moments.sd },
    verdict: verdictOf(found.inputs, moments),
    ...found,
    varied,
    errors: await outputs.errors(),
    warnings: [...outputs.warnings, ...warningsOf(subject, method, varied)],
  };
  return { result, loaded, scatter: subject.points.kept };
}

const NOTHING_UNCERTAIN = "this scenario has no inputs to rank; give it an [uncertain] table";

function explainNothingMoves({ leftOut }: Varied): string {
  const lists = Object.entries(leftOut).filter(([, paths]) => paths.length > 0);
  const why = lists.map(
    ([reason, paths]) => `${reason}: ${paths[0]}${paths.length > 1 ? ` and ${grouped(paths.length - 1)} more` : ""}`,
  );
  const which = why.length > 0 ? ` (${why.join("; ")})` : "";
  return `no number of this scenario can move by that share${which}; try a larger one, or give it an [uncertain] table`;
}

function isFlat({ min, max }: Moments): boolean {
  return max - min <= ROUNDING * Math.max(Math.abs(min), Math.abs(max));
}

function rankUnlessFlat<Figures extends object>(measured: Measured<Figures>[], output: Moments): (Ranked & Figures)[] {
  const blank = ({ input, figures }: Measured<Figures>): Measured<Figures> => ({
    input,
    standsOut: false,
    figures: Object.fromEntries(Object.keys(figures).map((name) => [name, null])) as Figures,
  });
  return rank(isFlat(output) ? measured.map(blank) : measured);
}

function verdictOf(inputs: readonly Ranked[], output: Moments): Sensitivity["verdict"] {
  if (output.n === 0) return "no values";
  if (isFlat(output)) return "no variation";
  return inputs.some((input) => input.rank !== null) ? "ranked" : "within noise";
}

function warningsOf(
  { study, outputs, metric, moments: { n } }: Subject,
  method: Sensitivity["method"],
  varied: Varied | null,
): string[] {
  const { runs } = study.plan;
  const { inputs } = outputs.loaded.compiled;
  const isSobol = method === "sobol";
  const warnings: string[] = [];
  if (n > 0 && n < runs) {
    const effect = isSobol
      ? "the indices are only a guide, since they assume that every run has one"
      : "they are left out";
    warnings.push(`${quoted(metric)} has no value in ${grouped(runs - n)} of ${grouped(runs)} runs; ${effect}`);
  }
  if (outputs.faults.length > 0 && (isSobol || varied))
    warnings.push("errors are counted over runs with other draws than the scenario's own, which replay may not show");
  const sampleSize = rankedRuns(runs, inputs.length);
  if (!isSobol && n > sampleSize) warnings.push(`Spearman's correlation uses the first ${grouped(sampleSize)} values`);
  for (const { path, follows } of inputs.filter((input) => input.follows.length > 0)) {
    const effect = isSobol ? "its indices cover only the randomness that it adds" : "their correlations overlap";
    warnings.push(`${path} is drawn from ${follows.join(" and ")}, so ${effect}`);
  }
  return warnings;
}
