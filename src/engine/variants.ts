// Variants of a scenario that differ only in their numbers. They share one compilation.
import { STATE_ADDRESS } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { canonicalPath } from "../scenario/merge.ts";

/** By path. */
export type Numbers = Readonly<Record<string, number>>;

/**
 * Writes these numbers into the template of a run's state. Each must have a slot and be legal, and a number that is
 * drawn would be drawn over: `reload` the scenario with each path set once, which sees to all three.
 */
export function withNumbers(compiled: Compiled, numbers: Numbers): Compiled {
  const [template, ...rest] = compiled.placement.segments;
  const bytes = template.bytes.slice();
  const view = new DataView(bytes.buffer);
  for (const [path, value] of Object.entries(numbers)) {
    const slot = compiled.slots.get(canonicalPath(path));
    if (!slot) throw new Error(`${path} has no slot`);
    view.setFloat64(slot.cell.address.value - STATE_ADDRESS, value, true);
  }
  return { ...compiled, placement: { ...compiled.placement, segments: [{ ...template, bytes }, ...rest] } };
}
