// Declares the scenario's own functions. Their names are checked where they are called.
import { explainRecursion } from "../compiler/check/inline.ts";
import type { UserFunction } from "../compiler/ir/symbols.ts";
import { type Line, parseList } from "../compiler/syntax/blocks.ts";
import type { Call } from "../compiler/syntax/expression.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { listOf } from "../scenario/script.ts";
import type { Compilation } from "./compilation.ts";
import { inDependencyOrder } from "./order.ts";
import type { Rules } from "./schema.ts";

type Declared = NonNullable<Rules["functions"]>[string];

export function declareFunctions(compilation: Compilation): void {
  const { functions } = compilation.symbols;
  const declared = sortedEntries(compilation.document.functions);
  if (declared.length > LIMITS.functions) {
    const message = `a scenario is limited to ${grouped(LIMITS.functions)} functions`;
    compilation.report({ path: ["functions"], atKey: true, message });
    return;
  }
  for (const [id, table] of declared) functions.set(id, declare(compilation, id, table));
  refuseRecursion(compilation);
}

function declare(compilation: Compilation, id: string, { args = [], value, do: statements }: Declared): UserFunction {
  const path = ["functions", id];
  if (RESERVED.has(id)) compilation.report({ path, atKey: true, message: `"${id}" is a reserved word` });
  for (const [index, name] of args.entries()) {
    const fault = RESERVED.has(name) ? "a reserved word" : args.indexOf(name) < index ? "given twice" : undefined;
    if (fault) compilation.report({ path: [...path, "args", index], message: `"${name}" is ${fault}` });
  }
  if ((value === undefined) === (statements === undefined)) {
    const message = "a function has either value, which is a formula, or do, which holds statements";
    compilation.report({ path, atKey: true, message });
    return { id, args, hasValue: true };
  }
  if (value !== undefined) return { id, args, hasValue: true, body: compilation.parse([...path, "value"], `${value}`) };
  const body = parseList(compilation, [...path, "do"], listOf(statements));
  const givesValue = ({ statement, isBroken }: Line): boolean =>
    isBroken || (statement.type === "return" && !!statement.value);
  return { id, args, body, hasValue: everyLine(body).some(givesValue) };
}

function everyLine(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => [line, ...everyLine(line.otherwise ? [...line.body, line.otherwise] : line.body)]);
}

function callsIn(syntax: unknown): Call[] {
  if (typeof syntax !== "object" || syntax === null) return [];
  const inner = Object.values(syntax).flatMap(callsIn);
  return "args" in syntax && (syntax as Call).type === "call" ? [syntax as Call, ...inner] : inner;
}

function callsBy({ body = [] }: UserFunction): { path: Path; call: Call }[] {
  const parts = Array.isArray(body)
    ? everyLine(body).map(({ path, statement }) => ({ path, syntax: statement }))
    : [body];
  return parts.flatMap(({ path, syntax }) => callsIn(syntax).map((call) => ({ path, call })));
}

/** Even in a function that nothing calls. */
function refuseRecursion(compilation: Compilation): void {
  const { functions } = compilation.symbols;
  const called = (caller: UserFunction): Set<UserFunction> =>
    new Set(callsBy(caller).flatMap(({ call }) => functions.get(call.name) ?? []));
  inDependencyOrder(functions.values(), called, (cycle) => {
    const caller = cycle[cycle.length - 2];
    const place = callsBy(caller).find(({ call }) => call.name === cycle[0].id);
    if (place)
      compilation.report({
        path: place.path,
        offset: place.call.at,
        message: explainRecursion(cycle.map(({ id }) => id)),
      });
    caller.body = undefined;
  });
}
