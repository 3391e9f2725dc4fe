// One batch at each point of a line or a grid, all on the same luck.
import type { Host } from "../engine/batch.ts";
import { createJob, type Job } from "../engine/job.ts";
import type { Loaded } from "../engine/load.ts";
import { type Numbers, variantJob, withNumbers } from "../engine/variants.ts";
import { grouped } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { wilson } from "../stats/intervals.ts";
import type { Stats } from "../stats/summary.ts";
import { type Axis, gridOf, layAxes, type Vary } from "./axes.ts";
import { type Chance, chanceOf } from "./chance.ts";
import { Fold } from "./fold.ts";
import { judgeGates } from "./gates.ts";
import { Outputs } from "./outputs.ts";
import { type Provenance, provenance, type Result } from "./result.ts";
import type { Plan } from "./run.ts";
import { listedEndings, Study } from "./study.ts";

/** What `run` gives with these numbers set. */
export interface SweepPoint {
  /** By path. */
  at: Numbers;
  digest: string;
  endings: Record<string, Chance>;
  metrics: Record<string, Stats | null>;
  /** Whether each gate holds. */
  gates: Record<string, boolean>;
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

export interface SweepChoice {
  /** One for a line, two for a grid. */
  vary: readonly Vary[];
  /** Metrics, or formulas of a finished run. The default is every metric. */
  metrics?: readonly string[];
}

const MOST_FIGURES = 1_000_000;

/** `onPartial` sees the sweep so far after each point, for a chart that fills in. */
export async function sweepScenario(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  { vary, metrics }: SweepChoice,
  onPartial?: (sweep: Sweep) => void,
): Promise<Sweep> {
  const { base, axes } = await layAxes(loaded, vary);
  const grid = gridOf(axes);
  const study = new Study(host, plan, grid.length);
  const outputs = new Outputs(base, metrics);
  if (grid.length * outputs.columns.size > MOST_FIGURES) {
    const size = `${grouped(outputs.columns.size)} metrics at ${grouped(grid.length)} points`;
    throw new InputError({ message: `${size} pass the limit of ${grouped(MOST_FIGURES)}; name the metrics wanted` });
  }

  const { compiled } = outputs.loaded;
  const job = await createJob(compiled, plan.seed);
  const header = { ...provenance(loaded, plan.seed), runs: plan.runs, axes };
  const points: SweepPoint[] = [];
  const firstFaults: Numbers[] = [];
  for (const at of grid) {
    points.push({
      at,
      ...(await playPoint(study, variantJob(job, withNumbers(compiled, at)), outputs)),
    });
    while (firstFaults.length < outputs.faults.length) firstFaults.push(at);
    onPartial?.({ ...header, points: [...points], errors: [], warnings: [] });
  }
  const errors = (await outputs.errors()).map((error, index) => ({ ...error, at: firstFaults[index] }));
  return { ...header, points, errors, warnings: outputs.warnings };
}

async function playPoint(study: Study, job: Job, outputs: Outputs): Promise<Omit<SweepPoint, "at">> {
  const { compiled } = outputs.loaded;
  const { runs } = study.plan;
  const fold = new Fold(compiled, runs);
  for await (const chunk of study.play(job, outputs)) fold.add(chunk);

  const metrics: [string, Stats | null][] = [];
  for (const [name, column] of outputs.columns) {
    const stats = fold.samples[column].stats();
    const isRate = stats && outputs.endingOf(name) !== undefined;
    metrics.push([name, isRate ? { ...stats, ...wilson(Math.round(stats.mean * stats.n), stats.n) } : stats]);
    await study.pause();
  }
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
  };
}
