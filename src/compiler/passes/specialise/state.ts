// The rules for reading and changing a run's state.
import { Fault } from "../../../generated/layout.ts";
import { read } from "../../ir/build.ts";
import type { Address } from "../../ir/image.ts";
import { lengthOf, NONE } from "../../ir/lists.ts";
import { make, type Node, type NodeOf } from "../../ir/nodes.ts";
import type { Bound, Cell } from "../../ir/symbols.ts";
import { entryOf } from "./columns.ts";
import { ANYTHING, contains, FINITE, isBounded, wholes } from "./intervals.ts";
import type { Rewriter, Rules } from "./rewriter.ts";
import { arithmetic, intervalOf, known, narrowed, typeFor, using, ZERO } from "./values.ts";

function valueIn({ facts, shortcuts }: Rewriter, cell: Cell, entity: Node): Node {
  const shortcut = shortcuts.get(cell);
  if (shortcut) return shortcut;
  const column = facts.columnOf(cell);
  if (column) return entryOf(column, entity, read(cell, entity));
  const [stored, interval] = [facts.stored(cell), facts.intervalOf(cell)];
  return known({ ...read(stored, entity), type: stored.isInteger ? typeFor(interval) : "number" }, interval);
}

export function numberAt(rewriter: Rewriter, address: Address): Node {
  const slot = rewriter.facts.given.slotAt(address);
  return slot ? valueIn(rewriter, slot, ZERO) : known(make("load", "number", [], { address }), ANYTHING);
}

function bounded(rewriter: Rewriter, cell: Cell, entity: Node, value: Node): Node {
  const { role, of } = cell;
  if (of) {
    const places = wholes(NONE, lengthOf(of) - 1);
    if (!of.kind?.roster && contains(places, intervalOf(value))) return value;
    return known(make("bounded", "number", [entity, value], { cell }), places);
  }
  if (role.type !== "var") return value;
  const limit = (bound: Bound): Node =>
    typeof bound === "number" ? rewriter.call(bound, entity) : numberAt(rewriter, bound);
  const raised = role.min === undefined ? value : arithmetic("max", value, limit(role.min));
  return role.max === undefined ? raised : arithmetic("min", raised, limit(role.max));
}

function write({ facts }: Rewriter, cell: Cell, entity: Node, value: Node): Node {
  facts.write(cell, intervalOf(value));
  const stored = facts.stored(cell);
  const kept = stored.isInteger ? narrowed(value, facts.intervalOf(cell)) : value;
  return make("overwrite", "void", [entity, kept], { cell: stored });
}

function assign(rewriter: Rewriter, node: NodeOf<"assign">): Node {
  const { cell, operator, timing, args } = node;
  if (timing !== "now" || cell.role.type !== "var") return rewriter.unchanged(node);
  return using(rewriter.rewrite(args[0]), (entity) => {
    const amount = rewriter.value(args[1]);
    const value = operator === "=" ? amount : arithmetic(operator[0] as "+", valueIn(rewriter, cell, entity), amount);
    const checked = isBounded(intervalOf(value))
      ? value
      : known(make("finite", "number", [value], { fault: Fault.NotFinite }), FINITE);
    return write(rewriter, cell, entity, bounded(rewriter, cell, entity, checked));
  });
}

function copy(rewriter: Rewriter, node: NodeOf<"backup" | "restore">): Node {
  return { ...node, cell: rewriter.facts.stored(node.cell) };
}

export const STATE: Rules = {
  read: (rewriter, { cell, args: [entity] }) => valueIn(rewriter, cell, rewriter.rewrite(entity)),
  base: (rewriter, node) =>
    node.cell.role.type === "var"
      ? valueIn(rewriter, node.cell, rewriter.rewrite(node.args[0]))
      : rewriter.unchanged(node),
  // The core may keep a record's number in a slot that nothing in a scenario writes.
  load: (rewriter, node) =>
    rewriter.facts.given.slotAt(node.address)?.role.type === "fixed"
      ? numberAt(rewriter, node.address)
      : rewriter.unchanged(node),
  bounded: (rewriter, { cell, args: [entity, value] }) =>
    using(rewriter.rewrite(entity), (use) => bounded(rewriter, cell, use, rewriter.value(value))),
  assign,
  overwrite: (rewriter, { cell, args: [entity, value] }) =>
    write(rewriter, cell, rewriter.rewrite(entity), rewriter.value(value)),
  backup: copy,
  restore: copy,
  request(rewriter, node) {
    const { serve } = rewriter;
    return serve ? using(rewriter.rewrite(node.args[0]), (entity) => serve(node, entity)) : rewriter.unchanged(node);
  },
};
