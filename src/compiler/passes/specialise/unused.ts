// Takes out each `let` that nothing reads, once its readers have been folded away.
import { NOTHING } from "../../ir/build.ts";
import type { Local, Node } from "../../ir/nodes.ts";
import { hasEffect } from "./values.ts";

/** It goes from last to first, so it has met every use of a local by the time that it meets the `let`. */
export function withoutUnused(node: Node, used = new Set<Local>()): Node {
  if (node.op === "let" && !used.has(node.local) && !hasEffect(node)) return NOTHING;
  if (node.op === "get" || node.op === "set") used.add(node.local);
  if (node.op === "offer") used.add(node.count);
  const args = node.args.toReversed().map((arg) => withoutUnused(arg, used));
  args.reverse();
  // It keeps its effects, which may be more than its operation's own.
  return args.every((arg, index) => arg === node.args[index]) ? node : { ...node, args };
}
