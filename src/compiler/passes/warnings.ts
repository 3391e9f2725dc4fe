// Comparisons that are legal, but surely not what was meant.
import type { Finding } from "../../scenario/problem.ts";
import { isSame, type NodeOf, walk } from "../ir/nodes.ts";
import type { Kind, Site } from "../ir/symbols.ts";
import type { Uses } from "./uses.ts";

function chained({ operator, args: [left] }: NodeOf<"compare">): string | undefined {
  if (left.op !== "compare" || ![left.operator, operator].every((one) => /[<>]/.test(one))) return undefined;
  return `this compares the 1 or 0 of a comparison; for a range, write a ${left.operator} b and b ${operator} c`;
}

/** In `count(u, side != u.side)`, both names are the entity being counted. */
function withItself({ operator, args: [left, right] }: NodeOf<"compare">, { owner }: Site): string | undefined {
  if (left.op === "const" || !isSame(left, right)) return undefined;
  let inner: Kind | undefined;
  walk(left, ({ op, type }) => {
    if (op === "get" && typeof type === "object") inner = type;
  });
  const message = `this compares a value with itself, so it ${/^[=<>]=$/.test(operator) ? "always" : "never"} holds`;
  if (!inner) return message;
  const outer = owner.parent
    ? `write self.NAME for the ${owner.id} whose formula this is`
    : "keep the outer value in a let";
  return `${message}; here both sides mean the innermost ${inner.id}, so ${outer}`;
}

export function warningsOf({ comparisons }: Uses): Finding[] {
  return comparisons.flatMap(({ node, site }) => {
    const message = chained(node) ?? withItself(node, site);
    return message ? [{ path: site.path, offset: node.at, message, warning: true }] : [];
  });
}
