// The function that weighs a deck. Its additions wait on each other, and their order decides the last bits of a draw.
import type { Checker } from "../compiler/check/checker.ts";
import { block, choose, compare, constant, declare, get, load, math, set, store } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { Effect, type Local, make, type Node } from "../compiler/ir/nodes.ts";
import { Fault } from "../generated/layout.ts";
import { dotted } from "../scenario/data.ts";
import type { Quantity } from "./compilation.ts";

export interface Weight {
  value: Quantity;
  /** The number of a card that states its weight and no `when`, as a follow-up states 0. A branch then skips the card. */
  oftenZero?: Quantity;
  /** Where the model keeps the factor of the card's category. */
  factor?: { index: number; address: Address };
}

const ZERO = constant(0);

/** Leaves the running total of the weights in `totals`, and gives the last. */
export function weighCards(checker: Checker, weights: readonly Weight[], unblocked: Address, totals: Address): Node {
  const total: Local = { type: "number" };
  const opening = [declare(total, ZERO)];
  const factors = new Map<number, Local>();
  const factorOf = ({ index, address }: NonNullable<Weight["factor"]>): Node => {
    const local = factors.get(index) ?? { type: "number" };
    if (!factors.has(index)) opening.push(declare(local, load(address)));
    factors.set(index, local);
    return get(local);
  };

  const sums = weights.flatMap(({ value, oftenZero, factor }, index) => {
    const weight = factor ? math("*", value(checker), factorOf(factor)) : value(checker);
    const copies = load(unblocked.item(index));
    const add = set(total, math("+", get(total), math("*", weight, copies)));
    // Which cards are blocked is random, so a product is quicker than a branch. But a blocked card must not fail.
    const needed = weight.effects & Effect.MayFail ? copies : oftenZero?.(checker);
    return [needed ? choose(compare(needed, ">", ZERO), add) : add, store(totals.item(index), get(total))];
  });
  const sum = (): Node => make("finite", "number", [get(total)], { fault: Fault.NotFinite });
  return block([
    ...opening,
    ...sums,
    checker.site(checker.path, `the sum of the weights in ${dotted(checker.path)}`, sum),
  ]);
}
