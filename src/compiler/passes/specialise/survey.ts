// What a scenario's functions hold, found once for all the readings of them.
import { FIRST_FORMULA } from "../../../generated/layout.ts";
import type { ChoiceSymbol } from "../../ir/choices.ts";
import { type IrFunction, type Local, type Node, walk } from "../../ir/nodes.ts";
import type { Cell } from "../../ir/symbols.ts";

export interface Surveyed {
  source: IrFunction;
  size: number;
  /** It can end early, which code that stands in another function cannot. */
  mayReturn: boolean;
}

const sizes = new WeakMap<Node, number>();

/** In nodes that a batch runs. */
export function sizeOf(node: Node): number {
  if (node.op === "say") return 0;
  if (node.args.length === 0) return 1;
  if (!sizes.has(node))
    sizes.set(
      node,
      node.args.reduce((size, arg) => size + sizeOf(arg), 1),
    );
  return sizes.get(node) as number;
}

export class Survey {
  /** The locals that take a second value, and those among them that `offer` counts up. */
  readonly changedLocals = new Set<Local>();
  readonly counters = new Set<Local>();
  /** For a choice that keeps its best score so far. */
  readonly topScores = new Map<ChoiceSymbol, Local>();
  readonly writtenCells = new Set<Cell>();
  readonly functions: Surveyed[];

  constructor(functions: readonly IrFunction[]) {
    this.functions = functions.map((source) => {
      let mayReturn = source.onFault !== undefined || source.paysShare === true;
      walk(source.body, (node) => {
        if (node.op === "set") this.changedLocals.add(node.local);
        else if (node.op === "offer") for (const locals of [this.changedLocals, this.counters]) locals.add(node.count);
        else if (node.op === "assign" || node.op === "overwrite") this.writtenCells.add(node.cell);
        else if (node.op === "ask") this.topScores.set(node.choice, { type: "number" });
        else if (node.op === "missing") mayReturn = true;
      });
      return { source, size: sizeOf(source.body), mayReturn };
    });
    for (const local of this.topScores.values()) this.changedLocals.add(local);
  }

  of(formula: number): Surveyed {
    return this.functions[formula - FIRST_FORMULA];
  }
}
