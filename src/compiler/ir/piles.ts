// Where a pile's counts lie, and what it is called.

import type { Address } from "./image.ts";
import { idAt } from "./rosters.ts";
import type { Link, Pile, Symbols } from "./symbols.ts";

export const COUNT_BYTES = 4;

export const isPile = (over: Pile | Link | undefined): over is Pile => over !== undefined && "owner" in over;

/** One owner's row, which starts with the pile's size. */
export const rowOf = ({ address, stride }: Pile, owner: number): Address => address.plus(stride * owner);

/** From the start of a row. */
export const countOffset = (design: number): number => COUNT_BYTES * (1 + design);

/** In a row of running totals, which are 16 bits each and follow a 0. Design -1 gives that. */
export const totalOffset = (design: number): number => 8 + 2 * design;

/** As formulas, replays and saves name it: `deck`, or `entities.alice.hand`. Without `memory`, as in a fresh start. */
export function pileName({ id, owner }: Pile, index: number, memory?: DataView): string {
  return owner.parent ? `entities.${memory ? idAt(owner, index, memory) : owner.entities[index]}.${id}` : id;
}

/** The copies of each design that is there, by id. */
export function contentsOf(pile: Pile, owner: number, memory: DataView): Record<string, number> {
  const row = rowOf(pile, owner).value;
  const counts = pile.kind.entities.map((id, design) => [id, memory.getInt32(row + countOffset(design), true)]);
  return Object.fromEntries(counts.filter(([, copies]) => copies !== 0));
}

export function pilesByName({ piles }: Symbols): Map<string, { pile: Pile; owner: number }> {
  return new Map(
    piles.flatMap((pile) => pile.owner.entities.map((_, owner) => [pileName(pile, owner), { pile, owner }] as const)),
  );
}
