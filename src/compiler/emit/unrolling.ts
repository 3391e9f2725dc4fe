// A short loop is written out, so that each value lies at a fixed address and each branch is predicted by itself.
import type { FunctionEmitter } from "./function.ts";
import { Assembler } from "./wasm/assembler.ts";
import { type Code, i32, loopWhile, type Variable, ZERO } from "./wasm/code.ts";

const MAX_PASSES = 24;
/** In parts of code, which are about two bytes each: what one loop may grow to, and all those of a function. */
const [MAX_LOOP_SIZE, MAX_GROWTH] = [2500, 12_000];

/** It stops counting soon after `limit`. */
export function sizeOf(code: Code, limit: number): number {
  let size = 0;
  for (let index = 0; index < code.length && size <= limit; index++) {
    const part = code[index];
    size += Array.isArray(part) ? sizeOf(part, limit - size) : part instanceof Assembler ? part.length : 1;
  }
  return size;
}

/** True if the function has room for this many copies of the code, which it then counts as taken. */
export function mayRepeat(out: FunctionEmitter, code: Code, copies: number): boolean {
  if (out.target.traced || out.context.isRare || copies > MAX_PASSES) return false;
  const size = copies * sizeOf(code, MAX_LOOP_SIZE / copies);
  if (size > MAX_LOOP_SIZE || out.growth + size > MAX_GROWTH) return false;
  out.growth += size;
  return true;
}

/** Runs `body` with `counter` at each number from 0, below `count`. */
export function countTo(out: FunctionEmitter, count: number, counter: Variable, body: Code): Code {
  if (count <= 1 || mayRepeat(out, body, count))
    return Array.from({ length: count }, (_, index) => [counter.set(i32.const(index)), body]);
  const advance = counter.set(i32.add(counter.get, i32.const(1)));
  return [counter.set(ZERO), loopWhile(i32.lt(counter.get, i32.const(count)), [body, advance])];
}
