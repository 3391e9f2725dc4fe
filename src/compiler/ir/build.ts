// Short ways to make the commonest nodes.
import { Fault } from "../../generated/layout.ts";
import type { Comparison } from "../syntax/expression.ts";
import type { AssignOperator } from "../syntax/statement.ts";
import type { Address } from "./image.ts";
import { listOf } from "./lists.ts";
import { type Local, type MathName, make, type Node, type Type } from "./nodes.ts";
import type { Cell, Kind, Site } from "./symbols.ts";

export const NOTHING: Node = make("block", "void", []);
export const TRUE: Node = constant(1, "truth");
export const FALSE: Node = constant(0, "truth");

export function constant(value: number, type: Type = "number"): Node {
  return make("const", type, [], { value });
}

export const get = (local: Local): Node => make("get", local.type, [], { local });
export const set = (local: Local, value: Node): Node => make("set", "void", [value], { local });
export const load = (address: Address): Node => make("load", "number", [], { address });
export const store = (address: Address, value: Node): Node => make("store", "void", [value], { address });
export const math = (name: MathName, ...args: Node[]): Node => make("math", "number", args, { name });
export const clamp = (x: Node, low: Node, high: Node): Node => math("min", math("max", x, low), high);
export const compare = (a: Node, operator: Comparison, b: Node): Node => make("compare", "truth", [a, b], { operator });
export const and = (a: Node, b: Node): Node => choose(a, b, FALSE);
export const orElse = (value: Node, fallback: Node): Node => make("orElse", "number", [value, fallback]);
export const MISSING: Node = make("missing", "number", []);

/** The local takes on its value's list. */
export function declare(local: Local, value: Node): Node {
  local.of ??= listOf(value);
  return make("let", "void", [value], { local });
}

/** Evaluates only the branch that it gives. */
export function choose(condition: Node, then: Node, otherwise = NOTHING): Node {
  return make("if", then.type === otherwise.type ? then.type : "number", [condition, then, otherwise]);
}

export function block(nodes: readonly Node[]): Node {
  const kept = nodes.filter((node) => node !== NOTHING);
  return kept.length === 0 ? NOTHING : make("block", kept[kept.length - 1].type, kept);
}

export const atSite = (site: Site, body: Node): Node => make("site", body.type, [body], { site });

/** What an assignment makes of the old value. */
export function combine(operator: AssignOperator, old: Node, value: Node): Node {
  return operator === "=" ? value : math(operator[0] as MathName, old, value);
}

export function assign(cell: Cell, entity: Node, value: Node): Node {
  return make("assign", "void", [entity, value], { cell, operator: "=", timing: "now" });
}

/** Without an entity, a value of the world. */
export function read(cell: Cell, entity = constant(0, cell.kind)): Node {
  const type = cell.role.type === "flag" ? "truth" : cell.isInteger ? "integer" : "number";
  return make("read", type, [entity], { cell });
}

export const base = (cell: Cell, entity: Node): Node => make("base", "number", [entity], { cell });

/** Every write is checked, so whatever is merely read is finite already. */
const FINITE_OPS = new Set(["const", "get", "read", "times", "finite", "column"]);

function isChecked({ op, type, args }: Node): boolean {
  if (op === "site" || op === "block") return isChecked(args[args.length - 1]);
  return type !== "number" || FINITE_OPS.has(op) || (op === "switch" && args.every(isChecked));
}

export function finite(value: Node, fault: number = Fault.NotFinite): Node {
  return isChecked(value) ? value : make("finite", "number", [value], { fault });
}

/** The kind of a node that is an entity. */
export const kindOf = (entity: Node): Kind => entity.type as Kind;
