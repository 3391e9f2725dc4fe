// How large a value can be, which shows where a check for overflow could never fail.
import type { Node } from "../ir/nodes.ts";
import type { Cell } from "../ir/symbols.ts";

const LARGEST = Number.MAX_VALUE;
/** More than any i32, and so than the entities or cards of any loop. */
const INTEGERS = 2 ** 32;
/** Deeper nodes count as unknown, so that a long formula is not measured again at each of its checks. */
const MAX_DEPTH = 8;

/**
 * No less than the node's absolute value, or Infinity if it may not be finite. Rounding is monotonic, so the bounds can
 * take the same arithmetic as the values: the largest number plus 6 is still the largest number.
 */
export function magnitudeOf(node: Node, depth = 0): number {
  if (node.op === "const") return Number.isNaN(node.value) ? Infinity : Math.abs(node.value);
  if (node.type !== "number") return node.type === "truth" ? 1 : INTEGERS;
  if (depth > MAX_DEPTH) return Infinity;
  const of = (arg: Node): number => magnitudeOf(arg, depth + 1);
  const { args } = node;
  switch (node.op) {
    case "read":
    case "base":
      return holdsFinite(node.cell) ? LARGEST : Infinity;
    case "get":
      return node.local.magnitude ?? Infinity;
    case "column":
    case "times":
      return LARGEST;
    case "finite":
      return Math.min(LARGEST, of(args[0]));
    case "site":
    case "block":
    case "nonzero":
      return of(args[args.length - 1]);
    case "if":
    case "select":
      return Math.max(of(args[1]), of(args[2]));
    case "orElse":
      return args[0].op === "table" && args[0].name === "lookup" ? Math.max(LARGEST, of(args[1])) : Infinity;
    case "total":
      return 2 * INTEGERS * of(args[1]);
    case "switch":
      return args.slice(1).reduce((most, arg) => Math.max(most, of(arg)), 0);
    case "draw":
      if (node.name === "dice" && args.every((arg) => arg.op === "const" && arg.value >= 1 && arg.value < 2 ** 20))
        return of(args[0]) * of(args[1]) * 4;
      return node.name === "uniform" ? 2 * (of(args[0]) + of(args[1])) : Infinity;
    case "math":
      return ofMath(node.name, args, args.map(of));
    default:
      return Infinity;
  }
}

function holdsFinite({ role }: Cell): boolean {
  return role.type === "fixed" ? role.isFinite === true : ["var", "parameter", "stock"].includes(role.type);
}

function ofMath(name: string, args: readonly Node[], sizes: number[]): number {
  if (sizes.includes(Infinity)) return Infinity;
  const largest = sizes.reduce((a, b) => Math.max(a, b));
  if (["min", "max", "abs", "negate"].includes(name)) return largest;
  if (["floor", "ceil", "round"].includes(name)) return largest + 1;
  if (name === "+" || name === "-") return sizes.reduce((a, b) => a + b);
  if (args.length !== 2) return Infinity;
  if (name === "*") return sizes[0] * sizes[1];
  if (args[1].op !== "const" || sizes[1] === 0) return Infinity;
  return name === "/" ? sizes[0] / sizes[1] : name === "%" ? sizes[1] : Infinity;
}

export const isAlwaysFinite = (node: Node): boolean => magnitudeOf(node) < Infinity;
