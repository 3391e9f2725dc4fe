// Finding entities, and what loops over them add up to.
import { Fault } from "../../generated/layout.ts";
import { kindOf } from "../ir/build.ts";
import { isIndexOrNone } from "../ir/lists.ts";
import type { Node, NodeOf } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import type { Kind } from "../ir/symbols.ts";
import { ancestorOf, coverage, ONE } from "./coverage.ts";
import { forEach, forEachInOrder } from "./each.ts";
import { type Emitters, type FunctionEmitter, SCRATCH } from "./function.ts";
import { countInPairs, extremeInPairs, takesPairs } from "./pairs.ts";
import { forCards, rowOf } from "./piles.ts";
import { exists, living } from "./rosters.ts";
import { guarded, isSpeculated } from "./selection.ts";
import { COMPARISONS } from "./values.ts";
import { type Code, F64, f64, I32, i32, select, type Variable, when, ZERO } from "./wasm/code.ts";

/** Sets `entity`, after failing unless the index is that of one. */
function setEntity(out: FunctionEmitter, kind: Kind, index: Code, entity: Variable): Code {
  const isFraction = f64.ne(SCRATCH.tee(index), f64.fromI32(entity.tee(i32.fromWhole(SCRATCH.get))));
  return [out.failIf(isFraction, Fault.BadIndex), checkEntity(out, kind, entity)];
}

function checkEntity(out: FunctionEmitter, kind: Kind, entity: Variable): Code {
  const isOutside = i32.eqz(i32.below(entity.get, i32.const(kind.entities.length)));
  const isVacant = kind.roster ? out.failIf(i32.eqz(exists(kind.roster, entity.get)), Fault.BadIndex) : [];
  return [out.failIf(isOutside, Fault.BadIndex, entity.set(ZERO)), isVacant];
}

function indexOrNone(out: FunctionEmitter, node: Node, kind: Kind): Code | undefined {
  if (!isIndexOrNone(node, kind)) return undefined;
  if (node.op === "const") return i32.const(node.value);
  return node.type === "number" ? i32.fromWhole(out.emit(node)) : out.emit(node);
}

function countWhere(out: FunctionEmitter, node: NodeOf<"total">): Code {
  const plain = (): Code => {
    const count = out.temporary(I32);
    const add = (copies: Code): Code => count.set(i32.add(count.get, i32.mul(out.emit(node.args[1]), copies)));
    const loop = isPile(node.over) ? forCards(out, node, node.over, add, true) : forEach(out, node, () => add(ONE));
    return [count.set(ZERO), loop, f64.fromI32(count.get)];
  };
  if (!takesPairs(out, node)) return plain();
  const count = out.temporary(F64);
  return [countInPairs(out, node, count, () => count.set(plain())), count.get];
}

function total(out: FunctionEmitter, node: NodeOf<"total">): Code {
  if (node.args[1].type === "truth") return countWhere(out, node);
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

function extreme(out: FunctionEmitter, node: NodeOf<"extreme">): Code {
  const best = out.temporary(I32);
  const plain = (): Code => findExtreme(out, node, best);
  return [takesPairs(out, node) ? extremeInPairs(out, node, best, plain) : plain(), best.get];
}

function findExtreme(out: FunctionEmitter, node: NodeOf<"extreme">, best: Variable): Code {
  const { beats, entity, kind, args } = node;
  const [, value, condition] = args;
  const [bestValue, isBetter] = [out.temporary(F64), out.temporary(I32)];
  const beatsBest = (): Code => COMPARISONS[beats](SCRATCH.tee(out.number(value)), bestValue.get);
  const weigh = (): Code => {
    const consider = when(beatsBest(), [best.set(out.variable(entity).get), bestValue.set(SCRATCH.get)]);
    return condition ? when(out.emit(condition), consider) : consider;
  };
  const weighAlways = (copies = ONE): Code => [
    isBetter.set(i32.and(i32.ne(copies, ZERO), condition ? out.emit(condition) : ONE)),
    isBetter.set(i32.and(isBetter.get, guarded(out, isBetter.get, beatsBest))),
    best.set(select(out.variable(entity).get, best.get, isBetter.get)),
    bestValue.set(f64.select(SCRATCH.get, bestValue.get, isBetter.get)),
  ];
  const isAlways = isSpeculated(out, kind, args.slice(1));
  const step = isAlways ? weighAlways : weigh;
  const search = isPile(node.over) ? forCards(out, node, node.over, step, isAlways) : forEach(out, node, () => step());
  return [best.set(i32.const(-1)), bestValue.set(f64.const(beats === "<" ? Infinity : -Infinity)), search];
}

export const ENTITIES = {
  entityAt(out, node) {
    const [entity, kind, [index]] = [out.temporary(I32), kindOf(node), node.args];
    const known = indexOrNone(out, index, kind);
    if (known) return [out.failIf(i32.lt(entity.tee(known), ZERO), Fault.BadIndex, entity.set(ZERO)), entity.get];
    if (index.type === "integer") return [entity.set(out.emit(index)), checkEntity(out, kind, entity), entity.get];
    return [setEntity(out, kind, out.number(index), entity), entity.get];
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
    if (index.type === "integer" && index.op !== "const") {
      const variable = out.variable(entity);
      const isNone = i32.eq(variable.tee(out.emit(index)), i32.const(-1));
      return when(i32.eqz(isNone), [checkEntity(out, kind, variable), out.emit(body)]);
    }
    const isSomeone = f64.ne(SCRATCH.tee(out.number(index)), f64.const(-1));
    return when(isSomeone, [setEntity(out, kind, SCRATCH.get, out.variable(entity)), out.emit(body)]);
  },
  each: (out, node) => (node.args[2] ? forEachInOrder(out, node) : forEach(out, node, () => out.emit(node.args[1]))),
  total,
  extreme,
} satisfies Partial<Emitters>;
