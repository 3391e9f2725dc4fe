// Emits a specialised build. It reports no fault: any ends the run, and the general build then plays that chunk again.
import type { Steps } from "../../../common/slices.ts";
import { Fault } from "../../../generated/layout.ts";
import type { IrFunction, Node } from "../../ir/nodes.ts";
import type { Pile } from "../../ir/symbols.ts";
import { seekSteadyDraws } from "../draws.ts";
import { FunctionEmitter, type Streams, type Target } from "../function.ts";
import { EMITTERS } from "../index.ts";
import { branchOut, type Code, i32, labelled, returns, UNREACHABLE, ZERO } from "../wasm/code.ts";
import { Bodies, callCore, encodeModule } from "../wasm/module.ts";
import { DRAWS } from "./draws.ts";
import { GIVE_UP, INTEGERS, sparesOf } from "./integers.ts";
import { fitsTotals, PILES } from "./piles.ts";
import { Tapes } from "./tapes.ts";

/** Such a function is of bounded size, so it can afford more. */
const MAX_LOCALS = 2000;
const SPECIALISED = { ...EMITTERS, ...INTEGERS, ...DRAWS, ...PILES };

class SpecialisedEmitter extends FunctionEmitter {
  protected override maxLocals = MAX_LOCALS;
  tapes?: Tapes;
  mayGuess = false;

  override number(node: Node): Code {
    return super.number(node.op === "narrow" && !node.isChecked ? node.args[0] : node);
  }

  override directWord(streams: Streams, streamOffset: (itemBytes: number) => Code): Code | undefined {
    return this.tapes?.word(streams, streamOffset);
  }

  /** A search deals hidden piles again by their counts. */
  override addsUp(pile: Pile): boolean {
    return this.mayGuess && !this.target.searches && fitsTotals(pile);
  }

  protected override fail(fault: number): Code {
    return this.source.onFault ? super.fail(fault) : branchOut(GIVE_UP);
  }

  /** The core asks only whether a statement was the cause. */
  override setCause(): Code {
    return i32.store(this.target.memory.run("site"), i32.const(1));
  }
}

/** As `emit`. The last function is the tick loop, of runs that last up to `maxTicks`. */
export function* emitSpecialised(
  functions: readonly IrFunction[],
  target: Target,
  { maxTicks, mayGuess }: { maxTicks: number; mayGuess: boolean },
): Steps<(memoryBytes: number) => Uint8Array<ArrayBuffer>> {
  const bodies = new Bodies();
  for (const source of functions) {
    const out = new SpecialisedEmitter(target, source, SPECIALISED);
    out.mayGuess = mayGuess;
    sparesOf(out);
    // A rollout takes another branch, and the core learns from the windows whether a start drew anything.
    if (source === functions.at(-1) && !target.searches) out.tapes = new Tapes(out, maxTicks);
    const body = returns(out.number(source.body));
    const played = labelled(GIVE_UP, [seekSteadyDraws(out), out.tapes?.setup ?? [], body]);
    bodies.add(out.locals, [played, callCore("failAt", i32.const(Fault.NotFinite), ZERO, ZERO), UNREACHABLE]);
    yield;
  }
  return (memoryBytes) => encodeModule(bodies, memoryBytes);
}
