// The operations of a specialised build, and those that it does on integers.
import { Fault } from "../../../generated/layout.ts";
import type { Address } from "../../ir/image.ts";
import { Effect, type Interval, type Node, type NodeOf, type Op } from "../../ir/nodes.ts";
import { strideOf } from "../../ir/symbols.ts";
import { type Emitters, type FunctionEmitter, SCRATCH } from "../function.ts";
import { STATE } from "../state.ts";
import { roundHalfAway, VALUES } from "../values.ts";
import {
  branchOut,
  type Code,
  choose,
  F64,
  f64,
  I32,
  i32,
  loopWhile,
  rarely,
  select,
  times,
  type Variable,
  when,
  ZERO,
} from "../wasm/code.ts";

/** The block that a function leaves to give up. */
export const GIVE_UP = {};

/**
 * No formula's own code runs while these are in use. One takes a value that is on the stack already, which a local in
 * memory cannot, so a function asks for them before any other.
 */
export function sparesOf(out: FunctionEmitter): Variable[] {
  return out.target.shared(out, "integers", () => [out.temporary(I32), out.temporary(I32)]);
}

const OPERATIONS: Record<string, (a: Code, b: Code) => Code> = {
  "+": i32.add,
  "-": i32.sub,
  "*": i32.mul,
  "%": i32.remainder,
  quotient: i32.divide,
  "&": i32.and,
};

function math(out: FunctionEmitter, node: NodeOf<"math">): Code {
  if (node.type === "number") return VALUES.math(out, node);
  const { name } = node;
  const [first, second] = node.args.map((arg) => out.emit(arg));
  if (name in OPERATIONS) return OPERATIONS[name](first, second);
  if (name === "negate") return i32.sub(ZERO, first);
  const [a, b] = sparesOf(out);
  if (name === "abs") return select(a.tee(first), i32.sub(ZERO, a.get), i32.ge(a.get, ZERO));
  return [first, b.set(second), a.set([]), select(a.get, b.get, (name === "min" ? i32.lt : i32.gt)(a.get, b.get))];
}

/** A wrong guess is no fault of the scenario's, so not even a function that forgives faults may go on. */
function giveUpIf({ context: { guard } }: FunctionEmitter, condition: Code): Code {
  return rarely(condition, guard ? when(guard, branchOut(GIVE_UP)) : branchOut(GIVE_UP));
}

/** Luck seldom gives a number near a half, and only there does it matter how `round` breaks a tie. */
function wholeNumber(out: FunctionEmitter, node: Node): Code {
  if (node.op !== "math" || node.name !== "round" || !(node.effects & Effect.Draws)) return out.number(node);
  const nearest = f64.nearest(SCRATCH.get);
  const isClear = f64.lt(f64.abs(f64.sub(SCRATCH.tee(out.number(node.args[0])), nearest)), f64.const(0.499));
  return choose(F64, isClear, nearest, roundHalfAway(SCRATCH.get));
}

function narrow(out: FunctionEmitter, { isChecked, interval, args: [value] }: NodeOf<"narrow">): Code {
  if (!isChecked) return i32.fromWhole(wholeNumber(out, value));
  const { low, high } = interval as Interval;
  if (value.type === "number") {
    const isInside = i32.and(
      f64.ge(SCRATCH.tee(wholeNumber(out, value)), f64.const(low)),
      f64.le(SCRATCH.get, f64.const(high)),
    );
    return [giveUpIf(out, i32.eqz(isInside)), i32.fromWhole(SCRATCH.get)];
  }
  const [kept] = sparesOf(out);
  const own = value.interval as Interval;
  const above = own.high > high ? giveUpIf(out, i32.gt(kept.get, i32.const(high))) : [];
  const below = own.low < low ? giveUpIf(out, i32.lt(kept.get, i32.const(low))) : [];
  return [kept.set(out.emit(value)), above, below, kept.get];
}

function nonzero(out: FunctionEmitter, node: NodeOf<"nonzero">): Code {
  if (node.type === "number") return VALUES.nonzero(out, node);
  const [kept] = sparesOf(out);
  return [out.failIf(i32.eqz(kept.tee(out.emit(node.args[0]))), Fault.DivisionByZero), kept.get];
}

function item(out: FunctionEmitter, { integers, args: [index] }: NodeOf<"item">): Code {
  const { target } = out;
  const byContents = (): Address =>
    target.shared(target, `${integers}`, () => target.memory.tables.integers([...integers]));
  const first = target.shared(integers, "item", byContents);
  return i32.load(first, times(out.emit(index), 4));
}

const offsetIn = (out: FunctionEmitter, { cell, args }: NodeOf<"read" | "overwrite">): Code =>
  out.offsetOf(args[0], strideOf(cell));

function inside(out: FunctionEmitter, { isCall, args: [holder, body] }: NodeOf<"inside">): Code {
  const afresh = isCall ? { slot: ZERO, stride: 1, pass: undefined } : {};
  return out.within({ ...afresh, holder, isCertain: false }, () => out.emit(body));
}

const loop = (out: FunctionEmitter, { args: [condition, body] }: Node): Code =>
  out.sometimes(() => loopWhile(out.emit(condition), out.emit(body)));

export const INTEGERS = {
  math,
  narrow,
  nonzero,
  item,
  inside,
  loop,
  atClock: (out, { args: [clock, body] }) => out.within({ clock: out.emit(clock) }, () => out.emit(body)),
  lowestBit: (out, { args: [mask] }) => i32.trailingZeros(out.emit(mask)),
  expect: (out, { args: [condition] }) => out.failIf(i32.eqz(out.emit(condition)), Fault.NotFinite),
  read: (out, node) => (node.cell.isInteger ? i32.load(node.cell.address, offsetIn(out, node)) : STATE.read(out, node)),
  overwrite: (out, node) =>
    node.cell.isInteger
      ? i32.store(node.cell.address, out.emit(node.args[1]), offsetIn(out, node))
      : STATE.overwrite(out, node),
} satisfies Partial<Emitters<Op>>;
