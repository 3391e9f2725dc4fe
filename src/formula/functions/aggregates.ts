import { finiteNumber, number, truth } from "../compile.ts";
import { coverage, forEach, kindNamed } from "../entities.ts";
import type { Call } from "../expression.ts";
import type { Routine } from "../routine.ts";
import { type Code, F64, f64, I32, i32, when } from "../wasm/code.ts";
import type { Functions } from "./index.ts";

function sum(routine: Routine, call: Call, term: () => Code): Code {
  const total = routine.local(F64);
  const covered = coverage(routine, kindNamed(routine, call.args[0]));
  return [total.set(f64.const(0)), forEach(routine, covered, () => total.set(f64.add(total.get, term()))), total.get];
}

/** The index of the first entity that no other beats, or -1. */
function extreme(
  routine: Routine,
  { args: [kind, value, condition] }: Call,
  beats: typeof f64.lt,
  worst: number,
): Code {
  const [best, bestValue, candidate] = [routine.local(I32), routine.local(F64), routine.local(F64)];
  const search = forEach(routine, coverage(routine, kindNamed(routine, kind)), (entity) => {
    const isBetter = beats(candidate.tee(finiteNumber(routine, value)), bestValue.get);
    const consider = when(isBetter, [best.set(entity), bestValue.set(candidate.get)]);
    return condition ? when(truth(routine, condition), consider) : consider;
  });
  return [best.set(i32.const(-1)), bestValue.set(f64.const(worst)), search, f64.fromI32(best.get)];
}

export const aggregates: Functions = {
  "total(kind, x)": (routine, call) => sum(routine, call, () => number(routine, call.args[1])),
  "average(kind, x)": (routine, call) => {
    const { from, to } = coverage(routine, kindNamed(routine, call.args[0]));
    const total = sum(routine, call, () => number(routine, call.args[1]));
    return f64.div(total, f64.max(f64.fromI32(i32.sub(to, from)), f64.const(1)));
  },
  "count(kind, condition?)": (routine, call) => {
    if (call.args[1]) return sum(routine, call, () => f64.fromI32(truth(routine, call.args[1])));
    const { from, to } = coverage(routine, kindNamed(routine, call.args[0]));
    return f64.fromI32(i32.sub(to, from));
  },
  "lowest(kind, x, condition?)": (routine, call) => extreme(routine, call, f64.lt, Infinity),
  "highest(kind, x, condition?)": (routine, call) => extreme(routine, call, f64.gt, -Infinity),
};
