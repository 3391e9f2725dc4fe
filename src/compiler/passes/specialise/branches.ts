// A branch that luck decides is mispredicted often, so where both ways are cheap, both are worked out and one is kept.
import { block, choose, get, NOTHING, read } from "../../ir/build.ts";
import { Effect, make, type Node, type Op, withArgs } from "../../ir/nodes.ts";
import { costOf as costBy, usualCost } from "../speculation.ts";
import { join } from "./intervals.ts";
import { after, held, intervalOf, isInteger, isValue, known, negation, ONE, typeFor, ZERO } from "./values.ts";

/** In operations. A loop's term may cost more, since its branch would be taken once for each entity. */
export const MAX_COST = { value: 20, statements: 20, term: 60 };

/** Beyond those that any build works out unasked. None of these writes, or leaves its function. */
const COSTS: Partial<Record<Op, number>> = {
  let: 0,
  set: 0,
  inside: 0,
  pass: 0,
  item: 1,
  copies: 1,
  narrow: 1,
  entityAt: 1,
  if: 2,
};
const MATH_COSTS: Record<string, number> = { floor: 8, ceil: 8, round: 8 };
const DRAW_COSTS: Record<string, number> = { die: 6, chance: 6, uniform: 8 };

function ownCost(node: Node): number | undefined {
  if (node.effects & Effect.Writes) return undefined;
  if (node.op === "distance") return node.link.grid && !node.link.kind.roster ? 3 : undefined;
  if (node.op === "draw") return node.name === "dice" && isInteger(node) ? 10 : DRAW_COSTS[node.name];
  return usualCost(node) ?? (node.op === "math" ? MATH_COSTS[node.name] : COSTS[node.op]);
}

const costOf = (node: Node, limit: number): number => costBy(node, limit, ownCost);

export const isCheap = (node: Node, limit = MAX_COST.term): boolean => costOf(node, limit) <= limit;

export function selection(condition: Node, then: Node, otherwise: Node, op: "select" | "if" = "select"): Node {
  if (condition.op === "const") return condition.value ? then : otherwise;
  if (isValue(then, 1) && isValue(otherwise, 0)) return condition;
  if (isValue(then, 0) && isValue(otherwise, 1)) return negation(condition);
  const interval = join(intervalOf(then), intervalOf(otherwise));
  const type = isInteger(then) && isInteger(otherwise) ? typeFor(interval) : "number";
  return known(make(op, type, [condition, then, otherwise]), interval);
}

/** One of two values. */
export function choice(condition: Node, then: Node, otherwise: Node, limit = MAX_COST.value): Node {
  return selection(
    condition,
    then,
    otherwise,
    costOf(then, limit) + costOf(otherwise, limit) <= limit ? "select" : "if",
  );
}

export function both(a: Node, b: Node, limit?: number): Node {
  return isValue(b, 1) ? a : choice(a, b, ZERO, limit);
}

export const either = (a: Node, b: Node, limit?: number): Node => choice(a, ONE, b, limit);

const statementsOf = (node: Node): Node[] => (node.op === "block" ? node.args.flatMap(statementsOf) : [node]);

function costOfStatement(node: Node, limit: number): number {
  const isWrite = node.op === "set" || (node.op === "overwrite" && node.args[0].args.length === 0);
  if (!isWrite && node.op !== "let") return Infinity;
  return costOf(node.args[node.args.length - 1], limit) + (isWrite ? 3 : 0);
}

/** A statement that runs in any case, and changes nothing unless the condition holds. */
function predicated(condition: Node, node: Node): Node {
  const value = node.args[node.args.length - 1];
  if (node.op === "let" && !(value.effects & Effect.MayFail)) return node;
  const old = node.op === "overwrite" ? read(node.cell, node.args[0]) : node.op === "set" ? get(node.local) : ZERO;
  const type = node.op === "let" ? node.local.type : old.type;
  return withArgs(node, node.args.with(-1, make("select", type, [condition, value, old])));
}

/** One of two lists of statements. */
export function conditional(condition: Node, then: Node, otherwise = NOTHING, limit = MAX_COST.statements): Node {
  if (condition.op === "const") return condition.value ? then : otherwise;
  const [ifSo, ifNot] = [statementsOf(then), statementsOf(otherwise)];
  if ([...ifSo, ...ifNot].reduce((cost, node) => cost + costOfStatement(node, limit), 0) > limit)
    return otherwise === NOTHING ? nested(condition, then) : choose(condition, then, otherwise);
  const [holds, setup] = held(condition);
  return after(
    setup,
    block([...ifSo.map((node) => predicated(holds, node)), ...ifNot.map((node) => predicated(negation(holds), node))]),
  );
}

/** V8 compiles `a and b` to a value that it then tests again. */
export function nested(condition: Node, then: Node): Node {
  if (condition.op === "const") return condition.value ? then : NOTHING;
  const [a, b, otherwise] = condition.args;
  return condition.op === "if" && isValue(otherwise, 0) ? nested(a, nested(b, then)) : choose(condition, then);
}
