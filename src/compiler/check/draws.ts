import { Fault, OUTCOMES_PER_WORD } from "../../generated/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { finite } from "../ir/build.ts";
import { type Distribution, make, type Node, type Type } from "../ir/nodes.ts";
import type { Call, Dice, Expression } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Checker } from "./checker.ts";
import { collectionNamed, isCollection, pileOrLinkNamed } from "./collections.ts";
import type { Functions } from "./functions.ts";

/** Past this, a float cannot count one by one. */
const MAX_COUNT = Number.MAX_SAFE_INTEGER;
/** The logarithm of the largest float, rounded down. */
const MAX_EXPONENT = 709;

/** A literal argument outside its range is a mistake that need not wait for a run. */
function requireLiteral(node: Expression, noun: string, low: number, high = Infinity): void {
  if (node.type !== "number" || (node.value >= low && node.value <= high)) return;
  const range = high === 1 ? `from ${low} to 1` : node.value < low ? `at least ${low}` : `at most ${grouped(high)}`;
  throw new FormulaError(`${noun} must be ${range}, not ${node.value}`, node.at);
}

function requireRising({ args }: Call, order: string): void {
  const literals = args.filter((node) => node.type === "number");
  const fallen = literals.find((node, index) => index > 0 && node.value < literals[index - 1].value);
  if (fallen) throw new FormulaError(`the arguments go ${order}, in rising order`, fallen.at);
  if (literals.length > 1 && literals[literals.length - 1].value - literals[0].value === Infinity)
    throw new FormulaError("the range from low to high is too large a number", literals[0].at);
}

function draw(checker: Checker, call: Call, type: Type, args: Node[], name = call.name): Node {
  return make("draw", type, args, { name: name as Distribution, label: checker.nextLabel(call.at) });
}

const valuesOf = (checker: Checker, { args }: Call): Node[] => args.map((argument) => checker.value(argument));

/** The core gives NaN for an argument outside its range. */
function checkedDraw(checker: Checker, call: Call): Node {
  const drawn = draw(checker, call, "number", valuesOf(checker, call));
  drawn.at = call.at;
  return finite(drawn, Fault.BadDraw);
}

/** A roll is one draw, however many dice it has. */
export function checkDice(checker: Checker, dice: Dice): Node {
  const call: Call = { ...dice, type: "call" };
  if (dice.name === "dice") return DRAWS["dice(n, sides)"](checker, call);
  return draw(checker, call, "integer", valuesOf(checker, call));
}

export const DRAWS: Functions = {
  "uniform(low, high)": (checker, call) => {
    requireRising(call, "low, high");
    return draw(checker, call, "number", valuesOf(checker, call));
  },
  "chance(p)": (checker, call) => {
    requireLiteral(call.args[0], "a probability", 0, 1);
    return draw(checker, call, "truth", [checker.finite(call.args[0])]);
  },
  "normal(mean, sd)": (checker, call) => {
    requireLiteral(call.args[1], "sd", 0);
    return checkedDraw(checker, call);
  },
  "lognormal(mu, sigma)": (checker, call) => {
    requireLiteral(call.args[0], "mu, a logarithm,", -Infinity, MAX_EXPONENT);
    requireLiteral(call.args[1], "sigma", 0);
    return checkedDraw(checker, call);
  },
  "triangular(low, mode, high)": (checker, call) => {
    requireRising(call, "low, mode, high");
    return checkedDraw(checker, call);
  },
  "exponential(mean)": (checker, call) => {
    requireLiteral(call.args[0], "the mean", 0);
    return checkedDraw(checker, call);
  },
  "poisson(mean)": (checker, call) => {
    requireLiteral(call.args[0], "the mean", 0, MAX_COUNT);
    return checkedDraw(checker, call);
  },
  "binomial(n, p)": (checker, call) => {
    requireLiteral(call.args[0], "the number of trials", 0, MAX_COUNT);
    requireLiteral(call.args[1], "a probability", 0, 1);
    return checkedDraw(checker, call);
  },
  "dice(n, sides)": (checker, call) => {
    requireLiteral(call.args[0], "the number of dice", 0, MAX_COUNT);
    requireLiteral(call.args[1], "the number of sides", 1, MAX_COUNT);
    const [count, sides] = call.args.map((node) => (node.type === "number" ? node.value : Number.NaN));
    if (Math.round(count) * Math.round(sides) > MAX_COUNT)
      throw new FormulaError(`the dice may add up to at most ${grouped(MAX_COUNT)}`, call.at);
    const isOneDie = count === 1 && Number.isInteger(sides) && sides <= OUTCOMES_PER_WORD;
    return isOneDie ? draw(checker, call, "integer", valuesOf(checker, call), "die") : checkedDraw(checker, call);
  },
  "pick(weight, ...)": (checker, call) => {
    const [first, weight] = call.args;
    if (!weight && pileOrLinkNamed(checker, first))
      throw new FormulaError("pick also takes a weight; for equal chances, write pick(..., 1)", call.at);
    if (call.args.length !== 2 || !isCollection(checker, first))
      return draw(
        checker,
        call,
        "integer",
        call.args.map((argument) => checker.finite(argument)),
      );
    const [args, loop] = checker.loop(collectionNamed(checker, first), () => [checker.finite(weight)]);
    return make("pickEntity", loop.kind, args, { ...loop, label: checker.nextLabel(call.at) });
  },
};
