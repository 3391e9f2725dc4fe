// Which of a world's cells can change in a run, and which of those the core handles by itself.
import type { Address } from "../../compiler/ir/image.ts";
import { NONE } from "../../compiler/ir/lists.ts";
import type { Interval } from "../../compiler/ir/nodes.ts";
import type { Cell } from "../../compiler/ir/symbols.ts";
import type { Given } from "../../compiler/passes/specialise/facts.ts";
import type { Filled } from "../../compiler/passes/specialise/index.ts";
import { ANYTHING, exactly, FINITE, heldTo, join, wholes } from "../../compiler/passes/specialise/intervals.ts";
import type { Survey } from "../../compiler/passes/specialise/survey.ts";
import type { World } from "./world.ts";

/** `numberAt` is asked only about slots. The build serves any placement in which all its answers hold. */
export type Assumptions = Pick<Given, "numberAt" | "mayGuess">;

export function givenOf(world: World, survey: Survey, { numberAt, mayGuess }: Assumptions): [Given, Filled[]] {
  const { compilation, uses, fills } = world;
  const { document, symbols, slots } = compilation;
  const kinds = [symbols.world, ...symbols.kinds.values()];
  const slotsAt = new Map([...slots.values()].map((slot) => [slot.cell.address.value, slot]));
  const columns = new Map(kinds.flatMap(({ cells }) => [...cells.values()].map((cell) => [cell.address, cell])));
  const filled = fills.starts.flatMap(({ target, formula, source }) => {
    const cell = columns.get(target as Address);
    return cell ? ({ cell, formula, source } as Filled) : [];
  });

  // A var is 0 until its start has been worked out, and another var's bound may read it meanwhile.
  const changing = new Map<Cell, Interval | undefined>();
  for (const cell of [...survey.writtenCells, ...filled.map(({ cell }) => cell)])
    changing.set(cell, cell.role.type === "var" ? exactly(0) : undefined);
  // A stated number may name an index that no entity has had, whose params are still 0.
  for (const { cell } of slots.values()) {
    const kind = cell.of?.kind;
    if (!kind?.roster || numberAt(cell.address).high < kind.roster.declared) continue;
    for (const own of kind.cells.values()) changing.set(own, exactly(0));
  }

  const shared = new Set<Cell>();
  const share = (cell: Cell, interval: Interval): void => {
    shared.add(cell);
    changing.set(cell, join(interval, changing.get(cell) ?? interval));
  };
  for (const name of ["tick", "ticks"]) share(symbols.world.cells.get(name) as Cell, wholes(0, document.run.max_ticks));
  for (const cell of survey.writtenCells) if (cell.role.type === "fixed") share(cell, ANYTHING);
  for (const cell of uses.written) if (cell.role.type !== "var") share(cell, FINITE);
  for (const cell of uses.spread) share(cell, FINITE);
  for (const { roster, entities } of kinds)
    for (const cell of roster?.namers ?? []) share(cell, wholes(NONE, entities.length));
  for (const { target } of fills.uncertain) {
    const slot = slotsAt.get((target as Address).value);
    if (slot)
      share(
        slot.cell,
        slot.cell.of ? wholes(NONE, slot.range.high) : heldTo({ ...FINITE, isWhole: slot.range.whole }, slot.range),
      );
  }

  const originals = new Map<number, Address>();
  for (const { cell, copies = [] } of slots.values())
    for (const copy of copies) originals.set(copy.value, cell.address);
  const given: Given = {
    changing,
    shared,
    mayGuess,
    numberAt: (address) => numberAt(originals.get(address.value) ?? address),
    slotAt: (address) => slotsAt.get(address.value)?.cell,
  };
  return [given, filled];
}
