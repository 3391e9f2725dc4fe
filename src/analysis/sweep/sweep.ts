// One batch at each point of a line or a grid, all on the same luck.

import { type Chance, chanceOf } from "../../batch/chance.ts";
import { type Difference, differenceOf, endingDifference } from "../../batch/changes.ts";
import { EndingPairs } from "../../batch/flips.ts";
import { Fold } from "../../batch/fold.ts";
import { judgeGates } from "../../batch/gates.ts";
import { Baseline } from "../../batch/held-runs.ts";
import type { Outputs } from "../../batch/outputs.ts";
import { listedEndings, type Provenance, provenance, type Result } from "../../batch/result.ts";
import type { Plan } from "../../batch/run.ts";
import { Study } from "../../batch/study.ts";
import type { Host } from "../../engine/batch.ts";
import { type Chunk, columnOf } from "../../engine/chunk.ts";
import type { Job } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { Column } from "../../generated/layout.ts";
import type { Vary } from "../../request/vary.ts";
import { grouped } from "../../scenario/limits.ts";
import { describeProblem, InputError } from "../../scenario/problem.ts";
import { wilson } from "../../stats/intervals.ts";
import { type Luck, Pairs } from "../../stats/paired.ts";
import type { Stats } from "../../stats/sample.ts";
import { type Axis, gridOf, layAxes, type Position } from "./axes.ts";
import { type Matchups, MatchupTable } from "./matchups.ts";
import { PointScenarios } from "./scenarios.ts";

/** What `run` gives with these values set. */
export interface SweepPoint {
  /** By path. */
  at: Position;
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
  /** If they were asked for. */
  matchups?: Matchups;
  /** Counted over all points. `at` is the point of the first such run. */
  errors: (Result["errors"][number] & { at: Position })[];
  warnings: string[];
}

export interface SweepRequest {
  /** One for a line, two for a grid. */
  vary: readonly Vary[];
  /** Metrics, or formulas of a finished run. The default is every metric. */
  metrics?: readonly string[];
  /** Takes two axes of the same values as two sides, and the one metric as the first side's chance of winning. */
  matchups?: boolean;
}

const MAX_FIGURES = 1_000_000;
/** The first point's runs are kept if they have no more values than this. Otherwise each point plays them again. */
const BASELINE_VALUES = 2 ** 24;

/** What all points share. Each lists every ending and metric that any of them has. */
interface Shared {
  study: Study;
  baseline: Baseline;
  first: Outputs;
  endings: string[];
  metrics: string[];
}

/** `onPartial` sees the sweep so far after each point, for a chart that fills in. */
export async function sweepScenario(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  request: SweepRequest,
  onPartial?: (sweep: Sweep) => void,
): Promise<Sweep> {
  const laid = await layAxes(loaded, request.vary);
  const axes = laid.map(({ path, values }) => ({ path, values }));
  const matchups = request.matchups ? new MatchupTable(axes, request.metrics?.[0] ?? "", plan.runs) : undefined;
  const grid = gridOf(axes);
  const study = new Study(host, plan, grid.length);
  const scenarios = await PointScenarios.load(loaded, laid, request.metrics, study);
  const metrics = [...new Set(request.metrics ?? scenarios.outputs.flatMap(({ columns }) => [...columns.keys()]))];
  if (grid.length * metrics.length > MAX_FIGURES) {
    const size = `${grouped(metrics.length)} metrics at ${grouped(grid.length)} points`;
    throw new InputError({ message: `${size} pass the limit of ${grouped(MAX_FIGURES)}; name the metrics wanted` });
  }

  const first = await scenarios.at(grid[0]);
  const shared: Shared = {
    study,
    baseline: new Baseline(host, plan, first.job, first.outputs),
    first: first.outputs,
    endings: listedEndings(...scenarios.outputs.map((outputs) => outputs.loaded)),
    metrics,
  };
  const header = { ...provenance(loaded, plan.seed), runs: plan.runs, axes };
  const points: SweepPoint[] = [];
  const firstFaults = new Map(scenarios.outputs.map((outputs) => [outputs, [] as Position[]]));
  for (const [index, at] of grid.entries()) {
    const { job, outputs } = await scenarios.at(at);
    const onChunk = (chunk: Chunk): void => matchups?.add(index, chunk, outputs);
    points.push({ at, ...(await playPoint(shared, job, outputs, index === 0, onChunk)) });
    const faults = firstFaults.get(outputs) as Position[];
    while (faults.length < outputs.faults.length) faults.push(at);
    onPartial?.({ ...header, points: [...points], errors: [], warnings: [] });
  }
  const judged = matchups?.judge(points);
  const warnings = [...new Set(scenarios.outputs.flatMap((outputs) => outputs.warnings))];
  return {
    ...header,
    points,
    ...(typeof judged === "object" && { matchups: judged }),
    errors: await errorsOf(firstFaults),
    warnings: typeof judged === "string" ? [...warnings, judged] : warnings,
  };
}

/** One fault in several compilations is listed once. */
async function errorsOf(firstFaults: ReadonlyMap<Outputs, Position[]>): Promise<Sweep["errors"]> {
  const errors = new Map<string, Sweep["errors"][number]>();
  for (const [outputs, positions] of firstFaults) {
    const earlier = new Map(errors);
    for (const [index, error] of (await outputs.errors()).entries()) {
      const key = `${describeProblem(error)} ${error.inRollout}`;
      const known = earlier.get(key);
      if (known) known.count += error.count;
      else errors.set(errors.has(key) ? `${key} ${index}` : key, { ...error, at: positions[index] });
    }
  }
  return [...errors.values()];
}

async function playPoint(
  { study, baseline, first, ...listed }: Shared,
  job: Job,
  outputs: Outputs,
  isFirst: boolean,
  onChunk: (chunk: Chunk) => void,
): Promise<Omit<SweepPoint, "at">> {
  const { compiled } = outputs.loaded;
  const { runs } = study.plan;
  const fold = new Fold(compiled, runs);
  const endingPairs = new EndingPairs(first.loaded.compiled.endings, compiled.endings);
  const pairs = listed.metrics.map((name) => ({ name, column: outputs.columns.get(name), values: new Pairs() }));
  for (const stretch of study.stretches(first.columns.size + 1, BASELINE_VALUES)) {
    const held = isFirst ? baseline.hold(stretch) : await baseline.runsOf(stretch);
    for await (const chunk of study.play(job, outputs, stretch)) {
      if (isFirst) held.add(chunk);
      endingPairs.addAll(chunk.firstRun, held.beside(chunk, Column.Ending), columnOf(chunk, Column.Ending));
      for (const { name, column, values } of pairs)
        if (column !== undefined) values.addAll(held.beside(chunk, first.columns.get(name)), columnOf(chunk, column));
      onChunk(chunk);
      fold.add(chunk);
    }
  }

  const metrics: [string, Stats | null][] = [];
  for (const { name, column } of pairs) {
    const stats = column === undefined ? null : fold.samples[column].stats(outputs.isRandom(name));
    const isRate = stats && outputs.endingOf(name) !== undefined;
    metrics.push([name, isRate ? { ...stats, ...wilson(Math.round(stats.mean * stats.n), stats.n) } : stats]);
    await study.pause();
  }
  const metricChanges = pairs.map(({ name, values }) => {
    const ending = outputs.endingOf(name);
    const luck: Luck = isFirst ? "same" : [first.isRandom(name), outputs.isRandom(name)];
    return [name, ending ? endingDifference(endingPairs, ending, isFirst) : differenceOf(values.difference(luck))];
  });
  const { endingCounts } = fold;
  const endings = listed.endings.map((id) => [id, chanceOf(endingCounts[compiled.endings.indexOf(id)] ?? 0, runs)]);
  const gates = await judgeGates(compiled, job, fold);
  return {
    digest: fold.digest,
    endings: Object.fromEntries(endings),
    metrics: Object.fromEntries(metrics),
    gates: Object.fromEntries(gates.map(({ id, passed }) => [id, passed])),
    withinNoise: gates.filter(({ withinNoise }) => withinNoise).map(({ id }) => id),
    changes: {
      endings: Object.fromEntries(listed.endings.map((id) => [id, endingDifference(endingPairs, id, isFirst)])),
      metrics: Object.fromEntries(metricChanges),
    },
  };
}
