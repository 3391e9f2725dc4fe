import { FORGIVEN_GAP, FORGIVEN_SHARE } from "../../generated/layout.ts";
import { number, truth } from "../compile.ts";
import type { Call } from "../expression.ts";
import type { Routine } from "../routine.ts";
import { type Code, choose, F64, f64, i32, select } from "../wasm/code.ts";
import { callCore } from "../wasm/module.ts";
import type { Functions } from "./index.ts";

export function argumentsOf(routine: Routine, call: Call): Code[] {
  return call.args.map((argument) => number(routine, argument));
}

/** True if a number of this size falls short by no more than binary error. */
function isForgiven(gap: Code, size: Code): Code {
  return i32.and(f64.le(gap, f64.mul(size, f64.const(FORGIVEN_SHARE))), f64.le(gap, f64.const(FORGIVEN_GAP)));
}

/** Rounds one way, unless the whole number on the other side is only binary error away. */
function roundTowards(routine: Routine, value: Code, usual: typeof f64.floor, other: typeof f64.floor): Code {
  const x = routine.local(F64);
  const gap = f64.abs(f64.sub(other(x.get), x.get));
  return select(other(x.tee(value)), usual(x.get), isForgiven(gap, f64.abs(x.get)));
}

/** As the core's function of this name. */
export function roundHalfAway(routine: Routine, value: Code): Code {
  const x = routine.local(F64);
  const size = f64.abs(x.get);
  const gap = f64.sub(f64.const(0.5), f64.sub(size, f64.trunc(size)));
  return [x.set(value), f64.copysign(f64.add(f64.trunc(size), f64.fromI32(isForgiven(gap, size))), x.get)];
}

export function clamp(value: Code, low: Code, high: Code): Code {
  return f64.min(f64.max(value, low), high);
}

/** Folds on the wasm stack, so that a thousand arguments do not nest a thousand deep. */
function fold([first, ...rest]: Code[], combine: (a: Code, b: Code) => Code): Code {
  return [first, rest.map((next) => combine([], next))];
}

export const maths: Functions = {
  "if(condition, a, b)": (routine, { args: [condition, a, b] }) =>
    choose(
      F64,
      truth(routine, condition),
      ...routine.sometimes(() => [number(routine, a), number(routine, b)] as const),
    ),
  "min(a, b, ...)": (routine, call) => fold(argumentsOf(routine, call), f64.min),
  "max(a, b, ...)": (routine, call) => fold(argumentsOf(routine, call), f64.max),
  "clamp(x, low, high)": (routine, call) => clamp(...(argumentsOf(routine, call) as [Code, Code, Code])),
  "abs(x)": (routine, call) => f64.abs(argumentsOf(routine, call)),
  "floor(x)": (routine, call) => roundTowards(routine, argumentsOf(routine, call), f64.floor, f64.ceil),
  "ceil(x)": (routine, call) => roundTowards(routine, argumentsOf(routine, call), f64.ceil, f64.floor),
  "round(x)": (routine, call) => roundHalfAway(routine, argumentsOf(routine, call)),
  "sqrt(x)": (routine, call) => f64.sqrt(argumentsOf(routine, call)),
  "exp(x)": (routine, call) => callCore("exp", argumentsOf(routine, call)),
  "log(x)": (routine, call) => callCore("log", argumentsOf(routine, call)),
  "sin(x)": (routine, call) => callCore("sin", argumentsOf(routine, call)),
  "cos(x)": (routine, call) => callCore("cos", argumentsOf(routine, call)),
};
