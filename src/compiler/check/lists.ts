// Resolves quoted names against the lists that `of` gives.

import { quoted } from "../../scenario/problem.ts";
import { nearest, suggestion, unknown } from "../../scenario/suggest.ts";
import { constant, finite } from "../ir/build.ts";
import { listOf, listOfKind, NONE, placeIn } from "../ir/lists.ts";
import type { Node } from "../ir/nodes.ts";
import { declaredOrNone } from "../ir/rosters.ts";
import type { Cell, Kind, NameList, Symbols } from "../ir/symbols.ts";
import type { Expression, Name, Quoted } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Assignment } from "../syntax/statement.ts";

/** The part of a checker that this needs. */
interface Values {
  value(syntax: Expression): Node;
}

export function unlisted({ names, kind }: NameList, name: string): string {
  return unknown(kind?.id ?? "name", name, names);
}

/** Puts its place for each quoted name that the expression may come to. */
function withPlaces(syntax: Expression, list: NameList): Expression {
  if (syntax.type === "call" && syntax.name === "if")
    return { ...syntax, args: syntax.args.map((arg, index) => (index > 0 ? withPlaces(arg, list) : arg)) };
  if (syntax.type !== "quoted") return syntax;
  const value = placeIn(list, syntax.name);
  if (value === undefined) throw new FormulaError(unlisted(list, syntax.name), syntax.at);
  // Once it is removed, another may have its index.
  if (list.kind?.roster && value !== NONE)
    return { type: "name", name: `entities.${syntax.name}.index`, at: syntax.at };
  return { type: "number", value, at: syntax.at };
}

/** For a name that stands for an entity, such as `self` or `entities.knight`. */
function indexOfNamed(checker: Values, syntax: Name): Node | undefined {
  try {
    return checker.value({ ...syntax, name: `${syntax.name}.index` });
  } catch (error) {
    if (error instanceof FormulaError) return undefined;
    throw error;
  }
}

/** An expression that stands where a name from this list is expected. */
export function valueOfList(checker: Values, syntax: Expression, list: NameList | undefined): Node {
  if (!list) return checker.value(syntax);
  try {
    return checker.value(withPlaces(syntax, list));
  } catch (error) {
    if (!(error instanceof FormulaError) || syntax.type !== "name") throw error;
    const index = list.kind && indexOfNamed(checker, syntax);
    if (index && listOf(index)?.kind === list.kind) return index;
    if (!error.message.startsWith("unknown")) throw error;
    if (list.names.includes(syntax.name))
      throw new FormulaError(`a name from a list goes in quotes; write '${syntax.name}'`, syntax.at);
    const near = nearest(syntax.name, list.names);
    if (near !== undefined)
      throw new FormulaError(`unknown name ${quoted(syntax.name)}; did you mean '${near}'?`, syntax.at);
    throw error.message.includes(";") ? error : new FormulaError(unlisted(list, syntax.name), syntax.at);
  }
}

/** An expression that stands where the index of one of this kind's entities is expected. */
export function indexIn(checker: Values, syntax: Expression, kind: Kind): Node {
  return valueOfList(checker, syntax, listOfKind(kind));
}

/** Each side gives the other its list. A quoted name has no draws, so it may be checked second. */
export function comparands(checker: Values, left: Expression, right: Expression): [Node, Node] {
  if (left.type === "quoted" && right.type !== "quoted")
    return comparands(checker, right, left).reverse() as [Node, Node];
  const first = finite(checker.value(left));
  return [first, finite(valueOfList(checker, right, listOf(first)))];
}

/** A quoted name with no value beside it to say which list is meant. */
export function readQuoted({ lists, kinds }: Symbols, { name, at }: Quoted): Node {
  const all = [...lists.values(), ...[...kinds.values()].map(listOfKind)];
  const holders = all.filter((list) => (placeIn(list, name) ?? NONE) !== NONE);
  const places = new Set(holders.map((list) => placeIn(list, name) as number));
  const kind = holders.length === 1 ? holders[0].kind : undefined;
  if (places.size === 1) return kind ? declaredOrNone(kind, [...places][0]) : constant([...places][0]);
  if (places.size > 1)
    throw new FormulaError(
      `several lists have ${quoted(name)}; compare it with a value that has of, or assign it to one`,
      at,
    );
  if (name === "none") return constant(NONE);
  const hint = suggestion(
    name,
    all.flatMap(({ names }) => names),
  );
  const declare = `; give the var or param that holds it a list, as in of = [${quoted(name)}, ...]`;
  throw new FormulaError(`no list has the name ${quoted(name)}${hint.endsWith("?") ? hint : declare}`, at);
}

/** A name is a number, so `count(hand, 'gold')` would count every card or none. */
export function refuseAsCondition(symbols: Symbols, syntax: Quoted): never {
  readQuoted(symbols, syntax);
  const compared = symbols.entities.has(syntax.name) ? "index" : "x";
  const advice = `compare it each time, as in ${compared} == '${syntax.name}'`;
  throw new FormulaError(`a name alone is not a condition; ${advice}`, syntax.at);
}

/** There is nothing between two names for a share or a modifier to pass through. */
export function refuseGradual({ name, of }: Cell, { target, timing }: Assignment, isHeld: boolean): void {
  if (!of || !(timing || isHeld)) return;
  const instead = isHeld ? "set it in on_start, and back in on_resolve" : `set it with =, without ${timing?.type}`;
  throw new FormulaError(
    `${quoted(name)} holds a name, which changes all at once; ${instead}`,
    timing?.at ?? target.at,
  );
}
