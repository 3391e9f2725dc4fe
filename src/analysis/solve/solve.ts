// The exact odds of a scenario, where a batch would sample them.
import { type Provenance, provenance } from "../../batch/result.ts";
import { interruptible } from "../../common/interruptible.ts";
import { explainFaults, type RunError } from "../../engine/faults.ts";
import { createJob } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { START } from "../../engine/solver/graph.ts";
import type { SolverProgress } from "../../engine/solver/solver.ts";
import type { Totals, Weighed } from "../../engine/solver/totals.ts";
import { type Solved, solveJob } from "../../engine/solving.ts";
import { Column } from "../../generated/layout.ts";
import type { Context, Outcome } from "../../request/command.ts";
import { compile } from "../../rules/compile.ts";
import { BUILTIN_ENDINGS } from "../../rules/endings.ts";
import { valueAt } from "../../scenario/data.ts";
import { locate } from "../../scenario/locate.ts";
import { InputError, stopsCompiling } from "../../scenario/problem.ts";
import { type ExactGate, judgeExactly } from "./gates.ts";
import { type StrategyTable, strategyTable } from "./strategy-table.ts";

export interface SolveRequest {
  maxStates?: number;
}

export interface SolveHooks {
  onSolving?(progress: SolverProgress): void;
}

/** Over the runs that have the value. */
export interface ExactStats {
  mean: number;
  sd: number;
  min: number;
  max: number;
  /** The probability that a run has it. */
  rate: number;
  /** Each value with its probability among those runs, rising. Null if there are more than 2,000. */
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
  /** Made when it is asked for, since it may have millions of rows. */
  strategy(): StrategyTable;
}

export async function solveScenario(
  scenario: Loaded,
  { maxStates }: SolveRequest,
  { signal, onSolving, onProgress }: Context & SolveHooks,
): Promise<SolveFound> {
  const loaded = await solvable(scenario);
  const { compiled, document } = loaded;
  const { metrics, inputs, firstInput, firstProbe } = compiled.columns;
  const quantiles = compiled.gates.flatMap(({ aggregates }) => aggregates).filter(({ type }) => type === "quantile");
  const solved = await solveJob(await createJob(compiled, ""), {
    maxStates,
    quantileColumns: quantiles.map(({ probe }) => firstProbe + probe),
    signal,
    onProgress(progress) {
      onSolving?.(progress);
      onProgress?.({ done: 0, runs: 0, stage: progress.stage, states: progress.states });
    },
  });

  const { solver, totals, instance } = solved;
  const columns = (names: string[], first: number): Solution["metrics"] =>
    Object.fromEntries(names.map((name, index) => [name, statsOf(totals.columns[first + index])]));
  const { seed: _, ...header } = provenance(loaded, "");
  const result: Solution = {
    ...header,
    // Less the solver's own two.
    states: solver.expander.graph.count - 2,
    endings: endingsOf(loaded, totals),
    metrics: columns(metrics, Column.FirstMetric),
    inputs: columns(inputs, firstInput),
    players: goalsOf(solved),
    gates: compiled.gates.map((gate) =>
      judgeExactly(gate, instance, totals.columns.slice(firstProbe), document.run.runs),
    ),
    unresolved: totals.unresolved.value,
    errors: await errorsOf(loaded, totals),
  };
  return { result, tickName: loaded.model.tickName, strategy: () => strategyTable(loaded, solver) };
}

async function solvable(loaded: Loaded): Promise<Loaded> {
  const { document, model, layers } = loaded;
  const { findings, compiled } = await interruptible(() => compile(document, model, { isSolved: true }));
  if (!compiled) throw new InputError(await locate(findings.filter(stopsCompiling), layers));
  return { ...loaded, compiled };
}

function statsOf(weighed: Weighed | undefined): ExactStats | null {
  const rate = weighed?.chance.value;
  if (!weighed || !rate) return null;
  const { mean, sd, min, max } = weighed;
  const values = weighed.values && [...weighed.values].sort(([a], [b]) => a - b);
  return {
    mean,
    sd,
    min,
    max,
    rate: Math.min(rate, 1),
    values: values?.map(([value, chance]) => [value, chance / rate]) ?? null,
  };
}

function endingsOf({ compiled, document }: Loaded, totals: Totals): Solution["endings"] {
  const entries = compiled.endings.map((id, index) => {
    const winner = valueAt(document.endings, [id, "winner"]) as string | undefined;
    return [
      id,
      { rate: Math.min(totals.chanceOf(index), 1), ticks: statsOf(totals.ticks[index]), ...(winner && { winner }) },
    ];
  });
  return Object.fromEntries([...entries.slice(BUILTIN_ENDINGS.length), ...entries.slice(0, BUILTIN_ENDINGS.length)]);
}

function goalsOf({ solver: { leaders, sides, play } }: Solved): Solution["players"] {
  const entries = leaders.map(({ id, record }) => {
    const { offset = 0, sign = 1 } = sides.get(record) ?? {};
    return [id, { goal: offset + sign * (play?.values[START] ?? 0) }];
  });
  return Object.fromEntries(entries);
}

async function errorsOf(loaded: Loaded, totals: Totals): Promise<Solution["errors"]> {
  const failures = [...totals.failures.values()];
  const errors = await explainFaults(
    failures.map((failure) => ({ ...failure, run: 0 })),
    loaded,
  );
  return errors.map(({ run: _, ...error }, index) => ({ rate: failures[index].chance, ...error }));
}
