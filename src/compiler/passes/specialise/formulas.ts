// The rules for arithmetic, locals and control flow.
import { block, NOTHING } from "../../ir/build.ts";
import { Effect, make, type Node, type NodeOf, withArgs } from "../../ir/nodes.ts";
import { choice, conditional } from "./branches.ts";
import { columnOf, entryOf } from "./columns.ts";
import { GUESS } from "./facts.ts";
import { between, COUNTS, exactly, FINITE, isBounded, join, wholes } from "./intervals.ts";
import type { Rewriter, Rules } from "./rewriter.ts";
import { rowOrValue } from "./tables.ts";
import {
  after,
  arithmetic,
  comparison,
  expect,
  flooredDivision,
  intervalOf,
  isInteger,
  known,
  literal,
  narrowed,
  negation,
  typeFor,
  using,
} from "./values.ts";

/** These draws are whole unless they are NaN. */
const COUNTED_DRAWS = new Set(["dice", "poisson", "binomial"]);

const ROUNDINGS = new Set(["floor", "ceil", "round"]);

/**
 * For a value that is whole unless it is not finite. Other formulas rely on the guess, so it is checked even in a copy
 * of this one that knows the value better.
 */
function guessedSmall({ facts }: Rewriter, value: Node): Node {
  return facts.given.mayGuess ? narrowed(value, GUESS) : value;
}

function math(rewriter: Rewriter, node: NodeOf<"math">): Node {
  const value = unguessedMath(rewriter, node);
  return ROUNDINGS.has(node.name) ? guessedSmall(rewriter, value) : value;
}

function unguessedMath(rewriter: Rewriter, { name, args }: NodeOf<"math">): Node {
  const [first] = args;
  if (name === "floor" && first.op === "math" && first.name === "/" && first.args.length === 2)
    return flooredDivision(rewriter.value(first.args[0]), rewriter.value(first.args[1]));
  const values = args.map((arg) => rewriter.value(arg));
  return values.length === 1 ? arithmetic(name, values[0]) : values.reduce((a, b) => arithmetic(name, a, b));
}

function finite(rewriter: Rewriter, node: NodeOf<"finite">): Node {
  const [source] = node.args;
  const value = rowOrValue(rewriter, source);
  if ("isFound" in value) return after([...value.setup, expect(value.isFound)], value.value);
  const isCount = source.op === "draw" && COUNTED_DRAWS.has(source.name);
  const checked = isBounded(intervalOf(value)) ? value : rewriter.unchanged(node, isCount ? COUNTS : FINITE, [value]);
  return isCount ? guessedSmall(rewriter, checked) : checked;
}

function nonzero(rewriter: Rewriter, node: NodeOf<"nonzero">): Node {
  const value = rewriter.value(node.args[0]);
  const { low, high, isWhole } = intervalOf(value);
  if (low > 0 || high < 0) return value;
  const interval = between(isWhole && low === 0 && high > 0 ? 1 : low, high, isWhole);
  return { ...withArgs(node, [value]), type: isInteger(value) ? "integer" : "number", interval };
}

function orElse(rewriter: Rewriter, node: NodeOf<"orElse">): Node {
  const [source, fallback] = node.args;
  const value = rowOrValue(rewriter, source);
  if ("isFound" in value) return after(value.setup, choice(value.isFound, value.value, rewriter.value(fallback)));
  if (isBounded(intervalOf(value))) return value;
  const otherwise = rewriter.value(fallback);
  const isLookup = source.op === "table" && source.name === "lookup";
  return rewriter.unchanged(node, isLookup ? join(FINITE, intervalOf(otherwise)) : undefined, [value, otherwise]);
}

function branch(rewriter: Rewriter, { type, args: [test, then, otherwise] }: NodeOf<"if">): Node {
  const condition = rewriter.rewrite(test);
  const way = (node: Node): Node => (type === "void" ? rewriter.rewrite(node) : rewriter.value(node));
  if (condition.op === "const") return way(condition.value ? then : otherwise);
  return (type === "void" ? conditional : choice)(condition, way(then), way(otherwise));
}

function cases(rewriter: Rewriter, { args: [test, ...all] }: NodeOf<"switch">): Node {
  const which = rewriter.value(test);
  if (which.op === "const") return rewriter.value(all[which.value]);
  const values = all.map((one) => rewriter.value(one));
  const interval = values.map(intervalOf).reduce(join);
  return known(make("switch", values.every(isInteger) ? typeFor(interval) : "number", [which, ...values]), interval);
}

function sequence(rewriter: Rewriter, { args }: NodeOf<"block">): Node {
  const nodes = args.map((arg) => rewriter.rewrite(arg));
  return nodes.length === 0 ? NOTHING : after(nodes.slice(0, -1), nodes[nodes.length - 1]);
}

/** For a node that only passes on the value of its last argument. */
function around(rewriter: Rewriter, node: Node): Node {
  const args = node.args.map((arg) => rewriter.rewrite(arg));
  const { type, interval } = args[args.length - 1];
  return { ...withArgs(node, args), type, interval };
}

function column(rewriter: Rewriter, node: NodeOf<"column">): Node {
  const entity = rewriter.rewrite(node.args[0]);
  const numbers = rewriter.facts.once(node.values, "column", () => columnOf(Array.from(node.values, exactly)));
  return entryOf(numbers, entity, withArgs(node, [entity]));
}

export const FORMULAS: Rules = {
  const: (_, { value }) => literal(value),
  get: (rewriter, { local }) => rewriter.named(local),
  let: (rewriter, { local, args: [value] }) =>
    // A call is made for its effects alone by naming its value.
    value.op === "call" && rewriter.setting.survey.of(value.formula).source.body.type === "void"
      ? statement(rewriter.rewrite(value))
      : rewriter.declare(local, rewriter.value(value)),
  set: (rewriter, { local, args: [value] }) => rewriter.assign(local, rewriter.value(value)),
  math,
  compare: (rewriter, { operator, args: [a, b] }) => comparison(rewriter.value(a), operator, rewriter.value(b)),
  not: (rewriter, { args: [truth] }) => negation(rewriter.rewrite(truth)),
  finite,
  nonzero,
  orElse,
  block: sequence,
  if: branch,
  switch: cases,
  site: (rewriter, { args: [body] }) => rewriter.rewrite(body),
  say: () => NOTHING,
  announce: () => NOTHING,
  pass: around,
  missing: (_, node) => ({ ...node, effects: Effect.MayFail }),
  call: (rewriter, { formula, type, args: [entity] }) => rewriter.call(formula, rewriter.rewrite(entity), type),
  column,
  times: (rewriter, node) => rewriter.unchanged(node, COUNTS),
  run: (rewriter, node) => rewriter.unchanged(node, wholes(0, 2 ** 32)),
};

/** Runs a node for its effects. */
export function statement(node: Node): Node {
  return node.type === "void" ? node : using(node, () => block([]));
}
