// The long odds that a scenario states outright. A batch has not seen its tail until it has had time to meet them.
import type { Node } from "../compiler/ir/nodes.ts";
import { statedValue } from "../engine/variants.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Path } from "../scenario/data.ts";

/** The least chance of those drawn once in a run, and of those drawn as it goes. 1 if there is none. */
export interface RareChances {
  inRun: number;
  inTick: number;
}

const isOnce = ([table, ...keys]: Path): boolean =>
  ["vars", "uncertain", "metrics"].includes(`${table}`) || keys[0] === "start" || keys[1] === "vars";

export function rareChancesOf(compiled: Compiled): RareChances {
  const slots = new Map([...compiled.slots.values()].map((slot) => [slot.cell, slot]));
  /** NaN for anything but a number, a param, or a ratio of those. */
  function stated(node: Node): number {
    if (node.op === "const") return node.value;
    if (node.op === "site" || node.op === "finite" || node.op === "nonzero") return stated(node.args[0]);
    if (node.op === "math" && node.name === "/") return stated(node.args[0]) / stated(node.args[1]);
    const slot = node.op === "read" && node.cell.role.type !== "var" && slots.get(node.cell);
    return slot ? statedValue(compiled, slot) : NaN;
  }
  const rarest: RareChances = { inRun: 1, inTick: 1 };
  for (const { chance, by } of compiled.uses.chances) {
    const value = stated(chance);
    const [odds, key] = [Math.min(value, 1 - value), isOnce(by) ? "inRun" : "inTick"] as const;
    if (odds > 0) rarest[key] = Math.min(rarest[key], odds);
  }
  return rarest;
}
