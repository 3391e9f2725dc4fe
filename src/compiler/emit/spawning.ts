// Births and removals, which the core carries out.
import { Fault, Note } from "../../generated/layout.ts";
import { kindOf } from "../ir/build.ts";
import type { Node } from "../ir/nodes.ts";
import type { Roster } from "../ir/symbols.ts";
import type { Emitters } from "./function.ts";
import { actorOf, exists, isDeclared } from "./rosters.ts";
import { f64, I32, i32, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

const rosterOf = (entity: Node): Roster => kindOf(entity).roster as Roster;

export const SPAWNING = {
  spawn(out, node) {
    const entity = out.temporary(I32);
    const spawned = entity.tee(callCore("spawnEntity", i32.const(rosterOf(node).record), out.emit(node.args[0])));
    return [out.failIf(i32.lt(spawned, ZERO), Fault.NoRoom), entity.get];
  },
  announce(out, { args: [entity] }) {
    if (!out.target.traced) return [];
    const subject = [i32.const(Note.Spawned), i32.const(rosterOf(entity).record), out.emit(entity)];
    return [out.setCause(), callCore("note", subject, f64.const(0), f64.const(0))];
  },
  remove(out, { isAfterList, isTried, args: [entity] }) {
    const subject = [i32.const(rosterOf(entity).record), out.emit(entity)];
    if (isTried) return callCore("removeEntity", subject, i32.const(1));
    if (isAfterList) return [out.setCause(), callCore("removeAfterList", subject)];
    const call = out.target.traced ? callCore("removeEntityTraced", subject) : callCore("removeEntity", subject, ZERO);
    return [out.setCause(), call];
  },
  exists: (out, { args: [entity] }) => exists(rosterOf(entity), out.emit(entity)),
  isNewcomer: (out, { args: [entity] }) =>
    i32.ge(actorOf(rosterOf(entity), out.emit(entity)), i32.const(rosterOf(entity).declared)),
  isDeclared: (out, { kind, args: [index] }) =>
    isDeclared(kind.roster as Roster, index.type === "number" ? i32.fromF64(out.emit(index)) : out.emit(index)),
} satisfies Partial<Emitters>;
