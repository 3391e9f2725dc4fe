// Numbers that no run changes stay out of the state block, which every run copies.
import type { Address, FieldType, Region } from "../compiler/ir/image.ts";
import type { Uses } from "../compiler/passes/uses.ts";
import type { Compilation, Slot } from "./compilation.ts";
import type { FillValues } from "./starts.ts";

const regionOf = ({ target }: FillValues): Region => (target as Address).region;

/**
 * Puts each unsettled region into the state if a statement writes it or a run's own values fill it. A column that is
 * only ever filled from constants is filled here instead, so the `starts` that are returned lack those.
 */
export function settleRegions(compilation: Compilation, { written }: Uses, starts: FillValues[]): FillValues[] {
  const { memory, slots, fills } = compilation;
  const slotAt = new Map([...slots.values()].map((slot) => [slot.cell.address, slot]));
  const isFromConstant = ({ source }: FillValues): boolean =>
    (source as Address | undefined)?.region.isConstant ?? false;
  const changed = [
    ...[...written].map(({ address }) => address),
    ...[...fills, ...starts.filter((fill) => !isFromConstant(fill))].map(({ target }) => target as Address),
  ];
  for (const address of changed) slotAt.get(address)?.sortedFlag?.write("bool", false);
  const changing = new Set(changed.map(({ region }) => region));

  const isFixed = (fill: FillValues): boolean => memory.mayBeConstant(regionOf(fill)) && !changing.has(regionOf(fill));
  for (const fill of starts.filter(isFixed)) {
    const { target, source, first, count } = fill as { target: Address; source: Address; first: number; count: number };
    const slot = slotAt.get(source) as Slot;
    slot.copies ??= [];
    for (let entity = first; entity < first + count; entity++) {
      const copy = target.plus(8 * entity);
      copy.write("f64", source.region.numberAt(source.offset));
      slot.copies.push(copy);
    }
  }
  const left = starts.filter((fill) => !isFixed(fill));
  memory.settle(changing);
  return left;
}

export type Write = [address: Address, type: FieldType, value: number];

/** All that the host must write to give a slot another value. */
export function writesFor({ cell, copies = [], sortedFlag }: Slot, value: number): Write[] {
  const numbers = [cell.address, ...copies].map((address): Write => [address, "f64", value]);
  return sortedFlag ? [...numbers, [sortedFlag, "bool", 0]] : numbers;
}
