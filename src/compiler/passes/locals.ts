// What the values that a function gives its locals show about them.
import { constant } from "../ir/build.ts";
import { type Local, type Node, type NodeOf, type Type, walk, withArgs } from "../ir/nodes.ts";
import { magnitudeOf } from "./magnitude.ts";

type Write = NodeOf<"let" | "set">;

function writesIn(body: Node): Write[] {
  const writes: Write[] = [];
  walk(body, (node) => (node.op === "let" || node.op === "set") && writes.push(node));
  return writes;
}

/** A local's bound climbs these until no write passes it. A count stops at the second, as adding 1 then rounds to nothing. */
const MAGNITUDES = [2 ** 40, 2 ** 100, Number.MAX_VALUE, Infinity];

/** The same body, with its locals narrowed and bounded. */
export function withKnownLocals(body: Node): Node {
  const writes = writesIn(body);
  const narrow = withNarrowLocals(body, writes);
  boundLocals(narrow === body ? writes : writesIn(narrow));
  return narrow;
}

function boundLocals(writes: readonly Write[]): void {
  for (const { local } of writes) local.magnitude ??= MAGNITUDES[0];
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (const { local, args } of writes) {
      if (local.magnitude === Infinity) continue;
      const needed = magnitudeOf(args[0]);
      if (needed <= (local.magnitude as number)) continue;
      local.magnitude = MAGNITUDES.find((one) => one >= needed) ?? Infinity;
      isSettled = false;
    }
  }
}

/** The narrowest type that holds a value. Zero's sign would be lost in an integer. */
function narrowest(node: Node): Type {
  if (node.op !== "const") return typeof node.type === "object" ? "integer" : node.type;
  if (!Object.is(node.value | 0, node.value)) return "number";
  return node.value === 0 || node.value === 1 ? "truth" : "integer";
}

/** Gives a local that only ever holds a truth, a die or an index that type, so that it is an integer in wasm too. */
function withNarrowLocals(body: Node, writes: readonly Write[]): Node {
  const narrowed = new Map<Local, Local>();
  for (const { local, args } of writes) {
    if (local.type !== "number") continue;
    const types = [narrowest(args[0]), narrowed.get(local)?.type];
    const type = types.includes("number") ? "number" : types.includes("integer") ? "integer" : "truth";
    narrowed.set(local, { type });
  }
  for (const [local, { type }] of narrowed) if (type === "number") narrowed.delete(local);
  return narrowed.size === 0 ? body : retyped(body, narrowed);
}

function retyped(node: Node, narrowed: ReadonlyMap<Local, Local>): Node {
  const args = node.args.map((arg) => retyped(arg, narrowed));
  const local = "local" in node && narrowed.get(node.local);
  if (local && node.op === "get") return { ...node, local, type: local.type };
  if (local)
    return { ...node, local, args: args[0].op === "const" ? [constant(args[0].value, local.type)] : args } as Node;
  if (args.every((arg, index) => arg === node.args[index])) return node;
  const passesValue = node.op === "site" || node.op === "block";
  return { ...withArgs(node, args), type: passesValue ? args[args.length - 1].type : node.type };
}
