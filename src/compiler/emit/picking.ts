// Picking by weight.
import type { Address } from "../ir/image.ts";
import type { FunctionEmitter } from "./function.ts";
import { countTo } from "./unrolling.ts";
import { type Code, F64, f64, I32, i32, rarely, times, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

export const FEW_WEIGHTS = 24;

/** As the core's `pick`, for weights that are not negative. It counts those that the draw passes, with no branch. */
export function pickAmongFew(out: FunctionEmitter, weights: Address, count: number, uniform: Code): Code {
  const [place, passed, drawn, rest] = out.target.shared(out, "pick", () =>
    ([I32, I32, F64, F64] as const).map((type) => out.temporary(type)),
  );
  const weight = f64.load(weights, times(place.get, 8));
  const isPast = f64.ge(rest.tee(f64.sub(rest.get, weight)), f64.const(0));
  const ifAllPassed = callCore("pick", i32.const(weights), i32.const(count), drawn.get);
  return [
    drawn.set(uniform),
    rest.set(f64.const(0)),
    countTo(out, count, place, rest.set(f64.add(rest.get, weight))),
    rest.set(f64.mul(drawn.get, rest.get)),
    passed.set(ZERO),
    countTo(out, count, place, passed.set(i32.add(passed.get, isPast))),
    rarely(i32.eq(passed.get, i32.const(count)), passed.set(ifAllPassed)),
    passed.get,
  ];
}
