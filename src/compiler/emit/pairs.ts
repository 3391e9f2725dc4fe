// A loop whose terms only read takes two entities at a time, with no branch. Its checks only note that one of them
// might have failed, and the plain loop then runs instead, to find out.
import type { Address } from "../ir/image.ts";
import { Effect, type Loop, type Node, type NodeOf } from "../ir/nodes.ts";
import { COUNT_BYTES, countOffset, isPile } from "../ir/piles.ts";
import { strideOf } from "../ir/symbols.ts";
import { areSpeculative } from "../passes/speculation.ts";
import type { FunctionEmitter } from "./function.ts";
import { countTo } from "./unrolling.ts";
import { type Code, f64, I32, i32, rarely, select, times, V128, type Variable } from "./wasm/code.ts";
import { f64x2, v128 } from "./wasm/vectors.ts";

type LoopNode = Loop & Pick<Node, "args">;

export const COMPARISONS = {
  "==": f64x2.eq,
  "!=": f64x2.ne,
  "<": f64x2.lt,
  "<=": f64x2.le,
  ">": f64x2.gt,
  ">=": f64x2.ge,
};
const MATHS: Record<string, (...args: Code[]) => Code> = {
  "+": f64x2.add,
  "-": f64x2.sub,
  "*": f64x2.mul,
  "/": f64x2.div,
  negate: f64x2.neg,
  abs: f64x2.abs,
  min: f64x2.min,
  max: f64x2.max,
  lesser: f64x2.pseudoMin,
  greater: f64x2.pseudoMax,
};
const BRANCHES = new Set(["site", "block", "not", "compare", "math", "finite", "nonzero", "select"]);

const both = (value: number): Code => f64x2.splat(f64.const(value));
const sumOfLanes = ({ get }: Variable): Code => f64.add(f64x2.lane(get, 0), f64x2.lane(get, 1));
const isPlain = ({ op }: Node): boolean => op === "const" || op === "self" || op === "get";
const isEntityOf = ({ entity }: Loop, node: Node): boolean => node.op === "get" && node.local === entity;

function isPairable(loop: Loop, node: Node): boolean {
  if (BRANCHES.has(node.op)) return node.type !== "void" && node.args.every((arg) => isPairable(loop, arg));
  if (!node.args.some((arg) => isEntityOf(loop, arg))) return node.args.every(isPlain);
  return node.op === "read" && node.type === "number" && strideOf(node.cell) === 8;
}

/** For a whole kind whose entities stay, or for a pile. */
export function takesPairs(out: FunctionEmitter, loop: LoopNode): boolean {
  const [holder, ...terms] = loop.args;
  const { kind, over } = loop;
  const isWhole = over
    ? isPile(over) && !out.addsUp(over)
    : !kind.roster && typeof holder.type === "object" && !holder.type.parent;
  if (out.source.isTrial || !isWhole || !isPlain(holder) || kind.entities.length < 3) return false;
  return areSpeculative(terms, { inLoop: true }) && terms.every((term) => isPairable(loop, term));
}

/** No formula's own code runs within such a loop, so all those of a function share these. */
type Spares = Record<"indexes" | "doubt" | "checked" | "value" | "mask" | "first" | "second" | "counter", Variable>;

function sparesOf(out: FunctionEmitter): Spares {
  return out.target.shared(out, "pairs", () => {
    const vectors = ["indexes", "doubt", "checked", "value", "mask", "first", "second"];
    return {
      ...Object.fromEntries(vectors.map((name) => [name, out.temporary(V128)])),
      counter: out.temporary(I32),
    } as Spares;
  });
}

/** The terms of one pass. If it `isSingle`, both lanes hold the last of an odd number of entities. */
class Pair {
  readonly #out: FunctionEmitter;
  readonly #loop: LoopNode;
  readonly #spares: Spares;
  readonly isSingle: boolean;

  constructor(out: FunctionEmitter, loop: LoopNode, isSingle: boolean) {
    this.#out = out;
    this.#loop = loop;
    this.#spares = sparesOf(out);
    this.isSingle = isSingle;
  }

  offset(itemBytes: number): Code {
    return times(this.#spares.counter.get, 2 * itemBytes);
  }

  /** For a sum, in which no entity may count twice. */
  once(terms: Code): Code {
    return this.isSingle ? f64x2.of(f64x2.lane(terms, 0), f64.const(0)) : terms;
  }

  /** Of a pile's two designs. */
  get copies(): Code | undefined {
    const { over, args } = this.#loop;
    if (!isPile(over)) return undefined;
    const offset = i32.add(this.#out.offsetOf(args[0], over.stride), this.offset(COUNT_BYTES));
    return f64x2.fromI32(
      (this.isSingle ? v128.loadSplat32 : v128.loadSplat64)(over.address.plus(countOffset(0)), offset),
    );
  }

  number(node: Node): Code {
    const { indexes, checked, doubt } = this.#spares;
    if (isEntityOf(this.#loop, node)) return indexes.get;
    if (node.op === "read" && isEntityOf(this.#loop, node.args[0]))
      return (this.isSingle ? v128.loadSplat64 : v128.load)(node.cell.address, this.offset(8));
    if (!BRANCHES.has(node.op)) return f64x2.splat(this.#out.number(node));
    if (node.type === "truth") return v128.and(this.mask(node), both(1));

    const [first, second, third] = node.args;
    if (node.op === "select") return v128.select(this.number(second), this.number(third), this.mask(first));
    if (node.op === "math") {
      const [apply, values] = [MATHS[node.name], node.args.map((arg) => this.number(arg))];
      return values.length === 1 ? apply(values[0]) : values.reduce((a, b) => apply(a, b));
    }
    if (node.op !== "finite" && node.op !== "nonzero") return this.number(node.args[node.args.length - 1]);
    const isBad = node.op === "finite" ? f64x2.sub(checked.get, checked.get) : f64x2.eq(checked.get, both(0));
    return [checked.tee(this.number(first)), doubt.set(v128.or(doubt.get, isBad))];
  }

  mask(node: Node): Code {
    const [first, second, third] = node.args;
    if (node.op === "compare") return COMPARISONS[node.operator](this.number(first), this.number(second));
    if (node.op === "not") return v128.not(this.mask(first));
    if (node.op === "site" || node.op === "block") return this.mask(node.args[node.args.length - 1]);
    if (node.op !== "select") return f64x2.ne(this.number(node), both(0));
    if (third.op === "const" && !third.value) return v128.and(this.mask(first), this.mask(second));
    if (second.op === "const" && second.value) return v128.or(this.mask(first), this.mask(third));
    return v128.select(this.mask(second), this.mask(third), this.mask(first));
  }
}

/** `finish` uses what the passes found, and `plain` does the whole job one entity at a time. */
function forPairs(
  out: FunctionEmitter,
  loop: LoopNode,
  pass: (pair: Pair) => Code,
  finish: Code,
  plain: () => Code,
): Code {
  const { indexes, doubt, counter } = sparesOf(out);
  const count = loop.kind.entities.length;
  const step = [pass(new Pair(out, loop, false)), indexes.set(f64x2.add(indexes.get, both(2)))];
  const last = [counter.set(i32.const(count >> 1)), indexes.set(both(count - 1)), pass(new Pair(out, loop, true))];
  const mayFail = loop.args.some(({ effects }) => effects & Effect.MayFail);
  return [
    doubt.set(both(0)),
    indexes.set(f64x2.of(f64.const(0), f64.const(1))),
    countTo(out, count >> 1, counter, step),
    count % 2 === 1 ? last : [],
    finish,
    mayFail ? rarely(v128.isAnySet(doubt.get), out.within({ isRare: true }, plain)) : [],
  ];
}

export function countInPairs(out: FunctionEmitter, node: NodeOf<"total">, count: Variable, plain: () => Code): Code {
  const { first: sums } = sparesOf(out);
  const pass = (pair: Pair): Code => {
    const counted = v128.and(pair.mask(node.args[1]), pair.copies ?? both(1));
    return sums.set(f64x2.add(sums.get, pair.once(counted)));
  };
  const finish = count.set(sumOfLanes(sums));
  return [sums.set(both(0)), forPairs(out, node, pass, finish, plain)];
}

export function siftInPairs(out: FunctionEmitter, node: NodeOf<"sift">, plain: () => Code): Code {
  const { first: sums, value: kept } = sparesOf(out);
  const { sieve } = node.over;
  const pass = (pair: Pair): Code => {
    const keep = (lane: number): Code =>
      i32.store(sieve.plus(countOffset(lane)), i32.fromWhole(f64x2.lane(kept.get, lane)), pair.offset(COUNT_BYTES));
    return [
      kept.set(v128.and(pair.mask(node.args[1]), pair.copies as Code)),
      (pair.isSingle ? [0] : [0, 1]).map(keep),
      sums.set(f64x2.add(sums.get, pair.once(kept.get))),
    ];
  };
  return [sums.set(both(0)), forPairs(out, node, pass, i32.store(sieve, i32.fromWhole(sumOfLanes(sums))), plain)];
}

/** Each lane keeps its own best, and the lower index wins a tie between them. */
export function extremeInPairs(out: FunctionEmitter, node: NodeOf<"extreme">, best: Variable, plain: () => Code): Code {
  const { first: values, second: entities, value, mask, indexes } = sparesOf(out);
  const [, term, condition] = node.args;
  const pass = (pair: Pair): Code => {
    const { copies } = pair;
    const filters = [...(condition ? [pair.mask(condition)] : []), ...(copies ? [f64x2.ne(copies, both(0))] : [])];
    const beats = COMPARISONS[node.beats](value.tee(pair.number(term)), values.get);
    return [
      mask.set(filters.reduce((a, b) => v128.and(a, b), beats)),
      values.set(v128.select(value.get, values.get, mask.get)),
      entities.set(v128.select(indexes.get, entities.get, mask.get)),
    ];
  };
  const [a, b] = [0, 1].map((lane) => f64x2.lane(values.get, lane));
  const [ofA, ofB] = [0, 1].map((lane) => i32.fromWhole(f64x2.lane(entities.get, lane)));
  const [beats, equals] = node.beats === "<" ? [f64.lt, f64.le] : [f64.gt, f64.ge];
  const finish = best.set(select(ofB, ofA, i32.or(beats(b, a), i32.and(equals(b, a), i32.lt(ofB, ofA)))));
  const start = [values.set(both(node.beats === "<" ? Infinity : -Infinity)), entities.set(both(-1))];
  return [start, forPairs(out, node, pass, finish, plain)];
}

/** `weights` must have room for an even number. */
export function weighInPairs(out: FunctionEmitter, node: LoopNode, weights: Address, plain: () => Code): Code {
  const pass = (pair: Pair): Code =>
    v128.store(weights, f64x2.pseudoMax(both(0), pair.number(node.args[1])), pair.offset(8));
  return forPairs(out, node, pass, [], plain);
}
