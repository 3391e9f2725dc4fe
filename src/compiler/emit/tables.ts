import type { NodeOf } from "../ir/nodes.ts";
import { type FunctionEmitter, SCRATCH } from "./function.ts";
import { mayRepeat } from "./unrolling.ts";
import { type Code, f64, i32, i64, select } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** Up to this many rows, testing each beats the core's bisection. */
const MAX_TESTED_ROWS = 8;

export function table(out: FunctionEmitter, { name, keys, values, args }: NodeOf<"table">): Code {
  const key = out.number(args[0]);
  if (name === "lookup" && keys.integer <= MAX_TESTED_ROWS) {
    let found = i64.bitsOf(f64.const(NaN));
    for (let row = keys.integer - 1; row >= 0; row--)
      found = select(i64.load(values.item(row)), found, f64.eq(f64.load(keys.item(row)), SCRATCH.get));
    if (mayRepeat(out, found, 1)) return [SCRATCH.set(key), f64.fromBits(found)];
  }
  return callCore(name, i32.const(keys), i32.const(values), key);
}
