// Calls of the scenario's own functions.

import { quoted } from "../../scenario/problem.ts";
import { nearest, unknown } from "../../scenario/suggest.ts";
import { block, constant, declare, get, NOTHING, set } from "../ir/build.ts";
import { listOfKind } from "../ir/lists.ts";
import { Effect, type Exit, type Local, make, type Node, walk } from "../ir/nodes.ts";
import type { UserFunction } from "../ir/symbols.ts";
import type { Call, Expression } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import { adviceFor } from "../syntax/slips.ts";
import type { Return } from "../syntax/statement.ts";
import { leave, withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { pileOrLinkNamed } from "./collections.ts";
import { isBuiltIn } from "./functions.ts";
import { inline } from "./inline.ts";
import { valueOfList } from "./lists.ts";
import { entityNamed, kindNamed } from "./names.ts";
import { checkBlock } from "./statements.ts";

/** Evaluates an argument once, into a new local. */
function checkArgument(checker: Checker, syntax: Expression): [Local, Node[]] {
  if (syntax.type === "entity") {
    const kind = kindNamed(checker, syntax.kind);
    const [local, entity] = [{ type: kind, mayBeNone: true }, { type: kind }];
    const found = withEntity(valueOfList(checker, syntax.index, listOfKind(kind)), entity, set(local, get(entity)));
    return [local, [declare(local, constant(-1, kind)), found]];
  }
  const collection = pileOrLinkNamed(checker, syntax);
  if (collection) {
    const holder = { type: collection.holder.type, over: collection.over };
    return [holder, [declare(holder, collection.holder)]];
  }
  const entity = syntax.type === "name" ? entityNamed(checker, syntax) : undefined;
  const local: Local =
    entity?.op === "get" ? { ...entity.local } : { type: entity?.type ?? "number", mayBeNone: entity?.op === "if" };
  return [local, [declare(local, entity ?? checker.finite(syntax))]];
}

/** The arguments, then the body. A `do` leaves what it returns in `result`. */
function expand(checker: Checker, called: UserFunction, call: Call, result?: Local): Node {
  const { id, args, body } = called;
  if (call.args.length !== args.length) {
    const found = `${call.args.length} argument${call.args.length === 1 ? "" : "s"}`;
    throw new FormulaError(`expected ${id}(${args.join(", ")}), found ${found}`, call.at);
  }
  const given = call.args.map((syntax) => checkArgument(checker, syntax));
  if (!body) return constant(0);

  const use = { definition: called, name: id, at: call.at, label: checker.nextPlace(id) };
  const exit: Exit = { isUsed: false };
  const build = (): Node => {
    checker.lets = new Map([...checker.lets, ...args.map((name, index) => [name, given[index][0]] as const)]);
    if (!Array.isArray(body))
      return checker.site(
        body.path,
        body.text,
        () => checker.finite(body.syntax),
        () => use.label,
      );
    const statements = checkBlock(checker, body);
    return exit.isUsed ? make("exitable", "void", [statements], { exit }) : statements;
  };
  const inlined = inline(checker, use, build, { returns: { exit, result }, isInFunction: true });
  return block([...given.flatMap(([, nodes]) => nodes), inlined]);
}

/** A call that is the whole right side of a `let`, and so may write. `result` has been declared as 0. */
export function checkCallInto(checker: Checker, called: UserFunction, call: Call, result: Local): Node {
  if (!called.hasValue)
    throw new FormulaError(`${call.name} gives no value; call it on a line of its own, or have it return one`, call.at);
  return expand(checker, called, call, result);
}

export function checkCallInFormula(checker: Checker, called: UserFunction, call: Call): Node {
  if (!Array.isArray(called.body)) return expand(checker, called, call);
  const result: Local = { type: "number" };
  const body = checker.within({ isHeld: false }, () => checkCallInto(checker, called, call, result));
  const written = writtenBy(body, checker.lets);
  if (written === undefined) return block([declare(result, constant(0)), body, get(result)]);
  const advice = `call it on a line of its own, or as let x = ${call.name}(${call.args.length > 0 ? "..." : ""})`;
  throw new FormulaError(`${call.name} changes ${written}, so it cannot stand inside a formula; ${advice}`, call.at);
}

/** Something that the body writes, other than its own lets. */
function writtenBy(body: Node, lets: ReadonlyMap<string, Local>): string | undefined {
  const names = new Map([...lets].map(([name, local]) => [local, name]));
  let written: string | undefined;
  walk(body, (node) => {
    if (node.op === "assign") written ??= node.cell.name;
    if (node.op === "set") written ??= names.get(node.local);
  });
  return written === undefined ? (body.effects & Effect.Writes ? "the run" : undefined) : quoted(written);
}

export function checkCallStatement(checker: Checker, { call }: { call: Call }): Node {
  const { functions } = checker.symbols;
  const called = functions.get(call.name);
  if (!called && !isBuiltIn(call.name)) {
    const advice = nearest(call.name, [...functions.keys()]) ? undefined : adviceFor(call.name);
    const message = advice && `unknown function ${quoted(call.name)}; ${advice}`;
    throw new FormulaError(message ?? unknown("function", call.name, functions.keys()), call.at);
  }
  if (called && (!called.body || Array.isArray(called.body))) return expand(checker, called, call);
  throw new FormulaError(`${call.name} only gives a value; use it, as in x = ${call.name}(...)`, call.at);
}

export function checkReturn(checker: Checker, { value, at }: Return): Node {
  const { returns } = checker.frame;
  if (!returns)
    throw new FormulaError("return leaves the do of a function; elsewhere, use break, or put the rest under an if", at);
  const { exit, result } = returns;
  const keep = (node: Node): Node => (result ? set(result, node) : declare({ type: "number" }, node));
  return block([value ? keep(checker.finite(value)) : NOTHING, leave(exit)]);
}
