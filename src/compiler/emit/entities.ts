// Finding entities, and loops over them.
import { Fault, Turn } from "../../generated/layout.ts";
import { get, kindOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import { isSame, type Loop, type Node, type NodeOf } from "../ir/nodes.ts";
import { ancestorsOf, type Kind } from "../ir/symbols.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { SCRATCH } from "./function.ts";
import { COMPARISONS } from "./values.ts";
import { type Code, F64, f64, I32, i32, loopWhile, times, type Variable, when, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** The positions that a loop goes through. */
interface Coverage {
  from: Code;
  to: Code;
  entityAt(position: Code): Code;
}

export function coverage(out: FunctionEmitter, kind: Kind, holder: Node): Coverage {
  const outer = kindOf(holder);
  if (!outer.parent) return { from: ZERO, to: i32.const(kind.entities.length), entityAt: (position) => position };

  // Entity i of the outer kind holds `members[starts[i]]` up to `members[starts[i + 1]]`.
  const [starts, members] = out.target.shared(outer, kind, () => {
    const groups: number[][] = outer.entities.map(() => []);
    for (const [index, ancestor] of ancestorsOf(kind, outer).entries()) groups[ancestor].push(index);
    const firsts = [0];
    for (const group of groups) firsts.push(firsts[firsts.length - 1] + group.length);
    return [firsts, groups.flat()].map((values) => out.target.memory.tables.integers(values));
  });
  return {
    from: i32.load(starts, out.offsetOf(holder, 4)),
    to: i32.load(starts.plus(4), out.offsetOf(holder, 4)),
    entityAt: (position) => i32.load(members, times(position, 4)),
  };
}

/** Runs `body` inside each covered entity in turn. Draws there come from that entity's own streams. */
export function forEach(
  out: FunctionEmitter,
  loop: Loop & Pick<Node, "args">,
  body: (position: Code) => Code,
  covered?: Coverage,
): Code {
  const {
    kind,
    entity,
    args: [holder],
  } = loop;
  const { from, to, entityAt } = covered ?? coverage(out, kind, holder);
  const [position, end] = [out.temporary(I32), out.temporary(I32)];
  const inside = (): Code => out.within({ holder: get(entity) }, () => body(position.get));
  // An entity may be reached from several outer ones, unless it lies within just this one.
  const outer = out.context.holder;
  const step = isSame(holder, outer) ? inside() : out.inPass(kindOf(outer).entities.length, out.emit(outer), inside);
  const enter = out.variable(entity).set(entityAt(position.get));
  const advance = position.set(i32.add(position.get, i32.const(1)));
  return [position.set(from), end.set(to), loopWhile(i32.lt(position.get, end.get), [enter, step, advance])];
}

/** Lists a turn for each covered entity, sorts them, and then covers the list. */
function forEachInOrder(out: FunctionEmitter, node: NodeOf<"each">): Code {
  const [, body, order] = node.args;
  const turns = out.target.memory.scratch.allocate(Turn.size * node.kind.entities.length);
  const field = (name: keyof typeof Turn.fields): Address => turns.plus(Turn.fields[name].offset);
  const count = out.temporary(I32);
  const offset = times(count.get, Turn.size);
  const addTurn = (position: Code): Code => [
    f64.store(field("key"), out.number(order), offset),
    i32.store(field("position"), position, offset),
    i32.store(field("entity"), out.variable(node.entity).get, offset),
    count.set(i32.add(count.get, i32.const(1))),
  ];
  const loopState = [
    out.context.loopState ?? [],
    callCore("trialValues", i32.const(field("key")), times(count.get, 2), i32.const(8)),
  ];
  const sorted: Coverage = {
    from: ZERO,
    to: count.get,
    entityAt: (turn) => i32.load(field("entity"), times(turn, Turn.size)),
  };
  return [
    count.set(ZERO),
    out.within({ loopState }, () => forEach(out, node, addTurn)),
    callCore("sortTurns", i32.const(turns), count.get),
    out.within({ loopState }, () => forEach(out, node, () => out.emit(body), sorted)),
  ];
}

/** Sets `entity`, after failing unless the index is that of one. */
function setEntity(out: FunctionEmitter, kind: Kind, index: Code, entity: Variable): Code {
  const isFraction = f64.ne(SCRATCH.tee(index), f64.fromI32(entity.tee(i32.fromF64(SCRATCH.get))));
  const isOutside = i32.or(i32.lt(entity.get, ZERO), i32.ge(entity.get, i32.const(kind.entities.length)));
  return out.failIf(i32.or(isFraction, isOutside), Fault.BadIndex);
}

export const ENTITIES = {
  entityAt(out, node) {
    const entity = out.temporary(I32);
    return [setEntity(out, kindOf(node), out.number(node.args[0]), entity), entity.get];
  },
  ancestor(out, node) {
    const [kind, outer] = [kindOf(node.args[0]), kindOf(node)];
    const table = out.target.shared(kind, outer, () => out.target.memory.tables.integers(ancestorsOf(kind, outer)));
    return i32.load(table, out.offsetOf(node.args[0], 4));
  },
  column(out, { values, args }) {
    const { tables } = out.target.memory;
    const first = out.target.shared(values, "column", () => {
      const address = tables.allocate(8 * values.length);
      for (const [index, value] of values.entries()) address.plus(8 * index).write("f64", value);
      return address;
    });
    return f64.load(first, out.offsetOf(args[0], 8));
  },
  size(out, { kind, args }) {
    const { from, to } = coverage(out, kind, args[0]);
    return i32.sub(to, from);
  },
  with(out, { kind, entity, args: [index, body] }) {
    const isSomeone = f64.ne(SCRATCH.tee(out.number(index)), f64.const(-1));
    return when(isSomeone, [setEntity(out, kind, SCRATCH.get, out.variable(entity)), out.emit(body)]);
  },
  each: (out, node) => (node.args[2] ? forEachInOrder(out, node) : forEach(out, node, () => out.emit(node.args[1]))),
  total(out, node) {
    const total = out.temporary(F64);
    const add = (): Code => total.set(f64.add(total.get, out.number(node.args[1])));
    return [total.set(f64.const(0)), forEach(out, node, add), total.get];
  },
  extreme(out, node) {
    const {
      beats,
      entity,
      args: [, value, condition],
    } = node;
    const [best, bestValue] = [out.temporary(I32), out.temporary(F64)];
    const search = forEach(out, node, () => {
      const isBetter = COMPARISONS[beats](SCRATCH.tee(out.number(value)), bestValue.get);
      const consider = when(isBetter, [best.set(out.variable(entity).get), bestValue.set(SCRATCH.get)]);
      return condition ? when(out.emit(condition), consider) : consider;
    });
    return [best.set(i32.const(-1)), bestValue.set(f64.const(beats === "<" ? Infinity : -Infinity)), search, best.get];
  },
} satisfies Partial<Emitters>;
