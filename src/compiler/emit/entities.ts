// Finding entities, and what loops over them add up to.
import { Fault } from "../../generated/layout.ts";
import { kindOf } from "../ir/build.ts";
import type { Node, NodeOf } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import type { Kind } from "../ir/symbols.ts";
import { ancestorOf, coverage, ONE } from "./coverage.ts";
import { forEach, forEachInOrder } from "./each.ts";
import { type Emitters, type FunctionEmitter, SCRATCH } from "./function.ts";
import { forCards, rowOf } from "./piles.ts";
import { exists, living } from "./rosters.ts";
import { COMPARISONS } from "./values.ts";
import { type Code, F64, f64, I32, i32, type Variable, when, ZERO } from "./wasm/code.ts";

/** Sets `entity`, after failing unless the index is that of one. */
function setEntity(out: FunctionEmitter, kind: Kind, index: Code, entity: Variable): Code {
  const isFraction = f64.ne(SCRATCH.tee(index), f64.fromI32(entity.tee(i32.fromF64(SCRATCH.get))));
  const isOutside = i32.or(i32.lt(entity.get, ZERO), i32.ge(entity.get, i32.const(kind.entities.length)));
  const isVacant = kind.roster ? out.failIf(i32.eqz(exists(kind.roster, entity.get)), Fault.BadIndex) : [];
  return [out.failIf(i32.or(isFraction, isOutside), Fault.BadIndex), isVacant];
}

/**
 * The node as an i32, if its form shows that it is one of the kind or `none`. An entity that has a name thus keeps its
 * values even once the list has removed it.
 */
function indexOrNone(out: FunctionEmitter, node: Node, kind: Kind): Code | undefined {
  if (node.type === kind) return out.emit(node);
  if (node.op === "const" && !kind.roster && node.value in kind.entities) return i32.const(node.value);
  const isListed = node.op === "read" && node.cell.role.type === "var" && node.cell.of?.kind === kind;
  return isListed ? i32.fromF64(out.emit(node)) : undefined;
}

function total(out: FunctionEmitter, node: NodeOf<"total">): Code {
  const [sum, term] = [out.temporary(F64), node.args[1]];
  const add = (value: Code): Code => sum.set(f64.add(sum.get, value));
  // No copies of an infinite value would add up to NaN.
  const isBounded = term.type !== "number" || term.op === "read";
  const loop = isPile(node.over)
    ? forCards(out, node, node.over, (copies) => add(f64.mul(out.number(term), f64.fromI32(copies))), isBounded)
    : forEach(out, node, () => add(out.number(term)));
  return [sum.set(f64.const(0)), loop, sum.get];
}

function size(out: FunctionEmitter, node: NodeOf<"size">): Code {
  const { kind, over, args } = node;
  if (isPile(over)) {
    const row = rowOf(out, over, args[0]);
    return [row.setup, row.size.get];
  }
  if (kind.roster && !over && !kindOf(args[0]).parent) return living(kind.roster);
  const covered = coverage(out, node);
  if (!covered.includes) return [covered.setup, i32.sub(covered.to, covered.from)];
  const count = out.temporary(I32);
  const add = (): Code => count.set(i32.add(count.get, ONE));
  return [count.set(ZERO), forEach(out, { ...node, entity: { type: kind } }, add, covered), count.get];
}

export const ENTITIES = {
  entityAt(out, node) {
    const entity = out.temporary(I32);
    const known = indexOrNone(out, node.args[0], kindOf(node));
    if (known) return [out.failIf(i32.lt(entity.tee(known), ZERO), Fault.BadIndex), entity.get];
    return [setEntity(out, kindOf(node), out.number(node.args[0]), entity), entity.get];
  },
  ancestor: (out, node) => ancestorOf(out, kindOf(node.args[0]), kindOf(node), out.emit(node.args[0])),
  column(out, { values, args }) {
    const { tables } = out.target.memory;
    const first = out.target.shared(values, "column", () => {
      const address = tables.allocate(8 * values.length);
      for (const [index, value] of values.entries()) address.plus(8 * index).write("f64", value);
      return address;
    });
    return f64.load(first, out.offsetOf(args[0], 8));
  },
  size,
  with(out, { kind, entity, args: [index, body] }) {
    const known = indexOrNone(out, index, kind);
    if (known) return when(i32.ge(out.variable(entity).tee(known), ZERO), out.emit(body));
    const isSomeone = f64.ne(SCRATCH.tee(out.number(index)), f64.const(-1));
    return when(isSomeone, [setEntity(out, kind, SCRATCH.get, out.variable(entity)), out.emit(body)]);
  },
  each: (out, node) => (node.args[2] ? forEachInOrder(out, node) : forEach(out, node, () => out.emit(node.args[1]))),
  total,
  extreme(out, node) {
    const {
      beats,
      entity,
      args: [, value, condition],
    } = node;
    const [best, bestValue] = [out.temporary(I32), out.temporary(F64)];
    const weigh = (): Code => {
      const isBetter = COMPARISONS[beats](SCRATCH.tee(out.number(value)), bestValue.get);
      const consider = when(isBetter, [best.set(out.variable(entity).get), bestValue.set(SCRATCH.get)]);
      return condition ? when(out.emit(condition), consider) : consider;
    };
    const search = isPile(node.over) ? forCards(out, node, node.over, weigh) : forEach(out, node, weigh);
    return [best.set(i32.const(-1)), bestValue.set(f64.const(beats === "<" ? Infinity : -Infinity)), search, best.get];
  },
} satisfies Partial<Emitters>;
