import { Fault, OUTCOMES_PER_WORD } from "../../generated/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { finiteNumber } from "../compile.ts";
import { coverage, forEach } from "../entities.ts";
import type { Call, Expression } from "../expression.ts";
import { FormulaError } from "../lexer.ts";
import { HALF_STEP, halfSteps, streamAndAddress, uniform, word } from "../luck.ts";
import { offsetOf, type Routine } from "../routine.ts";
import type { Kind } from "../symbols.ts";
import { type Code, choose, F64, f64, I32, i32, i64, oneIf } from "../wasm/code.ts";
import { type CoreFunction, callCore } from "../wasm/module.ts";
import type { Functions } from "./index.ts";
import { argumentsOf } from "./maths.ts";

/** Past this, a float cannot count one by one. */
const MAX_COUNT = Number.MAX_SAFE_INTEGER;
/** The logarithm of the largest float, rounded down. */
const MAX_EXPONENT = 709;
const TRIAL_DRAWS = { dice: "trialDice", poisson: "trialPoisson", binomial: "trialBinomial" } as const;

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

function byInverse(routine: Routine, call: Call): Code {
  const args = argumentsOf(routine, call);
  return routine.finite(callCore(call.name as CoreFunction, args, uniform(routine, call.at)), Fault.BadDraw);
}

function fromStream(routine: Routine, call: Call): Code {
  const args = argumentsOf(routine, call);
  const { trial } = routine.options;
  const name = call.name as keyof typeof TRIAL_DRAWS;
  const drawn = trial
    ? callCore(TRIAL_DRAWS[name], args, trial.place(routine))
    : callCore(name, args, streamAndAddress(routine, call.at));
  return routine.finite(drawn, Fault.BadDraw);
}

function pickFrom(routine: Routine, weights: Code, count: Code, at: number): Code {
  const { trial } = routine.options;
  if (trial) return callCore("trialPick", weights, count, trial.place(routine));
  return callCore("pick", weights, count, uniform(routine, at));
}

/** The commonest draw of all is inline. It gives what the core's `dice` would. */
function oneDie(routine: Routine, sides: number, at: number): Code {
  const face = i64.shiftRight(i64.mul(i64.fromU32(word(routine, at)), i64.const(sides)), i64.const(32));
  return f64.fromI32(i32.add(i32.fromI64(face), i32.const(1)));
}

/** Scaling by a power of two rounds nothing, so a literal range can take it in advance, unless that underflows. */
function literalUniform(routine: Routine, { args: [low, high], at }: Call): Code | undefined {
  if (low.type !== "number" || high.type !== "number" || routine.options.trial) return undefined;
  const range = high.value - low.value;
  const step = range * HALF_STEP;
  if (step === 0 || step / HALF_STEP !== range) return undefined;
  const above = f64.mul(halfSteps(routine, at), f64.const(step));
  return low.value === 0 ? above : f64.add(f64.const(low.value), above);
}

function pickAmong(routine: Routine, { args, at }: Call): Code {
  const weights = routine.unit.memory.tables.allocate(8 * args.length);
  const fill = args.map((weight, index) => f64.store(weights.plus(8 * index), finiteNumber(routine, weight)));
  return [fill, f64.fromI32(pickFrom(routine, i32.const(weights), i32.const(args.length), at))];
}

function pickEntity(routine: Routine, kind: Kind, { args, at }: Call): Code {
  const covered = coverage(routine, kind);
  const weights = routine.unit.memory.tables.allocate(8 * kind.entities.length);
  const fill = forEach(routine, covered, (_, position) =>
    f64.store(weights, finiteNumber(routine, args[1]), offsetOf(position, 8)),
  );
  const picked = routine.local(I32);
  const first = i32.add(i32.const(weights), offsetOf(covered.from, 8));
  const pick = picked.tee(pickFrom(routine, first, i32.sub(covered.to, covered.from), at));
  const entity = covered.entityAt(i32.add(covered.from, picked.get));
  return [fill, f64.fromI32(choose(I32, i32.lt(pick, i32.const(0)), i32.const(-1), entity))];
}

export const draws: Functions = {
  "uniform(low, high)": (routine, call) => {
    requireRising(call, "low, high");
    const low = routine.local(F64);
    const [lowValue, highValue] = argumentsOf(routine, call);
    return (
      literalUniform(routine, call) ??
      f64.add(low.tee(lowValue), f64.mul(f64.sub(highValue, low.get), uniform(routine, call.at)))
    );
  },
  "chance(p)": (routine, { args: [p], at }) => {
    requireLiteral(p, "a probability", 0, 1);
    const { trial } = routine.options;
    if (trial) return callCore("trialChance", finiteNumber(routine, p), trial.place(routine));
    return oneIf(f64.gt(finiteNumber(routine, p), uniform(routine, at)));
  },
  "normal(mean, sd)": (routine, call) => {
    requireLiteral(call.args[1], "sd", 0);
    return byInverse(routine, call);
  },
  "lognormal(mu, sigma)": (routine, call) => {
    requireLiteral(call.args[0], "mu, a logarithm,", -Infinity, MAX_EXPONENT);
    requireLiteral(call.args[1], "sigma", 0);
    return byInverse(routine, call);
  },
  "triangular(low, mode, high)": (routine, call) => {
    requireRising(call, "low, mode, high");
    return byInverse(routine, call);
  },
  "exponential(mean)": (routine, call) => {
    requireLiteral(call.args[0], "the mean", 0);
    return byInverse(routine, call);
  },
  "poisson(mean)": (routine, call) => {
    requireLiteral(call.args[0], "the mean", 0, MAX_COUNT);
    return fromStream(routine, call);
  },
  "binomial(n, p)": (routine, call) => {
    requireLiteral(call.args[0], "the number of trials", 0, MAX_COUNT);
    requireLiteral(call.args[1], "a probability", 0, 1);
    return fromStream(routine, call);
  },
  "dice(n, sides)": (routine, call) => {
    requireLiteral(call.args[0], "the number of dice", 0, MAX_COUNT);
    requireLiteral(call.args[1], "the number of sides", 1, MAX_COUNT);
    const [count, sides] = call.args.map((node) => (node.type === "number" ? node.value : Number.NaN));
    if (Math.round(count) * Math.round(sides) > MAX_COUNT)
      throw new FormulaError(`the dice may add up to at most ${grouped(MAX_COUNT)}`, call.at);
    if (!routine.options.trial && count === 1 && Number.isInteger(sides) && sides <= OUTCOMES_PER_WORD)
      return oneDie(routine, sides, call.at);
    return fromStream(routine, call);
  },
  "pick(weight, ...)": (routine, call) => {
    const [first] = call.args;
    const kind = first.type === "name" && call.args.length === 2 && routine.unit.symbols.kinds.get(first.name);
    return kind ? pickEntity(routine, kind, call) : pickAmong(routine, call);
  },
};
