import { ALMOST_HALF } from "../../generated/layout.ts";
import { number, truth } from "../compile.ts";
import type { Call } from "../expression.ts";
import type { Routine } from "../routine.ts";
import { type Code, choose, F64, f64 } from "../wasm/code.ts";
import { callCore } from "../wasm/module.ts";
import type { Functions } from "./index.ts";

export function argumentsOf(routine: Routine, call: Call): Code[] {
  return call.args.map((argument) => number(routine, argument));
}

export function roundHalfAway(routine: Routine, value: Code): Code {
  const x = routine.local(F64);
  return f64.trunc(f64.add(x.tee(value), f64.copysign(f64.const(ALMOST_HALF), x.get)));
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
  "floor(x)": (routine, call) => f64.floor(argumentsOf(routine, call)),
  "ceil(x)": (routine, call) => f64.ceil(argumentsOf(routine, call)),
  "round(x)": (routine, call) => roundHalfAway(routine, argumentsOf(routine, call)),
  "sqrt(x)": (routine, call) => f64.sqrt(argumentsOf(routine, call)),
  "exp(x)": (routine, call) => callCore("exp", argumentsOf(routine, call)),
  "log(x)": (routine, call) => callCore("log", argumentsOf(routine, call)),
  "sin(x)": (routine, call) => callCore("sin", argumentsOf(routine, call)),
  "cos(x)": (routine, call) => callCore("cos", argumentsOf(routine, call)),
};
