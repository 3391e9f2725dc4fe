// Comparisons that are legal, but surely not what was meant.
import type { Finding } from "../../scenario/problem.ts";
import type { NodeOf } from "../ir/nodes.ts";
import type { Uses } from "./uses.ts";

function chained({ operator, args: [left] }: NodeOf<"compare">): string | undefined {
  if (left.op !== "compare" || ![left.operator, operator].every((one) => /[<>]/.test(one))) return undefined;
  return `this compares the 1 or 0 of a comparison; for a range, write a ${left.operator} b and b ${operator} c`;
}

export function warningsOf({ comparisons }: Uses): Finding[] {
  return comparisons.flatMap(({ node, site }) => {
    const message = chained(node);
    return message ? [{ path: site.path, offset: node.at, message, warning: true }] : [];
  });
}
