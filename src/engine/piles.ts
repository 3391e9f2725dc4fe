// What a replay tells of piles: each move, and what each pile holds as a tick closes.

import { sumOf } from "../common/numbers.ts";
import { contentsOf, pileName, rowOf } from "../compiler/ir/piles.ts";
import { declaredIn, idAt, serialAt } from "../compiler/ir/rosters.ts";
import type { Pile, Symbols } from "../compiler/ir/symbols.ts";
import { Note } from "../generated/layout.ts";
import type { TraceEvent, TraceNote } from "../rules/model.ts";
import { isRosterNote, kindAt } from "./births.ts";

/** Copies, by the id of their design. */
export type Cards = Record<string, number>;

/** One pile through a run. */
export interface PileHistory {
  /** As a formula names it: `deck`, or `entities.alice.hand`. */
  name: string;
  of: string;
  /** The entity that has it, or null for the world's. */
  owner: string | null;
  hidden: boolean | "own";
  /** What it held as the first tick found it, under tick -1, and at the end of each tick that changed that. */
  contents: { tick: number; cards: Cards }[];
}

export type MoveEvent = TraceEvent & { from: string; to: string; cards: Cards; refill?: true };

export const isMoveNote = (kind: number): boolean => kind === Note.Moved || kind === Note.Refilled;

export const sizeOf = (cards: Cards): number => sumOf(Object.values(cards), (copies) => copies);

/** "3 copper, gold" */
export function cardsText(cards: Cards): string {
  const parts = Object.entries(cards).map(([id, copies]) => (copies === 1 ? id : `${copies} ${id}`));
  return parts.join(", ") || "empty";
}

/** The pile whose row starts at this address. */
function pileAt(piles: readonly Pile[], row: number): { pile: Pile; owner: number } {
  const pile = piles.find((one) => row >= one.address.value && row < one.address.value + one.bytes) as Pile;
  return { pile, owner: (row - pile.address.value) / pile.stride };
}

/** Its text waits for `tellMove`, since more cards may join it. */
export function moveOf(
  piles: readonly Pile[],
  { kind, subject, detail, x, y }: TraceNote,
  memory: DataView,
): MoveEvent {
  const [from, to] = [subject, detail].map((row) => pileNameAt(piles, row, memory));
  // An id may be `constructor`.
  const cards: Cards = Object.assign(Object.create(null), { [pileAt(piles, subject).pile.kind.entities[x]]: y });
  return { type: "move", from, to, cards, ...(kind === Note.Refilled && { refill: true }), text: "" };
}

/** Adds the later move's cards to the earlier, if both are between the same piles for the same reason. */
export function joinMoves(earlier: MoveEvent, later: MoveEvent): boolean {
  if (earlier.from !== later.from || earlier.to !== later.to || earlier.refill !== later.refill) return false;
  for (const [id, copies] of Object.entries(later.cards)) earlier.cards[id] = (earlier.cards[id] ?? 0) + copies;
  return true;
}

export function tellMove(move: MoveEvent): void {
  const [from, to] = [move.from, move.to].map((name) => name.replace(/^entities\./, ""));
  move.cards = { ...move.cards };
  move.text = move.refill
    ? `${to} is refilled from ${from}: ${cardsText(move.cards)}`
    : `${from} -> ${to}: ${cardsText(move.cards)}`;
}

export class PileLog {
  /** The counts that it holds, which a replay limits. */
  size = 0;
  readonly #symbols: Symbols;
  readonly #histories = new Map<string, PileHistory>();
  /** The rows that may have changed in this tick. */
  readonly #touched = new Set<number>();

  constructor(symbols: Symbols) {
    this.#symbols = symbols;
    for (const pile of symbols.piles)
      for (let owner = 0; owner < declaredIn(pile.owner); owner++) this.#touched.add(rowOf(pile, owner).value);
  }

  get histories(): PileHistory[] {
    return [...this.#histories.values()];
  }

  take(kind: number, subject: number, detail: number): void {
    if (isMoveNote(kind)) this.#touched.add(subject).add(detail);
    if (!isRosterNote(kind)) return;
    const owner = kindAt(this.#symbols, subject);
    for (const pile of this.#symbols.piles) if (pile.owner === owner) this.#touched.add(rowOf(pile, detail).value);
  }

  closeTick(tick: number, memory: DataView): void {
    for (const row of this.#touched) {
      const { pile, owner } = pileAt(this.#symbols.piles, row);
      const { contents } = this.#historyOf(pile, owner, memory);
      const cards = serialAt(pile.owner, owner, memory) > 0 ? contentsOf(pile, owner, memory) : {};
      if (JSON.stringify(cards) === JSON.stringify(contents.at(-1)?.cards)) continue;
      contents.push({ tick, cards });
      this.size += 1 + Object.keys(cards).length;
    }
    this.#touched.clear();
  }

  #historyOf(pile: Pile, index: number, memory: DataView): PileHistory {
    const name = pileName(pile, index, memory);
    const owner = pile.owner.parent ? idAt(pile.owner, index, memory) : null;
    const history = this.#histories.get(name) ?? { name, of: pile.kind.id, owner, hidden: pile.hidden, contents: [] };
    this.#histories.set(name, history);
    return history;
  }
}

/** The name of the pile whose row starts at this address, as the run now stands. */
export function pileNameAt(piles: readonly Pile[], row: number, memory: DataView): string {
  const { pile, owner } = pileAt(piles, row);
  return pileName(pile, owner, memory);
}
