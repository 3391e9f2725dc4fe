import { isSliceOver, type Steps } from "../../common/slices.ts";
import type { IrFunction } from "../ir/nodes.ts";
import { optimised } from "../passes/optimise.ts";
import { CHOICES } from "./choices.ts";
import { DRAWS, seekSteadyDraws } from "./draws.ts";
import { ENTITIES } from "./entities.ts";
import { type Emitters, FunctionEmitter, type Target } from "./function.ts";
import { LINKS } from "./links.ts";
import { LOOPS } from "./loops.ts";
import { PILES } from "./piles.ts";
import { say } from "./say.ts";
import { SOLVING } from "./solving.ts";
import { SPAWNING } from "./spawning.ts";
import { STATE } from "./state.ts";
import { VALUES } from "./values.ts";
import { Bodies, encodeModule } from "./wasm/module.ts";

export const EMITTERS: Emitters = {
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

/** Emitting may allocate memory, so the module's bytes come later: call the result once memory has been placed. */
export function* emit(
  functions: readonly IrFunction[],
  target: Target,
): Steps<(memoryBytes: number) => Uint8Array<ArrayBuffer>> {
  const bodies = new Bodies();
  for (const source of functions) {
    const out = new FunctionEmitter(target, source, EMITTERS);
    // Both a trial and the solver hear of each step as it is taken, so none may be added.
    const body = out.number(source.isTrial || target.isSolvable ? source.body : optimised(source.body));
    const code = [seekSteadyDraws(out), body];
    bodies.add(out.locals, code);
    if (isSliceOver()) yield;
  }
  return (memoryBytes) => encodeModule(bodies, memoryBytes);
}
