// A pile of a few designs is kept as running totals, eight to a vector. The totals above a random place are then those
// from the picked design on, so one comparison both finds a card and says what to take off each.
import { Fault } from "../../../generated/layout.ts";
import type { Address } from "../../ir/image.ts";
import type { Node, NodeOf, Op } from "../../ir/nodes.ts";
import { countOffset, isPile, totalOffset } from "../../ir/piles.ts";
import type { Pile } from "../../ir/symbols.ts";
import { DRAWS, word } from "../draws.ts";
import type { Emitters, FunctionEmitter } from "../function.ts";
import { PILES as GENERAL, rowOf } from "../piles.ts";
import { type Code, I32, i32, i64, select, V128, type Variable, ZERO } from "../wasm/code.ts";
import { i16x8, v128 } from "../wasm/vectors.ts";

const [LANES, VECTOR_BYTES] = [8, 16];
const MAX_VECTORS = 6;
/** It is a guess that no pile grows beyond what a lane holds. */
const MAX_CARDS = 2 ** 15 - 1;

const vectorsOf = ({ kind }: Pile): number[] => [...Array(Math.ceil(kind.entities.length / LANES)).keys()];

/** They must fit where the counts would be. */
export function fitsTotals(pile: Pile): boolean {
  const { length } = vectorsOf(pile);
  return length <= MAX_VECTORS && totalOffset(0) + length * VECTOR_BYTES <= pile.stride;
}

interface Row {
  setup: Code;
  size: Code;
  totals(vector: number): Code;
  set(size: Code, totals: (vector: number) => Code): Code;
}

function rowAt(pile: Pile, address: Address, offset = ZERO, setup: Code = []): Row {
  const at = (vector: number): Address => address.plus(totalOffset(vector * LANES));
  return {
    setup,
    size: i32.load(address, offset),
    totals: (vector) => v128.load(at(vector), offset),
    set: (size, totals) => [
      i32.store(address, size, offset),
      vectorsOf(pile).map((vector) => v128.store(at(vector), totals(vector), offset)),
    ],
  };
}

function ownRow(out: FunctionEmitter, pile: Pile, owner: Node): Row {
  const { setup, offset } = rowOf(out, pile, owner);
  return rowAt(pile, pile.address, offset, setup);
}

/** The cards on their way from one row to another: how many, and their totals with the sign changed. */
interface Batch {
  size: Variable;
  taken: Variable[];
}

function batchOf(out: FunctionEmitter): Batch {
  const vector = (): Variable => out.temporary(V128);
  return out.target.shared(out, "batch", () => ({
    size: out.temporary(I32),
    taken: Array.from({ length: MAX_VECTORS }, vector),
  }));
}

function takeFrom(row: Row, { size, taken }: Batch): Code {
  return row.set(i32.sub(row.size, size.get), (vector) => i16x8.add(row.totals(vector), taken[vector].get));
}

function addTo(out: FunctionEmitter, row: Row, { size, taken }: Batch): Code {
  const grown = row.set(i32.add(row.size, size.get), (vector) => i16x8.sub(row.totals(vector), taken[vector].get));
  return [grown, out.failIf(i32.gt(row.size, i32.const(MAX_CARDS)), Fault.TooManyCards)];
}

/** Each lane's design, counted from 1. */
const ordinalsOf = (vector: number): Code =>
  i16x8.of(Array.from({ length: LANES }, (_, lane) => vector * LANES + lane + 1));

function move(out: FunctionEmitter, node: NodeOf<"move">): Code {
  const { from: pile, isSifted, isPicked, args } = node;
  if (!out.addsUp(pile)) return GENERAL.move(out, node);
  const [from, to, sieve] = [ownRow(out, pile, args[0]), ownRow(out, node.to, args[1]), rowAt(pile, pile.sieve)];
  const [batch, source] = [batchOf(out), isSifted ? sieve : from];
  const { size, taken } = batch;
  const fill = (cards: Code, totals: (vector: number) => Code): Code => [
    vectorsOf(pile).map((vector) => taken[vector].set(totals(vector))),
    size.set(cards),
  ];
  const oneCard = (): Code =>
    isPicked
      ? size.set(i32.const(1))
      : [
          size.set(out.emit(args[2])),
          fill(i32.const(1), (vector) => i16x8.gt(ordinalsOf(vector), i16x8.splat(size.get))),
        ];
  const chosen = args[2]
    ? oneCard()
    : fill(source.size, (vector) => i16x8.sub(i16x8.splat(ZERO), source.totals(vector)));
  return [
    from.setup,
    to.setup,
    chosen,
    takeFrom(from, batch),
    isSifted ? takeFrom(sieve, batch) : [],
    addTo(out, to, batch),
  ];
}

function pickEntity(out: FunctionEmitter, node: NodeOf<"pickEntity">): Code {
  const { over: pile, args } = node;
  const [owner, weight] = args;
  if (!isPile(pile) || !out.addsUp(pile) || weight.op !== "const" || weight.value <= 0)
    return DRAWS.pickEntity(out, node);
  const [row, { size: place, taken }] = [ownRow(out, pile, owner), batchOf(out)];
  const vectors = vectorsOf(pile);
  const above = vectors.map((vector) => i32.add([], i32.countBits(i16x8.signs(taken[vector].get))));
  return [
    row.setup,
    place.set(i32.fromI64(i64.shiftRight(i64.mul(word(out, node), i64.fromU32(row.size)), i64.const(32)))),
    vectors.map((vector) => taken[vector].set(i16x8.gt(row.totals(vector), i16x8.splat(place.get)))),
    select(i32.sub(i32.const(vectors.length * LANES), [ZERO, above]), i32.const(-1), row.size),
  ];
}

function stock(out: FunctionEmitter, node: NodeOf<"stock">): Code {
  const { pile, designs, args } = node;
  if (!out.addsUp(pile)) return GENERAL.stock(out, node);
  const [row, batch, each] = [ownRow(out, pile, args[0]), batchOf(out), out.temporary(I32)];
  const first = (args[1] as NodeOf<"const">).value;
  const stocked = (vector: number): number[] =>
    Array.from({ length: LANES }, (_, lane) => Math.min(Math.max(vector * LANES + lane + 1 - first, 0), designs));
  return [
    row.setup,
    out.failIf(i32.gt(each.tee(i32.fromF64(out.number(args[2]))), i32.const(MAX_CARDS)), Fault.TooManyCards),
    batch.size.set(i32.mul(each.get, i32.const(designs))),
    vectorsOf(pile).map((vector) =>
      batch.taken[vector].set(i16x8.mul(i16x8.of(stocked(vector)), i16x8.splat(i32.sub(ZERO, each.get)))),
    ),
    addTo(out, row, batch),
  ];
}

function addUpSieve(out: FunctionEmitter, { pile }: NodeOf<"addUpSieve">): Code {
  if (!out.addsUp(pile)) return [];
  const { sieve, kind } = pile;
  const counts = kind.entities.map(() => out.temporary(I32));
  const read = counts.map((total, design) =>
    total.set(i32.add(counts[design - 1]?.get ?? ZERO, i32.load(sieve.plus(countOffset(design))))),
  );
  const lanes = Array.from(
    { length: vectorsOf(pile).length * LANES },
    (_, lane) => counts[lane] ?? counts[counts.length - 1],
  );
  return [
    read,
    i32.store(sieve.plus(countOffset(0)), ZERO),
    lanes.map((total, lane) => i32.storeShort(sieve.plus(totalOffset(lane)), total.get)),
  ];
}

export const PILES = { move, pickEntity, stock, addUpSieve } satisfies Partial<Emitters<Op>>;
