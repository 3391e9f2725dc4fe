// Which values may be worked out even when they are not wanted. A branch that luck decides is mispredicted often, and
// each time costs as much as thirty operations.
import type { Node, Op } from "../ir/nodes.ts";

const MAX_COST = 20;

/** Each of these changes nothing, and reads only memory that is there. The emitter holds back a fault in one. */
const COSTS: Partial<Record<Op, number>> = {
  const: 0,
  self: 0,
  get: 0,
  site: 0,
  block: 0,
  read: 1,
  column: 1,
  ancestor: 1,
  active: 1,
  ended: 1,
  exists: 1,
  not: 1,
  compare: 1,
  finite: 1,
  nonzero: 1,
  select: 1,
};
const MATH_COSTS: Record<string, number> = {
  "+": 1,
  "-": 1,
  "*": 1,
  "/": 3,
  negate: 1,
  abs: 1,
  min: 2,
  max: 2,
  lesser: 1,
  greater: 1,
};

export const usualCost = (node: Node): number | undefined =>
  node.op === "math" ? MATH_COSTS[node.name] : COSTS[node.op];

/** In operations. It stops counting soon after `limit`. */
export function costOf(node: Node, limit: number, ownCost = usualCost): number {
  let cost = ownCost(node) ?? Infinity;
  for (let index = 0; index < node.args.length && cost <= limit; index++)
    cost += costOf(node.args[index], limit - cost, ownCost);
  return cost;
}

/** The terms of a loop may cost more, since they would take several branches. */
export function areSpeculative(nodes: readonly Node[], { inLoop = false } = {}): boolean {
  const limit = inLoop ? 2.5 * MAX_COST : MAX_COST;
  return nodes.reduce((cost, node) => cost + costOf(node, limit), 0) <= limit;
}
