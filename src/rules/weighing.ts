// The function that weighs a deck. Its additions wait on each other, and their order decides the last bits of a draw.
import type { Checker } from "../compiler/check/checker.ts";
import { block, choose, compare, constant, declare, get, load, math, read, set, store } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { Effect, type Local, make, type Node } from "../compiler/ir/nodes.ts";
import { Card, Deck, Fault } from "../generated/layout.ts";
import { dotted } from "../scenario/data.ts";
import type { Quantity, Slot } from "./compilation.ts";

export interface Weight {
  card: Address;
  /** Undefined for a card that is always eligible. */
  holds(checker: Checker): Node | undefined;
  /** A formula, or the slot of a number. */
  value: Quantity | Slot;
  hasOneCopy?: boolean;
  /** True if it states a number and no `when`, as a follow-up states 0. A branch then skips the card. */
  isOftenZero?: boolean;
  /** Where the model keeps the factor of the card's category. */
  factor?: { index: number; address: Address };
}

interface DeckPlaces {
  record: Address;
  unblocked: Address;
  totals: Address;
}

const ZERO = constant(0);

const mayFail = (node?: Node): boolean => ((node?.effects ?? 0) & Effect.MayFail) !== 0;

/** A formula is worked out only if the card `holds`. */
function ownWeight(checker: Checker, value: Weight["value"], holds?: Node): Node {
  if (typeof value !== "function") return holds ? math("*", holds, read(value.cell)) : read(value.cell);
  const worked = math("max", value(checker), ZERO);
  return holds ? choose(holds, worked, ZERO) : worked;
}

/** Leaves the running total of the weights in `totals`, and gives the last. */
export function weighCards(
  checker: Checker,
  weights: readonly Weight[],
  { record, unblocked, totals }: DeckPlaces,
): Node {
  const total: Local = { type: "number" };
  const opening = [declare(total, ZERO)];
  const factors = new Map<number, Local>();
  const factorOf = ({ index, address }: NonNullable<Weight["factor"]>): Node => {
    const local = factors.get(index) ?? { type: "number" };
    if (!factors.has(index)) opening.push(declare(local, load(address)));
    factors.set(index, local);
    return get(local);
  };

  const sums = weights.flatMap((weight, index) => {
    const { card, value, factor, hasOneCopy, isOftenZero } = weight;
    const holds = weight.holds(checker);
    const copies = make("load", "number", [], { address: unblocked.item(index), isAmount: true });
    const add = (share: Node): Node => set(total, math("+", get(total), share));
    const ifAny = (amount: Node, then: Node): Node => choose(compare(amount, ">", ZERO), then);
    const keep = store(totals.item(index), get(total));

    // A category adds a third product to each card, so there the core works out the two that seldom change.
    if (factor && hasOneCopy && typeof value !== "function" && !mayFail(holds)) {
      card.assign(Card, { isWeighedAhead: true });
      value.review = record.plus(Deck.fields.reviewAt.offset);
      const step = add(math("*", holds ? math("*", holds, copies) : copies, factorOf(factor)));
      return [isOftenZero ? ifAny(copies, step) : step, keep];
    }

    const own = ownWeight(checker, value, holds);
    const step = add(math("*", factor ? math("*", own, factorOf(factor)) : own, copies));
    // Which cards are blocked is random, so a product is quicker than a branch. But a blocked card must not fail.
    if (mayFail(own)) return [ifAny(copies, step), keep];
    return [isOftenZero ? ifAny(ownWeight(checker, value), step) : step, keep];
  });
  const sum = (): Node => make("finite", "number", [get(total)], { fault: Fault.NotFinite });
  return block([
    ...opening,
    ...sums,
    checker.site(checker.path, `the sum of the weights in ${dotted(checker.path)}`, sum),
  ]);
}
