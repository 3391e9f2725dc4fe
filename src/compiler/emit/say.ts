import { Note } from "../../generated/layout.ts";
import type { NodeOf } from "../ir/nodes.ts";
import type { Site } from "../ir/symbols.ts";
import type { FunctionEmitter } from "./function.ts";
import { type Code, f64, i32, labelled, when } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** A replay must not end where its run did not, so a value that fails is NaN, and a condition that fails is false. */
function tell(out: FunctionEmitter, { saying, args: [condition, ...values] }: NodeOf<"say">): Code {
  const { sites, memory } = out.target;
  const site = sites.push({ ...(out.context.site as Site), saying }) - 1;
  const told = memory.scratch.allocate(8 * values.length);
  const forgiving = (emit: () => Code): Code => {
    const onFault = {};
    return labelled(onFault, out.within({ onFault }, emit));
  };
  const stores = values.map((value, index) => {
    const address = told.plus(8 * index);
    return [f64.store(address, f64.const(NaN)), forgiving(() => f64.store(address, out.number(value)))];
  });
  const note = callCore("note", [Note.Said, site, told].map(i32.const), f64.fromI32(out.actor), f64.const(0));
  return forgiving(() => when(out.emit(condition), [stores, note]));
}

/** A batch gets no code for it. It is emitted all the same, so that both builds have the same sites and tables. */
export function say(out: FunctionEmitter, node: NodeOf<"say">): Code {
  if (out.target.traced && !out.source.isSilent) return tell(out, node);
  tell(out.spare(), node);
  return [];
}
