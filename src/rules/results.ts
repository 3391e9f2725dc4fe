import { truthAt } from "../formula/compile.ts";
import { f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import { compileGates, type Gate } from "./gates.ts";
import { compileMetrics } from "./metrics.ts";
import { defineProbe, type Probe } from "./probes.ts";
import type { FillValues } from "./starts.ts";
import { compileDraws, drawsOf } from "./uncertain.ts";

/** The names of a result row's columns. After the ending and the ticks come the metrics, the inputs and the probes. */
export interface Columns {
  metrics: string[];
  inputs: string[];
  firstInput: number;
  firstProbe: number;
  width: number;
}

const WHERE_PATH = ["where"];

/** Lays out the row of a run's results, and builds every formula that is still pending. */
export function compileResults(
  compilation: Compilation,
  recorded: ReadonlyMap<string, Address>,
  where: string | undefined,
): { columns: Columns; row: Address; gates: Gate[] } {
  const { memory } = compilation;
  const metrics = compileMetrics(compilation, recorded);
  const probes: Probe[] =
    where === undefined
      ? []
      : [{ path: WHERE_PATH, build: (routine) => f64.fromI32(truthAt(routine, WHERE_PATH, where)) }];
  const gates = compileGates(compilation, probes);
  compilation.flush();

  const draws = drawsOf(compilation);
  const firstInput = core.Column.FirstMetric + metrics.length;
  const firstProbe = firstInput + draws.length;
  const names = { metrics: metrics.map(([name]) => name), inputs: draws.map(({ name }) => name) };
  const row = memory.state.emptyList(firstProbe + probes.length);
  const named = new Map(
    [...names.metrics, ...names.inputs].map((name, index) => [name, row.item(core.Column.FirstMetric + index)]),
  );
  // An input stays missing if its run fails before drawing it.
  for (const path of names.inputs) named.get(path)?.write("f64", NaN);

  const orderedDraws = compileDraws(compilation, draws, (index) => row.item(firstInput + index));
  const probeFills = probes.map((probe) => ({ formula: defineProbe(compilation, probe, named) }));
  compilation.flush();

  const intoRow = (fills: FillValues[], first: number): Address =>
    memory.tables.list(
      core.Fill,
      fills.map((fill, index) => ({ ...fill, target: row.item(first + index), count: 1 })),
    );
  memory.program.assign(core.Program, {
    row,
    metricCount: metrics.length,
    uncertain: memory.tables.list(core.Fill, orderedDraws()),
    metrics: intoRow(
      metrics.map(([, fill]) => fill),
      core.Column.FirstMetric,
    ),
    probes: intoRow(probeFills, firstProbe),
  });
  return { columns: { ...names, firstInput, firstProbe, width: firstProbe + probes.length }, row, gates };
}
