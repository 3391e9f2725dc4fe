// Which columns a draw can move at all. A value that has not varied is exact only if none can.
import { Address } from "../compiler/ir/image.ts";
import type { IrFunction } from "../compiler/ir/nodes.ts";
import { Stage, type TableSymbol } from "../compiler/ir/symbols.ts";
import { DRAWS, ENDING, Flow, type Thing } from "../compiler/passes/flow.ts";
import { Column } from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import type { FillValues } from "./starts.ts";

/**
 * `modelDraws` is undefined for a model with no phases of its own. Those phases are not in the IR, so with them
 * any draw may reach any column. The answer is worked out when it is first needed, after memory has been placed.
 */
export function randomColumns(
  compilation: Compilation,
  row: Address,
  modelDraws: boolean | undefined,
): (column: number) => boolean {
  if (modelDraws) return () => true;
  let random: Set<Thing> | undefined;
  return (column) => {
    if (modelDraws === false) return drawsInRules(compilation);
    random ??= flowOf(compilation).reachedFrom(DRAWS);
    return random.has(column < Column.FirstMetric ? ENDING : row.item(column).value);
  };
}

function drawsInRules({ memory, symbols }: Compilation): boolean {
  return (
    symbols.cards.size > 0 ||
    [...memory.streamsOf].some(([user, streams]) => user && streams.some(({ count }) => count > 0))
  );
}

function flowOf(compilation: Compilation): Flow {
  const { functions, fills, memory, symbols } = compilation;
  const flow = new Flow((formula) => compilation.functionAt(formula));
  for (const name of ["tick", "ticks"] as const) flow.link(ENDING, memory.run(name).value);
  for (const card of symbols.cards.values()) if (card) flow.link(DRAWS, card);
  for (const incident of symbols.incidents.values()) if (incident) flow.link(ENDING, incident);
  for (const table of symbols.tables.values()) linkTable(flow, table);
  for (const fill of fills) linkFill(compilation, flow, fill);

  const decisions = new Map<unknown, Thing>();
  for (const ir of functions) {
    flow.add(ir);
    const [table, id] = ir.path;
    if (table === "decisions" && !decisions.has(id)) decisions.set(id, {});
    const owner = table === "incidents" ? symbols.incidents.get(`${id}`) : table === "decisions" && decisions.get(id);
    // An incident's `until` or a decision's `when` decides when its lists run.
    if (owner) flow.link(ir, owner);
    const cause = table === "cards" ? DRAWS : owner;
    if (cause) flow.link(cause, flow.callsOf(ir));
    if (runsInTicks(ir)) flow.link(ENDING, flow.callsOf(ir));
  }
  // A timed effect that began at the start may still be in force when the run ends.
  const { parameters, spreadables } = compilation.manifest;
  for (const cell of [...parameters.keys(), ...spreadables.keys()]) flow.link(ENDING, cell.address.value);
  return flow;
}

function runsInTicks({ path, stage = Stage.Playing }: IrFunction): boolean {
  return stage === Stage.Playing && !(path[0] === "rules" && path[1] === "start");
}

/** A search of a column depends on each of its cells, and on each key. */
function linkTable(flow: Flow, { keys, values, columns }: TableSymbol): void {
  for (const column of new Set([keys, values ?? keys, ...columns.values()])) {
    flow.link(keys.value, column.value);
    if (column.region.isConstant) continue;
    for (let row = 0; column.item(row).offset < column.region.size; row++)
      flow.link(column.item(row).value, column.value);
  }
}

function linkFill(compilation: Compilation, flow: Flow, { target, source, formula, first = 0 }: FillValues): void {
  // A cell goes by its first address, but each entity's column of the row by its own.
  const ir = typeof formula === "number" ? compilation.functionAt(formula) : undefined;
  const to = (target as Address).value + (ir?.stage === Stage.Ended ? 8 * Number(first) : 0);
  if (source instanceof Address) flow.link(source.value, to);
  if (ir) flow.link(ir, to);
}
