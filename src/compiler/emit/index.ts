import { FIRST_FORMULA } from "../../generated/layout.ts";
import { NOTHING } from "../ir/build.ts";
import { type IrFunction, make, walk } from "../ir/nodes.ts";
import { optimised } from "../passes/optimise.ts";
import { CHOICES } from "./choices.ts";
import { DRAWS, seekSteadyDraws } from "./draws.ts";
import { ENTITIES } from "./entities.ts";
import { commonLocals, type Emitters, FunctionEmitter, type Target } from "./function.ts";
import { LINKS } from "./links.ts";
import { LOOPS } from "./loops.ts";
import { PILES } from "./piles.ts";
import { say } from "./say.ts";
import { SOLVING } from "./solving.ts";
import { SPAWNING } from "./spawning.ts";
import { STATE } from "./state.ts";
import { formulasOf, TickLoop, type TickPlan } from "./tick-loop.ts";
import { VALUES } from "./values.ts";
import { Assembler } from "./wasm/assembler.ts";
import type { Code } from "./wasm/code.ts";
import { encodeModule, writeBody } from "./wasm/module.ts";

const EMITTERS: Emitters = {
  ...VALUES,
  ...LOOPS,
  ...ENTITIES,
  ...PILES,
  ...LINKS,
  ...STATE,
  ...DRAWS,
  ...CHOICES,
  ...SPAWNING,
  ...SOLVING,
  say,
};

const MAX_INLINED_NODES = 400;

/** Code that leaves its function early cannot stand in another. */
function mayBeInlined({ body, onFault }: IrFunction): boolean {
  let nodes = 0;
  walk(body, ({ op }) => (nodes += op === "missing" ? Infinity : 1));
  return !onFault && nodes <= MAX_INLINED_NODES;
}

/**
 * With a `plan`, its tick loop follows the functions. Emitting may allocate memory, so the module's bytes come later:
 * call the result once memory has been placed.
 */
export function emit(
  functions: readonly IrFunction[],
  target: Target,
  plan?: TickPlan,
): (memoryBytes: number) => Uint8Array<ArrayBuffer> {
  const bodies = new Assembler();
  const [inLoop, loopLocals, inlined] = [plan && formulasOf(plan), commonLocals(), new Map<number, Code>()];
  for (const [index, source] of functions.entries()) {
    const isInlined = inLoop?.has(FIRST_FORMULA + index) && mayBeInlined(source);
    const out = new FunctionEmitter(target, source, EMITTERS, isInlined ? loopLocals : undefined);
    // Both a trial and the solver hear of each step as it is taken, so none may be added.
    const body = out.number(source.isTrial || target.isSolvable ? source.body : optimised(source.body));
    const code = [seekSteadyDraws(out), body];
    writeBody(bodies, out.locals, code);
    if (isInlined) inlined.set(FIRST_FORMULA + index, code);
  }
  if (plan) {
    const source = { path: [], self: make("self", plan.scopes[0].kind, []), body: NOTHING, steps: 0 };
    const out = new FunctionEmitter(target, source, EMITTERS, loopLocals, loopLocals.length);
    const code = new TickLoop(out, plan, inlined).emit();
    writeBody(bodies, out.locals, code);
  }
  return (memoryBytes) => encodeModule(bodies, functions.length + (plan ? 1 : 0), memoryBytes);
}
