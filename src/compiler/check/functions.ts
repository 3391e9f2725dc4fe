// The functions that a formula can call.
import { Fault } from "../../generated/layout.ts";
import { unknown } from "../../scenario/suggest.ts";
import { block, choose, clamp, compare, constant, declare, finite, get, math, orElse, set } from "../ir/build.ts";
import { Effect, type Local, type MathName, make, type Node } from "../ir/nodes.ts";
import { DROPPED, Stage } from "../ir/symbols.ts";
import type { Call, Expression } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import { withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { type Collection, collectionNamed, entitiesOf, linkNamed } from "./collections.ts";
import { DRAWS } from "./draws.ts";
import { indexIn } from "./lists.ts";
import { countedNamed, enclosing, entityNamed, symbolNamed } from "./names.ts";
import { OVER_TIME, refuseKind } from "./over-time.ts";
import { columnNamed } from "./tables.ts";

/** Keyed by signature, in which `?` marks an optional argument and `...` any number more. */
export type Functions = Record<string, (checker: Checker, call: Call) => Node>;

const MATHS = [
  "min(a, b, ...)",
  "max(a, b, ...)",
  ..."abs floor ceil round sqrt exp log sin cos".split(" ").map((name) => `${name}(x)`),
];

function checkMath(checker: Checker, { name, args }: Call): Node {
  return math(name as MathName, ...args.map((argument) => checker.value(argument)));
}

const ARITHMETIC: Functions = {
  "if(condition, a, b)": (checker, { args: [condition, a, b] }) =>
    choose(checker.truth(condition), checker.value(a), checker.value(b)),
  "clamp(x, low, high)": (checker, { args: [x, low, high] }) =>
    clamp(checker.value(x), checker.value(low), checker.value(high)),
  ...Object.fromEntries(MATHS.map((signature) => [signature, checkMath])),
};

function total(checker: Checker, covered: Collection, term: () => Node): Node {
  return make("total", "number", ...checker.loop(covered, () => [term()]));
}

const size = ({ holder, ...fields }: Collection): Node => make("size", "integer", [holder], fields);

function average(checker: Checker, { args: [named, x] }: Call): Node {
  const covered = collectionNamed(checker, named);
  const mean = (own: Collection): Node =>
    math(
      "/",
      total(checker, own, () => checker.value(x)),
      math("max", size(own), constant(1)),
    );
  if (!(covered.holder.effects & Effect.Draws)) return mean(covered);
  const holder: Local = { type: covered.holder.type };
  return block([declare(holder, covered.holder), mean({ ...covered, holder: get(holder) })]);
}

/** `none` if either end is. */
function distance(checker: Checker, { args: [named, ...ends] }: Call): Node {
  const link = linkNamed(checker, named);
  const [steps, from, to]: Local[] = [{ type: "integer" }, { type: link.kind }, { type: link.kind }];
  const [first, second] = ends.map(
    (end) => (end.type === "name" && entityNamed(checker, end)) || indexIn(checker, end, link.kind),
  );
  for (const [place, { type }] of [first, second].entries()) {
    if (typeof type === "object" && type !== link.kind)
      throw new FormulaError(
        `this is a ${type.id}, and ${link.id} links each ${link.kind.id} to another`,
        ends[place].at,
      );
  }
  const measure = set(steps, make("distance", "integer", [get(from), get(to)], { link }));
  const found = withEntity(first, from, withEntity(second, to, measure));
  return block([declare(steps, constant(-1, "integer")), found, get(steps)]);
}

function extreme(checker: Checker, { name, args: [named, value, condition] }: Call): Node {
  const [args, loop] = checker.loop(collectionNamed(checker, named), () => [
    checker.finite(value),
    ...(condition ? [checker.truth(condition)] : []),
  ]);
  return make("extreme", loop.kind, args, { ...loop, beats: name === "lowest" ? "<" : ">" });
}

function search(checker: Checker, name: "lookup" | "interpolate", [id, key]: Expression[]): Node {
  const column = columnNamed(checker.symbols, id);
  return make("table", "number", [checker.finite(key)], { name, ...column });
}

/** These read the state of one run. */
const QUERIES: Functions = {
  ...OVER_TIME,
  "total(kind, x)": (checker, { args: [kind, x] }) =>
    total(checker, collectionNamed(checker, kind), () => checker.value(x)),
  "average(kind, x)": average,
  "count(kind, condition?)": (checker, { args: [kind, condition] }) => {
    const covered = collectionNamed(checker, kind);
    return condition ? total(checker, covered, () => checker.truth(condition)) : size(covered);
  },
  "distance(link, i, j)": distance,
  "lowest(kind, x, condition?)": extreme,
  "highest(kind, x, condition?)": extreme,

  "lookup(table, x, fallback?)": (checker, { args }) => {
    const found = search(checker, "lookup", args);
    return args[2] ? orElse(found, checker.value(args[2])) : finite(found, Fault.NoSuchRow);
  },
  "interpolate(table, x)": (checker, { args }) => search(checker, "interpolate", args),

  "active(incident)": (checker, { args: [id] }) => {
    const incident = symbolNamed(checker.symbols.incidents, "incident", id);
    if (incident === DROPPED) return constant(0);
    const isActive = (entity: Node): Node => make("active", "truth", [entity], { incident });
    const entity = enclosing(checker, incident.kind);
    if (entity) return isActive(entity);
    const count = make(
      "total",
      "number",
      ...checker.loop(entitiesOf(checker, incident.kind), (one) => [isActive(one)]),
    );
    return compare(count, ">", constant(0));
  },
  "times(incident or card)": ({ symbols }, { args: [id] }) => {
    const counted = countedNamed(symbols, id);
    return counted === DROPPED ? constant(0) : make("times", "number", [], { counted });
  },
  "ended(ending)": ({ stage, symbols }, { args: [id], at }) => {
    if (stage !== Stage.Ended) throw new FormulaError("ended works only in metrics and gates", at);
    const ending = symbolNamed(symbols.endings, "ending", id);
    return ending === DROPPED ? constant(0) : make("ended", "truth", [], { ending });
  },
};

const ALL = { ...ARITHMETIC, ...DRAWS, ...QUERIES };
export const SIGNATURES: readonly string[] = Object.keys(ALL);
const BY_NAME = new Map(SIGNATURES.map((signature) => [signature.slice(0, signature.indexOf("(")), signature]));

export function isBuiltIn(name: string): boolean {
  return BY_NAME.has(name);
}

export function isQuery(name: string): boolean {
  return (BY_NAME.get(name) ?? "") in QUERIES;
}

export function checkCall(checker: Checker, call: Call): Node {
  const signature = BY_NAME.get(call.name);
  if (!signature && [...checker.symbols.kinds.values()].some(({ formulas }) => formulas?.has(call.name)))
    throw new FormulaError(`a kind's formula is read like a var; write ${call.name} without brackets`, call.at);
  if (!signature)
    throw new FormulaError(
      explainUnknown(call.name, [
        ...checker.symbols.functions.keys(),
        ...(checker.special?.functions ?? []),
        ...BY_NAME.keys(),
      ]),
      call.at,
    );
  if (signature in OVER_TIME) refuseKind(checker, call);
  checkArguments(signature, call);
  return ALL[signature](checker, call);
}

export function checkArguments(signature: string, call: Call): void {
  const parameters = signature.split(",");
  const fewest = parameters.filter((parameter) => !/\?|\.\.\./.test(parameter)).length;
  const most = signature.includes("...") ? Infinity : parameters.length;
  if (call.args.length < fewest || call.args.length > most) {
    throw new FormulaError(
      `expected ${signature}, found ${call.args.length} argument${call.args.length === 1 ? "" : "s"}`,
      call.at,
    );
  }
}

const OTHER_NAMES = new Map(
  Object.entries({
    random: "uniform(0, 1)",
    rand: "uniform(0, 1)",
    randint: "dice(1, sides)",
    pow: "a ^ b",
    mod: "a % b",
    ln: "log(x)",
    len: "count(pile)",
    size: "count(pile)",
    any: "count(kind, condition) > 0",
    roll: "2d6, or dice(count, sides)",
    last: "the formula alone, since a metric reads the end of the run",
    sum: "total(kind, x), or sum(x) at the outer level of a gate",
    mean: "average(kind, x), or mean(x) at the outer level of a gate",
  }),
);

function explainUnknown(name: string, known: string[]): string {
  const instead = OTHER_NAMES.get(name);
  return instead ? `unknown function "${name}"; write ${instead}` : unknown("function", name, known);
}
