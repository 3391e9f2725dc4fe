import type { Steps } from "../common/slices.ts";
import type { Address } from "../compiler/ir/image.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import { compileGates, type Gate } from "./gates.ts";
import { type ColumnSource, compileMetrics } from "./metrics.ts";
import type { Recorded } from "./model.ts";
import type { Players } from "./players.ts";
import { defineProbe, type Probe } from "./probes.ts";
import type { FillValues } from "./starts.ts";
import { compileDraws, drawsOf, type Input } from "./uncertain.ts";
import { Watchers } from "./watchers.ts";

/** The names of a result row's columns. After the ending and the ticks come the metrics, the inputs and the probes. */
export interface Columns {
  metrics: string[];
  inputs: string[];
  firstInput: number;
  firstProbe: number;
  width: number;
}

/** Formulas of a finished run that a command asks about. They are the first probes, in this order. */
export interface Measures {
  /** A condition. */
  where?: string;
  measures?: readonly string[];
  /** Players whose goals are the last probes, and whose usage of each option is counted. */
  players?: readonly string[];
}

interface Results {
  columns: Columns;
  row: Address;
  named: Map<string, Address>;
  gates: Gate[];
  inputs(): Input[];
  fills: Record<"uncertain" | "metrics", FillValues[]>;
}

const WHERE_PATH = ["where"];

function probesFor({ where, measures = [] }: Measures): Probe[] {
  const probes = measures.map((formula, index): Probe => {
    const path = ["metric", index];
    return { path, build: (checker) => checker.formula(path, formula) };
  });
  if (where !== undefined)
    probes.unshift({ path: WHERE_PATH, build: (checker) => checker.condition(WHERE_PATH, where) });
  return probes;
}

/** Lays out the row of a run's results, and builds every formula that is still pending. */
export function* compileResults(
  compilation: Compilation,
  recorded: ReadonlyMap<string, Recorded>,
  asked: Measures,
  players: Players,
  offerEndings = 0,
): Steps<Results> {
  const { memory } = compilation;
  const watchers = new Watchers(compilation);
  const metrics = compileMetrics(compilation, recorded, watchers);
  const probes = probesFor(asked);
  const gates = compileGates(compilation, probes);
  yield* compilation.flushing();

  const draws = drawsOf(compilation);
  const firstInput = core.Column.FirstMetric + metrics.length;
  const firstProbe = firstInput + draws.length;
  const width = firstProbe + probes.length + players.measured.length;
  const names = { metrics: metrics.map(([name]) => name), inputs: draws.map(({ name }) => name) };
  const row = memory.state.emptyList(width);
  const named = new Map(
    [...names.metrics, ...names.inputs].map((name, index) => [name, row.item(core.Column.FirstMetric + index)]),
  );
  // An input stays missing if its run fails before drawing it.
  for (const path of names.inputs) named.get(path)?.write("f64", NaN);

  const { fills: drawFills, inputs } = compileDraws(compilation, draws, (index) => row.item(firstInput + index));
  const probeFills = probes.map((probe) => ({ formula: defineProbe(compilation, probe, named, watchers) }));
  const goalFills = players.goalProbes(named, firstProbe + probes.length);
  yield* compilation.flushing();
  watchers.compile(offerEndings);

  // A fill writes entity i's value at `target + 8 × i`.
  const intoRow = (sources: ColumnSource[], first: number): FillValues[] =>
    sources.map(({ entity = 0, ...source }, index) => ({
      ...source,
      target: row.item(first + index - entity),
      first: entity,
      count: 1,
    }));
  const metricFills = intoRow(
    metrics.map(([, fill]) => fill),
    core.Column.FirstMetric,
  );
  memory.program.assign(core.Program, {
    row,
    metricCount: metrics.length,
    uncertain: compilation.fillList(drawFills),
    metrics: compilation.fillList(metricFills),
    probes: compilation.fillList(intoRow([...probeFills, ...goalFills], firstProbe)),
  });
  return {
    columns: { ...names, firstInput, firstProbe, width },
    row,
    named,
    gates,
    inputs,
    fills: { uncertain: drawFills, metrics: metricFills },
  };
}
