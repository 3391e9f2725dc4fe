// What a scenario's formulas read, write and compare.
import type { Path } from "../../scenario/data.ts";
import { type IrFunction, type Node, type NodeOf, walk } from "../ir/nodes.ts";
import type { CardSymbol, Cell, Site } from "../ir/symbols.ts";

export class Uses {
  /** The key of the first formula that reads each cell. */
  readonly firstReads = new Map<Cell, Path>();
  /** What may be written, what may be given a value other than 0, and what an `over` changes. */
  readonly written = new Set<Cell>();
  readonly raised = new Set<Cell>();
  readonly spread = new Set<Cell>();
  /** Each `deal`, with the key of its statement. */
  readonly deals: { card: CardSymbol; by: Path }[] = [];
  /** The probability of each `chance` and of each incident, with the key of its formula. */
  readonly chances: { chance: Node; by: Path }[] = [];
  readonly comparisons: { node: NodeOf<"compare">; site: Site }[] = [];

  constructor(functions: readonly IrFunction[]) {
    const visit = (node: Node, site?: Site): void => {
      if (!site) return;
      if (node.op === "compare") this.comparisons.push({ node, site });
      if (node.op === "read" && !this.firstReads.has(node.cell)) this.firstReads.set(node.cell, site.path);
      if (node.op === "deal") this.deals.push({ card: node.card, by: site.path });
      if (node.op === "draw" && node.name === "chance") this.chances.push({ chance: node.args[0], by: site.path });
      if (node.op === "roll") this.chances.push({ chance: node.args[1], by: site.path });
      if (node.op !== "assign") return;
      const {
        cell,
        operator,
        timing,
        args: [, value],
      } = node;
      this.written.add(cell);
      if (operator !== "=" || value.op !== "const" || value.value !== 0) this.raised.add(cell);
      if (timing === "over") this.spread.add(cell);
    };
    for (const { body } of functions) walk(body, visit);
  }
}

export function readsOf({ body }: IrFunction): NodeOf<"read">[] {
  const reads: NodeOf<"read">[] = [];
  walk(body, (node) => node.op === "read" && reads.push(node));
  return reads;
}
