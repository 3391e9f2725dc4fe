// A pile is a row of counts. Where nothing draws, every copy of a design is alike, so these loops go by design.
import { Fault, Note } from "../../generated/layout.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Address } from "../ir/image.ts";
import { type Loop, type Node, type NodeOf, termsDraw } from "../ir/nodes.ts";
import { COUNT_BYTES, countOffset } from "../ir/piles.ts";
import type { Pile } from "../ir/symbols.ts";
import { copiesIn, heldOffset, ONE } from "./coverage.ts";
import { forEach } from "./each.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { siftInPairs, takesPairs } from "./pairs.ts";
import { guarded, isSpeculated } from "./selection.ts";
import { countTo } from "./unrolling.ts";
import { type Code, f64, I32, i32, loopWhile, times, type Variable, when, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** Up to this many designs, passing them all costs less than a branch that luck decides. */
const FEW_DESIGNS = 24;

/** One owner's pile. */
interface Row {
  setup: Code;
  offset: Code;
  pointer: Code;
  size: Place;
  count(design: Code): Place;
}

interface Place {
  get: Code;
  set(value: Code): Code;
}

const placeAt = (address: Address, offset: Code): Place => ({
  get: i32.load(address, offset),
  set: (value) => i32.store(address, value, offset),
});
const add = (place: Place, amount: Code): Code => place.set(i32.add(place.get, amount));
const subtract = (place: Place, amount: Code): Code => place.set(i32.sub(place.get, amount));

function rowAt(address: Address, offset = ZERO, setup: Code = []): Row {
  return {
    setup,
    offset,
    pointer: i32.add(i32.const(address), offset),
    size: placeAt(address, offset),
    count: (design) => placeAt(address.plus(countOffset(0)), i32.add(offset, times(design, COUNT_BYTES))),
  };
}

export function rowOf(out: FunctionEmitter, { address, stride }: Pile, owner: Node): Row {
  const { setup, offset } = heldOffset(out, owner, stride);
  return rowAt(address, offset, setup);
}

/** For code with no formula inside it. A function has few quick locals, so all such code shares these. */
function sparesOf(out: FunctionEmitter): Variable[] {
  return out.target.shared(out, "spares", () => [0, 1, 2].map(() => out.temporary(I32)));
}

/** Runs `body` with each design's index in turn. */
function overDesigns(out: FunctionEmitter, { kind }: Pile, design: Variable, body: Code): Code {
  return countTo(out, kind.entities.length, design, body);
}

type PileLoop = Loop & Pick<Node, "args">;

/**
 * Runs `body` inside the cards that are there, with how many copies it stands for. `isHarmless` says that it may
 * also run with none, which spares a branch that no processor can predict.
 */
export function forCards(
  out: FunctionEmitter,
  loop: PileLoop,
  pile: Pile,
  body: (copies: Code) => Code,
  isHarmless = false,
): Code {
  const [owner, ...inner] = loop.args;
  if (loop.isByCopy ?? termsDraw(loop)) return forEach(out, loop, () => body(ONE));
  const [row, design] = [rowOf(out, pile, owner), out.variable(loop.entity)];
  const copies = copiesIn(out, pile, pile.address, row.offset, design.get);
  const isAlways = isHarmless && isSpeculated(out, pile.kind, inner);
  const step = isAlways ? guarded(out, i32.ne(copies, ZERO), () => body(copies)) : when(copies, body(copies));
  return [row.setup, overDesigns(out, pile, design, step)];
}

/** The design of the card at this place, from 0, when the pile is sorted by design. */
export function designAt(out: FunctionEmitter, pile: Pile, row: Row, place: Code): Code {
  const [rest, design, passed] = sparesOf(out);
  const left = rest.tee(i32.sub(rest.get, row.count(design.get).get));
  const designs = pile.kind.entities.length;
  if (designs > FEW_DESIGNS)
    return [rest.set(place), design.set(ZERO), loopWhile(i32.ge(left, ZERO), add(design, ONE)), design.get];
  // The last design is never passed. Each other that is not takes one off, by the sign of what is left.
  const pass = add(passed, i32.shiftRight(left, i32.const(31)));
  return [rest.set(place), passed.set(i32.const(designs - 1)), countTo(out, designs - 1, design, pass), passed.get];
}

function refuseOverflow(out: FunctionEmitter, { size }: Row): Code {
  return out.failIf(i32.lt(i32.const(LIMITS.cards), size.get), Fault.TooManyCards);
}

function move(out: FunctionEmitter, node: NodeOf<"move">): Code {
  const [from, to] = [rowOf(out, node.from, node.args[0]), rowOf(out, node.to, node.args[1])];
  const sieve = rowAt(node.from.sieve);
  const [design, copies] = sparesOf(out);
  const kind = i32.const(node.isRefill ? Note.Refilled : Note.Moved);
  const note = callCore("note", kind, from.pointer, to.pointer, f64.fromI32(design.get), f64.fromI32(copies.get));
  const report = out.target.traced && !node.isTried ? when(copies.get, [out.setCause(), note]) : [];
  // Taking before adding keeps this right where both rows are one.
  const shift = (placeIn: (row: Row) => Place, amount?: Code): Code => [
    copies.set(amount ?? placeIn(node.isSifted ? sieve : from).get),
    amount || node.isSifted ? subtract(placeIn(from), copies.get) : placeIn(from).set(ZERO),
    add(placeIn(to), copies.get),
    amount && node.isSifted ? subtract(placeIn(sieve), amount) : [],
  ];
  const [count, size] = [(row: Row): Place => row.count(design.get), (row: Row): Place => row.size];
  const moved = node.args[2]
    ? [design.set(out.emit(node.args[2])), shift(count, ONE), report, shift(size, ONE)]
    : [overDesigns(out, node.from, design, [shift(count), report]), shift(size)];
  return [from.setup, to.setup, moved, refuseOverflow(out, to)];
}

export const PILES = {
  move,
  copies(out, { pile, args: [owner, design] }) {
    const row = rowOf(out, pile, owner);
    return [row.setup, copiesIn(out, pile, pile.address, row.offset, out.emit(design))];
  },
  stock(out, { pile, designs, args: [owner, first, amount] }) {
    const [row, design, copies] = [rowOf(out, pile, owner), out.temporary(I32), out.temporary(I32)];
    const put = [add(row.count(design.get), copies.get), add(row.size, copies.get), refuseOverflow(out, row)];
    const remains = i32.lt(design.get, i32.add(out.emit(first), i32.const(designs)));
    return [
      row.setup,
      copies.set(i32.fromF64(out.number(amount))),
      design.set(out.emit(first)),
      designs === 1 ? put : loopWhile(remains, [put, add(design, ONE)]),
    ];
  },
  sift(out, node) {
    const [sieve, design] = [rowAt(node.over.sieve), out.variable(node.entity)];
    const kept = out.temporary(I32);
    const keep = (copies: Code): Code => [
      kept.set(i32.mul(out.emit(node.args[1]), copies)),
      add(sieve.count(design.get), kept.get),
      add(sieve.size, kept.get),
    ];
    const empty = [sieve.size.set(ZERO), overDesigns(out, node.over, design, sieve.count(design.get).set(ZERO))];
    const plain = (): Code => [empty, forCards(out, node, node.over, keep, true)];
    return takesPairs(out, node) ? siftInPairs(out, node, plain) : plain();
  },
} satisfies Partial<Emitters>;
