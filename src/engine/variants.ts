// Variants of a scenario that differ only in their numbers, or in where their runs start. They share one compilation.
import type { Address } from "../compiler/ir/image.ts";
import { STATE_ADDRESS } from "../generated/layout.ts";
import type { Slot } from "../rules/compilation.ts";
import type { Compiled } from "../rules/compile.ts";
import { writesFor } from "../rules/constants.ts";
import type { Placement } from "../rules/memory.ts";
import { canonicalPath } from "../scenario/merge.ts";
import type { Block } from "./block.ts";
import { forkingJob } from "./forks.ts";
import type { Job } from "./job.ts";
import type { Build, Numbers } from "./recipe.ts";

export type { Numbers };

/** The segment of a placement that holds this address, and the offset in it. */
function placeOf({ segments }: Placement, { region, value }: Address): [segment: number, offset: number] {
  return region.isConstant ? [1, value - segments[1].address] : [0, value - STATE_ADDRESS];
}

const viewOf = ({ buffer, byteOffset }: Uint8Array): DataView => new DataView(buffer, byteOffset);

/** As every run starts. A segment ends at its last number that was written. */
export function numberIn(placement: Placement, address: Address): number {
  const [segment, offset] = placeOf(placement, address);
  const { bytes } = placement.segments[segment];
  return offset < bytes.length ? viewOf(bytes).getFloat64(offset, true) : 0;
}

/** The number that the scenario states for this slot, before any draw. */
export const statedValue = ({ placement }: Compiled, { cell }: Slot): number => numberIn(placement, cell.address);

/**
 * Writes these numbers into the state's template or the constants. Each must have a slot and be legal, and a number that is
 * drawn would be drawn over: `reload` the scenario with each path set once, which sees to all three.
 */
export function withNumbers(compiled: Build, numbers: Numbers): Build {
  const { placement, recipe } = compiled;
  const segments = [...placement.segments];
  for (const [path, value] of Object.entries(numbers)) {
    const slot = compiled.slots.get(canonicalPath(path));
    if (!slot) throw new Error(`${path} has no slot`);
    for (const [address, type, number] of writesFor(slot, value)) {
      const [at, offset] = placeOf(placement, address);
      if (segments[at] === placement.segments[at])
        segments[at] = { ...segments[at], bytes: segments[at].bytes.slice() };
      if (type === "bool") segments[at].bytes[offset] = number;
      else viewOf(segments[at].bytes).setFloat64(offset, number, true);
    }
  }
  return {
    ...compiled,
    placement: { ...placement, segments },
    recipe: recipe && { ...recipe, numbers: { ...recipe.numbers, ...numbers } },
  };
}

/** The job of a variant that `withNumbers` made, from the job of the scenario itself. */
export function variantJob(job: Job, { placement, recipe }: Build): Job {
  return { ...job, placement, strategies: undefined, recipe: job.recipe && { ...job.recipe, ...recipe } };
}

/** A job whose runs go on from these states in turn. */
export function withStarts(job: Job, starts: readonly Block[]): Job {
  return { ...forkingJob(job, starts), recipe: job.recipe && { ...job.recipe, starts } };
}
