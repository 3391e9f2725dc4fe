// Makes values whose intervals are known. One that can be only one number is a literal, and a whole one is an integer.
// The sign of a zero is lost on the way, which no formula can tell.
import { block, constant, declare, get } from "../../ir/build.ts";
import { Effect, type Interval, type Local, type MathName, make, type Node, type Type } from "../../ir/nodes.ts";
import type { Comparison } from "../../syntax/expression.ts";
import {
  ANYTHING,
  contains,
  exactly,
  heldTo,
  INTEGERS,
  isBounded,
  isExact,
  ofComparison,
  ofMath,
  TRUTHS,
  wholes,
} from "./intervals.ts";

const INTEGER_MATHS = new Set<MathName>(["+", "-", "*", "%", "quotient", "min", "max", "negate", "abs"]);

export const intervalOf = ({ interval }: Node): Interval => interval ?? ANYTHING;
export const isInteger = ({ type }: Node): boolean => type !== "number" && type !== "void";
export const isValue = (node: Node, value: number): boolean => node.op === "const" && node.value === value;
export const hasEffect = ({ effects }: Node): boolean => (effects & (Effect.Writes | Effect.MayFail)) !== 0;

export function typeFor(interval: Interval): Type {
  return contains(TRUTHS, interval) ? "truth" : contains(INTEGERS, interval) ? "integer" : "number";
}

export function literal(value: number): Node {
  const interval = exactly(value);
  return { ...constant(value + 0, typeFor(interval)), interval };
}

export const [ZERO, ONE, NOBODY] = [0, 1, -1].map(literal);

export function known(node: Node, interval: Interval): Node {
  if (isExact(interval) && !hasEffect(node)) return literal(interval.low);
  if (node.type !== "number" || !contains(INTEGERS, interval)) return { ...node, interval };
  return { ...make("narrow", "integer", [{ ...node, interval }], { isChecked: false }), interval };
}

/** A whole number as an integer in this interval. If its own does not show that it is one, the build gives up unless it is. */
export function narrowed(value: Node, interval: Interval): Node {
  const own = intervalOf(value);
  if (isInteger(value) && contains(interval, own)) return value;
  const node = make("narrow", "integer", [value], { isChecked: true });
  return { ...node, effects: node.effects | Effect.MayFail, interval: { ...heldTo(own, interval), isWhole: true } };
}

/** Statements, and then a value or one more statement. */
export function after(statements: readonly Node[], last: Node): Node {
  const all = block([...statements, last]);
  return all.args.length === 1 ? all.args[0] : { ...all, interval: last.interval };
}

/** A value that may be used many times, and the statements that work it out once. */
export function held(value: Node): [use: Node, setup: Node[]] {
  if (value.op === "const" || value.op === "self" || (value.op === "get" && !value.local.isChanged)) return [value, []];
  const local: Local = { type: value.type };
  return [known(get(local), intervalOf(value)), [declare(local, value)]];
}

export function using(value: Node, build: (use: Node) => Node): Node {
  const [use, setup] = held(value);
  return after(setup, build(use));
}

/** The argument that is the result already, if the other makes no difference. */
function unchangedBy(name: MathName, a: Node, b: Node): Node | undefined {
  const [x, y] = [intervalOf(a), intervalOf(b)];
  if (name === "+") return isValue(b, 0) ? a : isValue(a, 0) ? b : undefined;
  if (name === "*") return isValue(b, 1) ? a : isValue(a, 1) ? b : undefined;
  if (name === "-" || name === "/") return isValue(b, name === "-" ? 0 : 1) ? a : undefined;
  if (name === "floor" || name === "ceil" || name === "round") return x.isWhole ? a : undefined;
  if ((name !== "min" && name !== "max") || !isBounded(x) || !isBounded(y)) return undefined;
  const [lower, upper] = x.high <= y.low ? [a, b] : y.high <= x.low ? [b, a] : [];
  const [kept, dropped] = name === "min" ? [lower, upper] : [upper, lower];
  return dropped && !hasEffect(dropped) ? kept : undefined;
}

const isPlainDivision = ([a, b]: readonly Node[]): boolean =>
  isInteger(a) && isInteger(b) && intervalOf(a).low >= 0 && intervalOf(b).low > 0;

/** Of one or two arguments. */
export function arithmetic(name: MathName, ...args: Node[]): Node {
  const [a, b = a] = args;
  const unchanged = unchangedBy(name, a, b);
  if (unchanged) return unchanged;
  const interval = ofMath(name, intervalOf(a), intervalOf(b));
  const isSigned = name === "%" && !isPlainDivision(args);
  if (INTEGER_MATHS.has(name) && args.every(isInteger) && contains(INTEGERS, interval) && !isSigned)
    return known(make("math", "integer", args, { name }), interval);
  const plain = name === "min" ? "lesser" : name === "max" ? "greater" : name;
  return known(make("math", "number", args, { name: isBounded(interval) ? plain : name }), interval);
}

export function flooredDivision(a: Node, b: Node): Node {
  return isPlainDivision([a, b]) ? arithmetic("quotient", a, b) : arithmetic("floor", arithmetic("/", a, b));
}

export function comparison(a: Node, operator: Comparison, b: Node): Node {
  // A quotient of integers never rounds onto a whole number, so `hp < full / 2` is exactly `hp * 2 < full`.
  if (isInteger(a) && b.op === "math" && b.name === "/" && b.args.every(isInteger) && intervalOf(b.args[1]).low > 0) {
    const product = arithmetic("*", a, b.args[1]);
    // That swaps the two, and a missing value must not take a fault's place.
    if (isInteger(product) && !b.args.every(hasEffect)) return comparison(product, operator, b.args[0]);
  }
  const isTest = (operator === "!=" || operator === "==") && isValue(b, 0) && a.type === "truth";
  if (isTest) return operator === "!=" ? a : negation(a);
  return known(make("compare", "truth", [a, b], { operator }), ofComparison(intervalOf(a), operator, intervalOf(b)));
}

export function negation(truth: Node): Node {
  return known(make("not", "truth", [truth]), ofMath("-", exactly(1), intervalOf(truth)));
}

export function expect(condition: Node): Node {
  return isValue(condition, 1) ? block([]) : make("expect", "void", [condition]);
}

function intervalAmong(integers: Int32Array, { low, high }: Interval): Interval {
  const possible = integers.subarray(Math.max(0, low), high + 1).toSorted();
  return wholes(possible[0] ?? 0, possible.at(-1) ?? 0);
}

/** One of these numbers, by its index. */
export function itemOf(integers: Int32Array, index: Node, interval = intervalAmong(integers, intervalOf(index))): Node {
  return known(make("item", typeFor(interval), [index], { integers }), interval);
}
