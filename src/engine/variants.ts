// Variants of a scenario that differ only in their numbers, or in where their runs start. They share one compilation.
import { STATE_ADDRESS } from "../generated/layout.ts";
import type { Slot } from "../rules/compilation.ts";
import type { Compiled } from "../rules/compile.ts";
import { canonicalPath } from "../scenario/merge.ts";
import type { Block } from "./block.ts";
import { forkingJob } from "./forks.ts";
import type { Job } from "./job.ts";
import type { Build, Numbers } from "./recipe.ts";

export type { Numbers };

/** The number that the scenario states for this slot, before any draw. */
export function statedValue({ placement }: Compiled, { cell }: Slot): number {
  const [{ bytes }] = placement.segments;
  return new DataView(bytes.buffer, bytes.byteOffset).getFloat64(cell.address.value - STATE_ADDRESS, true);
}

/**
 * Writes these numbers into the template of a run's state. Each must have a slot and be legal, and a number that is
 * drawn would be drawn over: `reload` the scenario with each path set once, which sees to all three.
 */
export function withNumbers(compiled: Build, numbers: Numbers): Build {
  const [template, ...rest] = compiled.placement.segments;
  const bytes = template.bytes.slice();
  const view = new DataView(bytes.buffer);
  for (const [path, value] of Object.entries(numbers)) {
    const slot = compiled.slots.get(canonicalPath(path));
    if (!slot) throw new Error(`${path} has no slot`);
    view.setFloat64(slot.cell.address.value - STATE_ADDRESS, value, true);
  }
  const { placement, recipe } = compiled;
  return {
    ...compiled,
    placement: { ...placement, segments: [{ ...template, bytes }, ...rest] },
    recipe: recipe && { ...recipe, numbers: { ...recipe.numbers, ...numbers } },
  };
}

/** The job of a variant that `withNumbers` made, from the job of the scenario itself. */
export function variantJob(job: Job, { placement, recipe }: Build): Job {
  return { ...job, placement, recipe: job.recipe && { ...job.recipe, ...recipe } };
}

/** A job whose runs go on from these states in turn. */
export function withStarts(job: Job, starts: readonly Block[]): Job {
  return { ...forkingJob(job, starts), recipe: job.recipe && { ...job.recipe, starts } };
}
