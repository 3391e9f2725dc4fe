// A condition times a weight, as a deck has for hundreds of cards. A vector's comparison gives a mask that keeps or clears
// the weight, in half the instructions that it takes to make a 0 or a 1 and multiply by it.
import type { Address } from "../ir/image.ts";
import type { Node, NodeOf } from "../ir/nodes.ts";
import { addressOf } from "../ir/symbols.ts";
import type { FunctionEmitter } from "./function.ts";
import { COMPARISONS } from "./pairs.ts";
import { type Code, ZERO } from "./wasm/code.ts";
import { f64x2, v128 } from "./wasm/vectors.ts";

const isZero = (node: Node): boolean => node.op === "const" && node.value === 0;
const isFixedRead = (node: Node): boolean =>
  node.op === "read" && node.type === "number" && node.args[0].op === "const";
const withinSites = (node: Node): Node => (node.op === "site" ? withinSites(node.args[0]) : node);

/** Comparisons of values at fixed places and literals, joined by `and`. */
function isMaskable(condition: Node): boolean {
  const { op, args } = withinSites(condition);
  if (op === "select") return isZero(args[2]) && isMaskable(args[0]) && isMaskable(args[1]);
  return op === "compare" && args.every((arg) => arg.op === "const" || isFixedRead(arg));
}

/** A finite number that is not negative, so that 0 times it is 0. */
const isWeight = (node: Node): boolean =>
  (node.op === "load" && node.isAmount === true) ||
  (isFixedRead(node) && node.op === "read" && node.cell.role.type === "parameter" && node.cell.role.range.low >= 0);

/** Even a literal is loaded, which is one instruction where building it is three. */
function placeOf({ target }: FunctionEmitter, node: Node): Address {
  const { tables } = target.memory;
  if (node.op === "const") return target.shared(tables, node.value, () => tables.number(node.value));
  if (node.op === "load") return node.address;
  const { cell, args } = node as NodeOf<"read">;
  return addressOf(cell, (args[0] as NodeOf<"const">).value);
}

const inBothLanes = (out: FunctionEmitter, node: Node): Code => v128.loadSplat64(placeOf(out, node), ZERO);

function maskOf(out: FunctionEmitter, condition: Node): Code {
  const node = withinSites(condition);
  const [first, second] = node.args;
  return node.op === "compare"
    ? COMPARISONS[node.operator](inBothLanes(out, first), inBothLanes(out, second))
    : v128.and(maskOf(out, first), maskOf(out, second));
}

/** Undefined for any other product. */
export function maskedProduct(out: FunctionEmitter, [condition, weight, ...others]: readonly Node[]): Code | undefined {
  if (others.length > 0 || out.source.isTrial || !isMaskable(condition) || !isWeight(weight)) return undefined;
  return f64x2.lane(v128.and(maskOf(out, condition), inBothLanes(out, weight)), 0);
}
