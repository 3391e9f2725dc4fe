// Draws that integers alone can decide. Each gives what the general form would.
import { WORD_SCALE } from "../../../generated/layout.ts";
import type { NodeOf } from "../../ir/nodes.ts";
import { fewDice, DRAWS as GENERAL, uniform, word } from "../draws.ts";
import type { Emitters, FunctionEmitter } from "../function.ts";
import { type Code, f64, I32, i32, i64, select, ZERO } from "../wasm/code.ts";

/** Below this, a total times a uniform's 33 bits is exact in an f64. */
const EXACT_TOTAL = 2 ** 20;
const MAX_TOTAL = 2 ** 31 - 1;

/** The uniform is (word + 0.5) / 2³². */
function chance(out: FunctionEmitter, node: NodeOf<"draw">, probability: number): Code {
  const hits = Math.min(Math.max(Math.ceil(probability / WORD_SCALE - 0.5), 0), 1 / WORD_SCALE);
  return i64.above(i64.bits(BigInt(hits)), word(out, node));
}

function die(out: FunctionEmitter, node: NodeOf<"draw">): Code {
  const product = i64.mul(i64.fromU32(out.emit(node.args[1])), word(out, node));
  return i32.add(i32.fromI64(i64.shiftRight(product, i64.const(32))), i32.const(1));
}

/** It counts the running totals that the draw reaches. */
function pick(out: FunctionEmitter, node: NodeOf<"draw">, most: number): Code {
  const sums = node.args.map(() => out.temporary(I32));
  const [total, drawn] = [sums[sums.length - 1].get, out.temporary(I32)];
  const add = node.args.map((weight, index) =>
    sums[index].set(i32.add(sums[index - 1]?.get ?? ZERO, out.emit(weight))),
  );
  const halfSteps = (): Code => i64.add(i64.mul(word(out, node), i64.const(2)), i64.const(1));
  const place =
    most < EXACT_TOTAL
      ? i32.fromI64(i64.shiftRight(i64.mul(halfSteps(), i64.fromU32(total)), i64.const(33)))
      : i32.fromWhole(f64.floor(f64.mul(uniform(out, node), f64.fromI32(total))));
  // Each total that is not reached takes one off, by the sign of the difference.
  const notReached = sums
    .slice(0, -1)
    .map((sum) => i32.add([], i32.shiftRight(i32.sub(drawn.get, sum.get), i32.const(31))));
  return [add, drawn.set(place), select([i32.const(sums.length - 1), notReached], i32.const(-1), total)];
}

function draw(out: FunctionEmitter, node: NodeOf<"draw">): Code {
  const { name, type, args } = node;
  if (name === "chance" && args[0].op === "const") return chance(out, node, args[0].value);
  if (name === "die") return die(out, node);
  if (name === "pick" && args.every(({ type, interval }) => type !== "number" && interval && interval.low >= 0)) {
    const most = args.reduce((sum, { interval }) => sum + (interval?.high ?? Infinity), 0);
    if (most <= MAX_TOTAL) return pick(out, node, most);
  }
  return (name === "dice" && type !== "number" && fewDice(out, node)) || GENERAL.draw(out, node);
}

export const DRAWS = { draw } satisfies Partial<Emitters>;
