import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/scenario/problem.ts";
import { lab, replay, world } from "../support/lab.ts";

const PARAMS = { a: 3, b: -0.75, c: 0, d: 1e150 };
const FAILS = Symbol("the run ends in error");

const POWERS = {
  or: 1,
  and: 2,
  not: 3,
  "==": 4,
  "!=": 4,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
  neg: 7,
  "^": 8,
};
const BINARY = Object.keys(POWERS).filter((operator) => !["not", "neg", "^"].includes(operator));

// A tree is a number, a name, or [operator or function, ...operands].
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    fc.oneof(fc.nat(9), fc.constantFrom(0.5, 2.5, 0.1, 1e200, ...Object.keys(PARAMS))),
    { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...BINARY), tie("tree"), tie("tree")) },
    fc.tuple(fc.constantFrom("not", "neg", "abs", "floor", "ceil", "round", "sqrt"), tie("tree")),
    fc.tuple(fc.constantFrom("if", "min", "max", "clamp"), tie("tree"), tie("tree"), tie("tree")),
    // Only powers that every pow computes exactly, so that values can be compared bit for bit.
    fc.tuple(fc.constant("^"), tie("tree"), fc.constantFrom(0, 1, 2)),
  ),
}));

/** With only the brackets that precedence needs. */
function print(node, floor = 0) {
  if (!Array.isArray(node)) return `${node}`;
  const [head, ...operands] = node;
  const power = POWERS[head];
  if (!power) return `${head}(${operands.map((operand) => print(operand)).join(", ")})`;
  const [leftFloor, rightFloor] = head === "^" ? [power + 1, power] : [power, power + 1];
  const text =
    operands.length === 1
      ? `${head === "neg" ? "-" : "not "}${print(operands[0], power)}`
      : `${print(operands[0], leftFloor)} ${head} ${print(operands[1], rightFloor)}`;
  return power < floor ? `(${text})` : text;
}

function evaluate(node) {
  if (!Array.isArray(node)) return PARAMS[node] ?? node;
  const [head, x, y, z] = node;
  const divisor = () => {
    if (evaluate(y) === 0) throw FAILS;
    return evaluate(y);
  };
  const modulo = (rest, by) => (rest !== 0 && rest < 0 !== by < 0 ? rest + by : rest);
  return Number(
    {
      or: () => finite(x) !== 0 || finite(y) !== 0,
      and: () => finite(x) !== 0 && finite(y) !== 0,
      not: () => finite(x) === 0,
      "==": () => finite(x) === finite(y),
      "!=": () => finite(x) !== finite(y),
      "<": () => finite(x) < finite(y),
      "<=": () => finite(x) <= finite(y),
      ">": () => finite(x) > finite(y),
      ">=": () => finite(x) >= finite(y),
      "+": () => evaluate(x) + evaluate(y),
      "-": () => evaluate(x) - evaluate(y),
      "*": () => evaluate(x) * evaluate(y),
      "/": () => evaluate(x) / divisor(),
      "%": () => modulo(evaluate(x) % divisor(), divisor()),
      "^": () => [1, evaluate(x), evaluate(x) * evaluate(x)][y],
      neg: () => -evaluate(x),
      round: () => Math.sign(evaluate(x)) * Math.round(Math.abs(evaluate(x))),
      if: () => evaluate(finite(x) !== 0 ? y : z),
      clamp: () => Math.min(Math.max(evaluate(x), evaluate(y)), evaluate(z)),
    }[head]?.() ?? Math[head](...node.slice(1).map(evaluate)),
  );
}

function finite(node) {
  const value = evaluate(node);
  if (!Number.isFinite(value)) throw FAILS;
  return value;
}

function expected(node) {
  try {
    return finite(node) + 0;
  } catch (thrown) {
    if (thrown !== FAILS) throw thrown;
    return null;
  }
}

const compiledValue = async (formula) =>
  (await replay(world({ run: { max_ticks: 1 }, params: PARAMS, metrics: { x: formula } }))).metrics.x;

test("a random formula gives the same bits compiled as evaluated, and fails exactly when evaluating does", async () => {
  await fc.assert(
    fc.asyncProperty(tree, async (node) => {
      expect(await compiledValue(print(node))).toBe(expected(node));
    }),
    { seed: 1, numRuns: 800 },
  );
});

test("exp, log, sin, cos and powers agree with JavaScript's to the last few bits", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.double({ min: 0.001, max: 300, noNaN: true }),
      fc.constantFrom("exp", "log", "sin", "cos", "pow"),
      async (x, name) => {
        const found = await compiledValue(name === "pow" ? `${x} ^ b` : `${name}(${x})`);
        const truth = Math[name](x, PARAMS.b);
        expect(Math.abs(found - truth)).toBeLessThanOrEqual(1e-15 * Math.abs(truth));
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

const WORDS = [
  ..."x p k k[0].v entities.e.v self.v t i c index 1 0 2.5 1e999 ( ) , [ ] . + - * / % ^ = += *= == < and or not if let over for".split(
    " ",
  ),
  ...'start resolve deal in end else each with repeat while min( total( pick( dice( lookup( active( times( ended( mean( rate( $ é \\ "'.split(
    " ",
  ),
];
const text = fc.oneof(
  { weight: 5, arbitrary: fc.array(fc.constantFrom(...WORDS), { maxLength: 7 }).map((words) => words.join(" ")) },
  tree.map((node) => `x = ${print(node).replace(/\b[a-d]\b/g, "p")}`),
  fc.string({ unit: "grapheme" }),
);
const SETTING = {
  run: { max_ticks: 2 },
  params: { p: 1 },
  vars: { x: 0 },
  tables: { t: [[0, 1]] },
  entities: { e: { kind: "k" } },
  incidents: { i: {} },
  decks: { d: { every: 1 } },
  cards: { c: { deck: "d" } },
};

test("any text either compiles and runs, or gets an error with its line and column", async () => {
  const place = fc.constantFrom(
    (lines) => ({ rules: { tick: lines } }),
    (lines) => ({ kinds: { k: { vars: { v: 0 }, tick: lines } } }),
    ([line]) => ({ metrics: { m: line } }),
    ([value]) => ({ gates: { g: { value, min: 0 } } }),
    ([line]) => ({ uncertain: { "params.p": line } }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 2 }), place, async (lines, put) => {
      const outcome = await lab
        .loadScenario(world({ ...SETTING, kinds: { k: { vars: { v: 0 } } }, ...put(lines) }))
        .catch((error) => error);
      if (!(outcome instanceof Error)) {
        expect((await lab.run(outcome, { runs: 1 })).runs).toBe(1);
        return;
      }
      expect(outcome).toBeInstanceOf(InputError);
      for (const problem of outcome.problems)
        expect(problem).toMatchObject({ file: "test.json", line: 1, column: expect.any(Number) });
    }),
    { seed: 1, numRuns: 2000 },
  );
});
