// Rewrites that change no result: needless checks go, and cheap branches become selections.
import { block, choose, compare, declare, FALSE, get, NOTHING } from "../ir/build.ts";
import { isLiteral, type Local, make, type Node, type Op, withArgs } from "../ir/nodes.ts";
import { withKnownLocals } from "./locals.ts";
import { isAlwaysFinite, magnitudeOf } from "./magnitude.ts";
import { areSpeculative } from "./speculation.ts";

const REWRITTEN = new Set<Op>(["finite", "compare", "if", "orElse"]);

export function optimised(body: Node): Node {
  // As most answers of a deck are.
  if (body.op === "block" && body.args.every(({ op, args }) => op === "site" && isLiteral(args[0]))) return body;
  return rewrite(withKnownLocals(body));
}

/** A node that nothing changes is kept, since the emitter shares the code of shared nodes. */
function rewrite(node: Node): Node {
  if (node.args.length === 0) return node;
  let args: Node[] | undefined;
  for (let index = 0; index < node.args.length; index++) {
    const arg = rewrite(node.args[index]);
    if (arg === node.args[index]) continue;
    args ??= [...node.args];
    args[index] = arg;
  }
  const kept = args ? withArgs(node, args) : node;
  return REWRITTEN.has(node.op) ? simplified(kept) : kept;
}

function simplified(node: Node): Node {
  const [first, second, third] = node.args;
  if (node.op === "finite" && first.type === "number" && isAlwaysFinite(first)) return first;
  if (
    node.op === "compare" &&
    node.operator === "!=" &&
    first.type === "truth" &&
    second.op === "const" &&
    !second.value
  )
    return first;
  if (node.op === "if" && node.type === "void" && third === NOTHING) return nested(first, second);
  if (node.op === "if" && node.type !== "void" && areSpeculative([second, third]))
    return make("select", node.type, node.args);
  if (node.op === "orElse" && first.op === "table" && areSpeculative([second])) {
    const found: Local = { type: "number", magnitude: magnitudeOf(node) };
    const isFound = compare(get(found), "==", get(found));
    return block([declare(found, first), make("select", "number", [isFound, get(found), second])]);
  }
  return node;
}

/** V8 compiles `a and b` to a value that it then tests again. */
function nested(condition: Node, then: Node): Node {
  const [a, b, otherwise] = condition.args;
  return condition.op === "if" && otherwise === FALSE ? nested(a, nested(b, then)) : choose(condition, then);
}
