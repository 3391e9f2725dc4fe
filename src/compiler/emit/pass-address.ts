// Where in its stream a draw reads, inside a loop whose number of passes is not known.
import { WINDOW_BITS, WINDOW_WORDS } from "../../generated/layout.ts";
import { type Code, choose, I64, i32, i64, type Variable } from "./wasm/code.ts";

/** The first passes lie side by side, as those of `repeat 8` do, so that one window of words serves several ticks. */
export const NEAR_PASSES = 8;

/** SplitMix64's increment and multipliers. */
const [GAMMA, FIRST_MIX, SECOND_MIX] = [0x9e3779b97f4a7c15n, 0xbf58476d1ce4e5b9n, 0x94d049bb133111ebn].map(i64.bits);

function hash(outer: Code, group: Code, x: Variable): Code {
  const folded = (value: Code, bits: number): Code => i64.xor(x.tee(value), i64.shiftRight(x.get, i64.const(bits)));
  const seed = i64.add(i64.mul(i64.add(outer, i64.const(1)), GAMMA), group);
  return folded(i64.mul(folded(i64.mul(folded(seed, 30), FIRST_MIX), 27), SECOND_MIX), 31);
}

/**
 * The address of a pass, given that of the loop itself. Each 64 passes beyond the near ones fill a window that a hash
 * chooses, so no limit on passes enters into it, and loops nest to any depth. `x` is a spare i64.
 */
export function passAddress(outer: Code, pass: Code, hasNear: boolean, x: Variable): Code {
  const window = hash(outer, i64.shiftRight(i64.fromU32(pass), i64.const(WINDOW_BITS)), x);
  const far = i64.add(
    i64.mul(window, i64.const(WINDOW_WORDS)),
    i64.fromU32(i32.and(pass, i32.const(WINDOW_WORDS - 1))),
  );
  const near = i64.add(i64.mul(outer, i64.const(NEAR_PASSES)), i64.fromU32(pass));
  return hasNear ? choose(I64, i32.lt(pass, i32.const(NEAR_PASSES)), near, far) : far;
}
