// Loops that count their passes, and leaving a loop or a function early.
import { Fault } from "../../generated/layout.ts";
import type { Node } from "../ir/nodes.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { branchOut, type Code, f64, I32, i32, labelled, loopWhile, type Variable, ZERO } from "./wasm/code.ts";

/** `remains` is tested ahead of the condition. */
function countPasses(pass: Variable, remains: Code | undefined, condition: Code | undefined, body: Code): Code {
  const goesOn = remains ?? condition ?? i32.const(1);
  return [pass.set(ZERO), loopWhile(goesOn, [body, pass.set(i32.add(pass.get, i32.const(1)))], remains && condition)];
}

function unlessTrue(out: FunctionEmitter, condition: Node): Code | undefined {
  return condition.op === "const" && condition.value ? undefined : out.emit(condition);
}

export const LOOPS = {
  repeat(out, { count, args: [condition, body] }) {
    const pass = out.temporary(I32);
    return out.inPass(count, pass.get, () =>
      countPasses(pass, i32.lt(pass.get, i32.const(count)), unlessTrue(out, condition), out.emit(body)),
    );
  },
  while(out, { maxPasses, args: [condition, body, count], effects }) {
    const pass = out.temporary(I32);
    const remains =
      count &&
      (count.type === "number" ? f64.lt(f64.fromI32(pass.get), out.emit(count)) : i32.lt(pass.get, out.emit(count)));
    const limit = out.failIf(i32.ge(pass.get, i32.const(maxPasses)), Fault.TooManyPasses);
    return out.inOpenPass(pass.get, effects, (begin) =>
      countPasses(pass, remains, [begin, out.emit(condition)], [limit, out.emit(body)]),
    );
  },
  pass: (out, { count, args: [which, body] }) => out.inPass(count, out.emit(which), () => out.emit(body)),
  exitable: (out, { exit, args }) => labelled(exit, out.emit(args[0])),
  exit: (_, { exit }) => branchOut(exit),
} satisfies Partial<Emitters>;
