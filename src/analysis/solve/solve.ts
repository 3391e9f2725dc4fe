// The exact odds of a scenario, where a batch would sample them.
import { type Provenance, provenance } from "../../batch/result.ts";
import { inSlices } from "../../common/slices.ts";
import { explainFaults, type RunError } from "../../engine/faults.ts";
import { Instance } from "../../engine/instance.ts";
import { createJob } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Summary } from "../../engine/solver/totals.ts";
import type { Solved } from "../../engine/solving.ts";
import { keepStrategy, playsPerfectly, solveOn } from "../../engine/strategies.ts";
import { Column } from "../../generated/layout.ts";
import type { Context, Outcome } from "../../request/command.ts";
import { compiling } from "../../rules/compile.ts";
import { BUILTIN_ENDINGS } from "../../rules/endings.ts";
import type { Aggregate } from "../../rules/gates.ts";
import { valueAt } from "../../scenario/data.ts";
import { locate } from "../../scenario/locate.ts";
import { InputError, stopsCompiling } from "../../scenario/problem.ts";
import { type ExactGate, judgeExactly } from "./gates.ts";
import { fieldsOf, type StrategyTable, strategyTable } from "./strategy-table.ts";

export interface SolveRequest {
  maxStates?: number;
}

export interface SolveHooks {
  /** Also tabulates perfect play, which may have millions of rows. */
  withTable?: boolean;
}

/** Over the runs that have the value. */
export interface ExactStats {
  mean: number;
  sd: number;
  min: number;
  max: number;
  /** The probability that a run has it. */
  rate: number;
  /** Each value with its probability among those runs, rising. Null past 2,000, or for a counter that was carried. */
  values: [value: number, probability: number][] | null;
}

/** `solve --json` prints exactly this. */
export interface Solution extends Omit<Provenance, "seed"> {
  states: number;
  endings: Record<string, { rate: number; ticks: ExactStats | null; winner?: string }>;
  metrics: Record<string, ExactStats | null>;
  inputs: Record<string, ExactStats | null>;
  /** The expected goal of each perfect player. */
  players: Record<string, { goal: number }>;
  gates: ExactGate[];
  /** The probability that is not accounted for. With the endings' rates it sums to 1. */
  unresolved: number;
  /** Each way in which runs can end in `error`, with its probability and its earliest tick. */
  errors: (Omit<RunError, "run"> & { rate: number })[];
}

export interface SolveFound extends Outcome<Solution> {
  tickName: string;
  /** If it was asked for, and someone plays perfectly. */
  table?: StrategyTable;
}

export async function solveScenario(
  scenario: Loaded,
  { maxStates }: SolveRequest,
  { withTable, ...context }: Context & SolveHooks,
): Promise<SolveFound> {
  const loaded = await solvable(scenario);
  const { compiled, document } = loaded;
  const { metrics, inputs, firstInput, firstProbe } = compiled.columns;
  const quantiles = compiled.gates.flatMap(({ aggregates }) => aggregates).filter(({ type }) => type === "quantile");
  const job = await createJob(compiled, "");
  const fields = withTable && playsPerfectly(job) ? fieldsOf(loaded) : undefined;
  const query = {
    maxStates,
    quantileColumns: quantiles.map(({ probe }) => firstProbe + probe),
    withStrategy: playsPerfectly(job),
    rowFields: fields?.map(({ address, type }) => ({ address, type })),
  };
  const solved = await solveOn(job, query, context);
  if (solved.strategy) keepStrategy(job, solved.strategy);

  const columns = (names: string[], first: number): Solution["metrics"] =>
    Object.fromEntries(names.map((name, index) => [name, statsOf(solved.columns[first + index])]));
  // A probe would see a counter as its run's last tick left it, so a metric's own column is used where there is one.
  const summaryOf = (aggregate: Aggregate): Summary => {
    const metric = "name" in aggregate ? metrics.indexOf(aggregate.name as string) : -1;
    return solved.columns[metric < 0 ? firstProbe + aggregate.probe : Column.FirstMetric + metric];
  };
  const instance = await Instance.create(job);
  const { seed: _, ...header } = provenance(loaded, "");
  const result: Solution = {
    ...header,
    states: solved.states,
    endings: endingsOf(loaded, solved),
    metrics: columns(metrics, Column.FirstMetric),
    inputs: columns(inputs, firstInput),
    players: Object.fromEntries(solved.goals.map(([id, goal]) => [id, { goal }])),
    gates: compiled.gates.map((gate) => judgeExactly(gate, instance, summaryOf, document.run.runs)),
    unresolved: solved.unresolved,
    errors: await errorsOf(loaded, solved),
  };
  return { result, tickName: loaded.model.tickName, table: fields && strategyTable(loaded, fields, solved) };
}

async function solvable(loaded: Loaded): Promise<Loaded> {
  const { document, model, layers } = loaded;
  // The same build lets its batches use the strategy that is found here.
  if (loaded.compiled.solver?.players.every(({ policy }) => policy !== "search")) return loaded;
  const { findings, compiled } = await inSlices(compiling(document, model, { isSolved: true }));
  if (!compiled) throw new InputError(await locate(findings.filter(stopsCompiling), layers));
  return { ...loaded, compiled };
}

function statsOf(summary: Summary | undefined): ExactStats | null {
  if (!summary?.chance) return null;
  const { chance: rate, mean, sd, min, max } = summary;
  const values = summary.values && [...summary.values].sort(([a], [b]) => a - b);
  return {
    mean,
    sd,
    min,
    max,
    rate: Math.min(rate, 1),
    values: values?.map(([value, chance]) => [value, chance / rate]) ?? null,
  };
}

function endingsOf({ compiled, document }: Loaded, { ticks }: Solved): Solution["endings"] {
  const entries = compiled.endings.map((id, index) => {
    const winner = valueAt(document.endings, [id, "winner"]) as string | undefined;
    return [
      id,
      { rate: Math.min(ticks[index]?.chance ?? 0, 1), ticks: statsOf(ticks[index]), ...(winner && { winner }) },
    ];
  });
  return Object.fromEntries([...entries.slice(BUILTIN_ENDINGS.length), ...entries.slice(0, BUILTIN_ENDINGS.length)]);
}

async function errorsOf(loaded: Loaded, { failures }: Solved): Promise<Solution["errors"]> {
  const errors = await explainFaults(
    failures.map((failure) => ({ ...failure, run: 0 })),
    loaded,
  );
  return errors.map(({ run: _, ...error }, index) => ({ rate: failures[index].chance, ...error }));
}
