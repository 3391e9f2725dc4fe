// One batch at each point of a line or a grid, all on the same luck.

import { type Chance, chanceOf } from "../../batch/chance.ts";
import { type Difference, differenceOf, endingDifference } from "../../batch/changes.ts";
import { EndingPairs } from "../../batch/flips.ts";
import { Fold } from "../../batch/fold.ts";
import { judgeGates } from "../../batch/gates.ts";
import { Baseline } from "../../batch/held-runs.ts";
import { Outputs } from "../../batch/outputs.ts";
import { listedEndings, type Provenance, provenance, type Result } from "../../batch/result.ts";
import type { Plan } from "../../batch/run.ts";
import { Study } from "../../batch/study.ts";
import { interruptible } from "../../common/interruptible.ts";
import type { Host } from "../../engine/batch.ts";
import { columnOf } from "../../engine/chunk.ts";
import { createJob, type Job } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { type Numbers, variantJob, withNumbers } from "../../engine/variants.ts";
import { Column } from "../../generated/layout.ts";
import type { Vary } from "../../request/fields.ts";
import { grouped } from "../../scenario/limits.ts";
import { InputError } from "../../scenario/problem.ts";
import { wilson } from "../../stats/intervals.ts";
import { type Luck, Pairs } from "../../stats/paired.ts";
import type { Stats } from "../../stats/sample.ts";
import { type Axis, gridOf, layAxes } from "./axes.ts";

/** What `run` gives with these numbers set. */
export interface SweepPoint {
  /** By path. */
  at: Numbers;
  digest: string;
  endings: Record<string, Chance>;
  metrics: Record<string, Stats | null>;
  /** Whether each gate holds. */
  gates: Record<string, boolean>;
  /** The gates whose verdict another seed could turn. */
  withinNoise: string[];
  /** What `compare` gives against the first point: for a metric, over the runs that have it at both. */
  changes: Record<"endings" | "metrics", Record<string, Difference>>;
}

/** `sweep --json` prints exactly this. */
export interface Sweep extends Provenance {
  /** At each point. */
  runs: number;
  axes: Axis[];
  /** The last axis moves fastest. */
  points: SweepPoint[];
  /** Counted over all points. `at` is the point of the first such run. */
  errors: (Result["errors"][number] & { at: Numbers })[];
  warnings: string[];
}

export interface SweepRequest {
  /** One for a line, two for a grid. */
  vary: readonly Vary[];
  /** Metrics, or formulas of a finished run. The default is every metric. */
  metrics?: readonly string[];
}

const MAX_FIGURES = 1_000_000;
/** The first point's runs are kept if they have no more values than this. Otherwise each point plays them again. */
const BASELINE_VALUES = 2 ** 24;

/** `onPartial` sees the sweep so far after each point, for a chart that fills in. */
export async function sweepScenario(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  { vary, metrics }: SweepRequest,
  onPartial?: (sweep: Sweep) => void,
): Promise<Sweep> {
  const { base, axes } = await layAxes(loaded, vary);
  const grid = gridOf(axes);
  const study = new Study(host, plan, grid.length);
  const outputs = await interruptible(() => new Outputs(base, metrics));
  if (grid.length * outputs.columns.size > MAX_FIGURES) {
    const size = `${grouped(outputs.columns.size)} metrics at ${grouped(grid.length)} points`;
    throw new InputError({ message: `${size} pass the limit of ${grouped(MAX_FIGURES)}; name the metrics wanted` });
  }

  const { compiled } = outputs.loaded;
  const job = await createJob(compiled, plan.seed);
  const header = { ...provenance(loaded, plan.seed), runs: plan.runs, axes };
  const points: SweepPoint[] = [];
  const firstFaults: Numbers[] = [];
  const jobAt = (at: Numbers): Job => variantJob(job, withNumbers(compiled, at));
  const baseline = new Baseline(host, plan, jobAt(grid[0]), outputs);
  for (const at of grid) {
    points.push({ at, ...(await playPoint(study, jobAt(at), outputs, baseline, at === grid[0])) });
    while (firstFaults.length < outputs.faults.length) firstFaults.push(at);
    onPartial?.({ ...header, points: [...points], errors: [], warnings: [] });
  }
  const errors = (await outputs.errors()).map((error, index) => ({ ...error, at: firstFaults[index] }));
  return { ...header, points, errors, warnings: outputs.warnings };
}

async function playPoint(
  study: Study,
  job: Job,
  outputs: Outputs,
  baseline: Baseline,
  isFirst: boolean,
): Promise<Omit<SweepPoint, "at">> {
  const { compiled } = outputs.loaded;
  const { runs } = study.plan;
  const fold = new Fold(compiled, runs);
  const endingPairs = new EndingPairs(compiled.endings, compiled.endings);
  const pairs = [...outputs.columns].map(([name, column]) => ({ name, column, values: new Pairs() }));
  for (const stretch of study.stretches(outputs.columns.size + 1, BASELINE_VALUES)) {
    const held = isFirst ? baseline.hold(stretch) : await baseline.runsOf(stretch);
    for await (const chunk of study.play(job, outputs, stretch)) {
      if (isFirst) held.add(chunk);
      endingPairs.addAll(chunk.firstRun, held.beside(chunk, Column.Ending), columnOf(chunk, Column.Ending));
      for (const { column, values } of pairs) values.addAll(held.beside(chunk, column), columnOf(chunk, column));
      fold.add(chunk);
    }
  }

  const metrics: [string, Stats | null][] = [];
  for (const [name, column] of outputs.columns) {
    const stats = fold.samples[column].stats(outputs.isRandom(name));
    const isRate = stats && outputs.endingOf(name) !== undefined;
    metrics.push([name, isRate ? { ...stats, ...wilson(Math.round(stats.mean * stats.n), stats.n) } : stats]);
    await study.pause();
  }
  const metricChanges = pairs.map(({ name, values }) => {
    const [ending, isRandom] = [outputs.endingOf(name), outputs.isRandom(name)];
    const luck: Luck = isFirst ? "same" : [isRandom, isRandom];
    return [name, ending ? endingDifference(endingPairs, ending, isFirst) : differenceOf(values.difference(luck))];
  });
  const { endingCounts } = fold;
  const endings = listedEndings(outputs.loaded).map((id) => [
    id,
    chanceOf(endingCounts[compiled.endings.indexOf(id)], runs),
  ]);
  const gates = await judgeGates(compiled, job, fold);
  return {
    digest: fold.digest,
    endings: Object.fromEntries(endings),
    metrics: Object.fromEntries(metrics),
    gates: Object.fromEntries(gates.map(({ id, passed }) => [id, passed])),
    withinNoise: gates.filter(({ withinNoise }) => withinNoise).map(({ id }) => id),
    changes: {
      endings: Object.fromEntries(
        listedEndings(outputs.loaded).map((id) => [id, endingDifference(endingPairs, id, isFirst)]),
      ),
      metrics: Object.fromEntries(metricChanges),
    },
  };
}
