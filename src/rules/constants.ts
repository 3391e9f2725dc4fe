// Numbers that no run changes stay out of the state block, which every run copies.
import type { Address, FieldType } from "../compiler/ir/image.ts";
import type { Uses } from "../compiler/passes/uses.ts";
import { canonicalPath } from "../scenario/merge.ts";
import type { Compilation, Slot } from "./compilation.ts";

/** Puts each unsettled region into the state if a statement writes it or an input is drawn into it. */
export function settleRegions({ memory, slots }: Compilation, { written }: Uses, inputs: readonly string[]): void {
  const drawn = inputs.flatMap((path) => slots.get(canonicalPath(path))?.cell ?? []);
  const changing = [...written, ...drawn];
  for (const cell of changing) slots.get(cell.name)?.sortedFlag?.write("bool", false);
  memory.settle(new Set(changing.map(({ address }) => address.region)));
}

export type Write = [address: Address, type: FieldType, value: number];

/** All that the host must write to give a slot another value. */
export function writesFor({ cell, sortedFlag }: Slot, value: number): Write[] {
  return [[cell.address, "f64", value], ...(sortedFlag ? [[sortedFlag, "bool", 0] satisfies Write] : [])];
}
