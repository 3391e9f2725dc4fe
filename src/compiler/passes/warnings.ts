// Comparisons that are legal, but surely not what was meant.
import type { Finding } from "../../scenario/problem.ts";
import { listOf, NONE } from "../ir/lists.ts";
import { isSame, type NodeOf, walk } from "../ir/nodes.ts";
import type { Kind, NameList, Site } from "../ir/symbols.ts";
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

function acrossLists({ args }: NodeOf<"compare">): string | undefined {
  const lists = args.map(listOf);
  const [a, b] = lists;
  if (a && b && a !== b && args.some((arg) => arg.op === "read" && arg.cell.of))
    return `this compares ${nounFor(a)} with ${nounFor(b)}, by their places alone`;
  const isNone = args.some((arg) => arg.op === "const" && arg.value === NONE);
  if (isNone && lists.some((list) => list?.names.includes("none") && !list.kind))
    return "this none is -1, and not the name in the list; write 'none' for that";
  return undefined;
}

const nounFor = ({ kind, names }: NameList): string =>
  kind ? `an entity of ${kind.id}` : `a name from the list that starts with "${names[0]}"`;

export function warningsOf({ comparisons }: Uses): Finding[] {
  return comparisons.flatMap(({ node, site }) => {
    const message = chained(node) ?? withItself(node, site) ?? acrossLists(node);
    return message ? [{ path: site.path, offset: node.at, message, warning: true }] : [];
  });
}
