// Finds the plain vars that only ever hold the index of an entity.
import { NONE } from "../ir/lists.ts";
import { type IrFunction, type Local, type Node, walk } from "../ir/nodes.ts";
import type { Cell, Kind } from "../ir/symbols.ts";

/** What a value may be. `undefined` is nothing but `none` so far. */
type Held = Kind | "number" | undefined;

/** A var's first values: numbers as the scenario states them, or formulas. */
export type FirstValues = ReadonlyMap<Cell, readonly (number | Node)[]>;

const join = (a: Held, b: Held): Held => (a && b && a !== b ? "number" : (a ?? b));

/** Only the vars among `starts` are considered. A stated start may be any index, since a var starts at 0 unasked. */
export function indexVars(functions: readonly IrFunction[], starts: FirstValues): Map<Cell, Kind> {
  const held = new Map<Cell | Local, Held>();
  const writes: [target: Cell | Local, value: Node][] = [];
  for (const [cell, values] of starts) {
    held.set(cell, undefined);
    for (const value of values) if (typeof value === "object") writes.push([cell, value]);
  }
  for (const { body } of functions) {
    walk(body, (node) => {
      if (node.op === "let" || node.op === "set") writes.push([node.local, node.args[0]]);
      if (node.op !== "assign" || !starts.has(node.cell)) return;
      if (node.operator === "=") writes.push([node.cell, node.args[1]]);
      else held.set(node.cell, "number");
    });
  }

  function heldBy(node: Node): Held {
    if (typeof node.type === "object") return node.type;
    switch (node.op) {
      case "const":
        return node.value === NONE ? undefined : "number";
      case "read":
        return starts.has(node.cell) ? held.get(node.cell) : (node.cell.of?.kind ?? "number");
      case "get":
        return held.get(node.local);
      case "if":
        return join(heldBy(node.args[1]), heldBy(node.args[2]));
      case "finite":
      case "site":
      case "block":
        return node.args.length > 0 ? heldBy(node.args[node.args.length - 1]) : "number";
      default:
        return "number";
    }
  }

  const fits = (cell: Cell, { entities }: Kind): boolean =>
    (starts.get(cell) ?? []).every((start) => typeof start === "object" || start === NONE || start in entities);
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (const [target, value] of writes) {
      const joined = join(held.get(target), heldBy(value));
      if (joined === held.get(target)) continue;
      held.set(target, typeof joined === "object" && !fits(target as Cell, joined) ? "number" : joined);
      isSettled = false;
    }
  }
  return new Map(
    [...starts.keys()].flatMap((cell) => {
      const kind = held.get(cell);
      return typeof kind === "object" ? [[cell, kind]] : [];
    }),
  );
}
