// The order in which a run gives its vars their first values.

import type { Address, Values } from "../compiler/ir/image.ts";
import type { IrFunction } from "../compiler/ir/nodes.ts";
import { declaredIndexOf } from "../compiler/ir/rosters.ts";
import { type Cell, cellName } from "../compiler/ir/symbols.ts";
import { readsOf } from "../compiler/passes/uses.ts";
import type { Fill } from "../generated/layout.ts";
import type { Finding } from "../scenario/problem.ts";
import { inDependencyOrder } from "./order.ts";

export type FillValues = Values<typeof Fill>;

/** A formula, by its place in the function table and as IR. */
export interface Computed {
  formula: number;
  ir: IrFunction;
}

/** How consecutive entities start one cell: from a slot or a formula, and then clamped if it has bounds. */
export interface Start {
  cell: Cell;
  first: number;
  count: number;
  from: { source: Address; stated: number } | Computed;
  bounds: Computed[];
  clamp?: number;
}

/** Each cell's starts go by population, in the same order for every cell of a kind. */
export function orderStarts(byCell: ReadonlyMap<Cell, Start[]>, report: (finding: Finding) => void): FillValues[] {
  const all = [...byCell.values()].flat();
  const population = new Map(
    [...byCell.values()].flatMap((starts) => starts.map((start, place) => [start, place] as const)),
  );

  const startsRead = (reader: Start, { ir }: Computed): Start[] =>
    readsOf(ir).flatMap(({ cell, args: [entity] }) => {
      const starts = byCell.get(cell) ?? [];
      const index = declaredIndexOf(entity);
      if (index !== undefined) return starts.filter(({ first, count }) => index >= first && index < first + count);
      return entity.op === "self" ? (starts[population.get(reader) ?? 0] ?? []) : starts;
    });
  const inputs = (start: Start): Start[] => ("formula" in start.from ? startsRead(start, start.from) : []);
  const formulaInputs = (start: Start): Start[] => inputs(start).filter(({ from }) => "formula" in from);
  const everyInput = (start: Start): Start[] => [
    ...inputs(start),
    ...start.bounds.flatMap((bound) => startsRead(start, bound)),
  ];

  // Bounds may refer to each other, as two vars that must not cross do, so only a circle of formulas is an error.
  inDependencyOrder(all, formulaInputs, (cycle) => {
    const names = cycle.map(({ cell, first }) => cellName(cell, first));
    report({
      path: (cycle[0].from as Computed).ir.path,
      message: `these start values depend on each other: ${names.join(" -> ")}`,
    });
  });
  const ordered = inDependencyOrder(inDependencyOrder(all, everyInput), formulaInputs);

  const fill = ({ cell, first, count }: Start, how: FillValues): FillValues => ({
    ...how,
    target: cell.address,
    first,
    count,
  });
  const copies = all.flatMap((start) => ("formula" in start.from ? [] : [fill(start, { source: start.from.source })]));
  const computed = ordered.flatMap((start) => {
    const formulas = ["formula" in start.from ? start.from.formula : undefined, start.clamp];
    return formulas.flatMap((formula) => (formula ? [fill(start, { formula })] : []));
  });
  return [...copies, ...computed];
}
