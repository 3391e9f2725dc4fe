// Choosing between values that have all been worked out, with no branch.
import { Effect, type Node, type NodeOf } from "../ir/nodes.ts";
import type { Kind } from "../ir/symbols.ts";
import { areSpeculative } from "../passes/speculation.ts";
import { type FunctionEmitter, valueType } from "./function.ts";
import { type Code, F64, f64, I32, i32, select } from "./wasm/code.ts";

/** Emits code whose value counts only if `guard` holds. Otherwise it does not fail. */
export function guarded<T>(out: FunctionEmitter, guard: Code, emit: () => T): T {
  const outer = out.context.guard;
  return out.within({ guard: outer ? i32.and(outer, guard) : guard }, emit);
}

/** Past this many entities, most passes of a loop go the way that the last one did. */
const FEW_ENTITIES = 32;

/** True if a loop over this kind should work these terms out in every pass. */
export function isSpeculated({ source }: FunctionEmitter, kind: Kind, terms: readonly Node[]): boolean {
  return !source.isTrial && kind.entities.length <= FEW_ENTITIES && areSpeculative(terms, { inLoop: true });
}

const isTruth = (node: Node, value: number): boolean => node.op === "const" && node.value === value;

export function selection(out: FunctionEmitter, { type, args: [condition, a, b] }: NodeOf<"select">): Code {
  const holds = out.emit(condition);
  const [isAnd, isOr] = [type === "truth" && isTruth(b, 0), type === "truth" && isTruth(a, 1)];
  if (!((a.effects | b.effects) & Effect.MayFail) && (isAnd || isOr))
    return isAnd ? i32.and(holds, out.emit(a)) : i32.or(holds, out.emit(b));

  const held = out.temporary(I32);
  const then = guarded(out, held.get, () => out.as(type, a));
  const otherwise = guarded(out, i32.eqz(held.get), () => out.as(type, b));
  if (isAnd) return i32.and(held.tee(holds), then);
  return [held.set(holds), (valueType(type) === F64 ? f64.select : select)(then, otherwise, held.get)];
}
