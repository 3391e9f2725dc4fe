// Rewrites a copy of the state block so that two states with the same future have the same bytes.
// A run is never rewritten, yet must find its keys, so no rewrite may make a later key differ.
import * as core from "../../generated/layout.ts";
import { Card, Deck, FOREVER, Occurrence, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { type EffectRoots, renumberEffects } from "./effect-order.ts";
import type { Machine } from "./machine.ts";
import { RUN, wordAt, wordsOf } from "./words.ts";

/** Where in a run a state stands. */
export const Phase = { Closed: 0, MidTick: 1, Ended: 2 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

const [OCCURRENCE, CARD, DECK, ACCOUNT] = [wordsOf(Occurrence), wordsOf(Card), wordsOf(Deck), wordsOf(core.Account)];
const RUN_WORDS = (core.MODEL_ADDRESS - STATE_ADDRESS) >> 2;

export class Canonical {
  /** Words of the block that no state needs, as [first, end]. */
  readonly ignored: [number, number][] = [];
  /** Where the first effect lies. */
  readonly poolWord: number;
  readonly #isTimed: boolean;
  readonly #roots: EffectRoots;
  readonly #hasRecords: boolean;
  readonly #occurrences: number[] = [];
  readonly #accounts: number[] = [];
  readonly #decks: { word: number; rotates: boolean; cards: number[] }[] = [];
  /** The tallies that matter only for having happened. */
  readonly #onceTallies: number[] = [];

  constructor(machine: Machine, plan: SolverPlan, isTimed: boolean) {
    this.#isTimed = isTimed;
    const program = (name: keyof typeof core.Program.fields): number =>
      machine.field(core.Program, core.PROGRAM_ADDRESS, name);
    // The block holds no run yet, so its records are read in the template.
    const template = program("template") - STATE_ADDRESS;
    const inState = (
      shape: typeof Deck | typeof Card | typeof Occurrence | typeof core.Account,
      list: number,
    ): number[] => machine.items(shape, list + template).map((address) => address - template);
    const ignore = (address: number, bytes: number): unknown =>
      this.ignored.push([wordAt(address), wordAt(address + bytes)]);
    this.poolWord = wordAt(program("effects") + core.LIST_HEADER);

    for (const scope of machine.items(core.Scope, program("scopes"))) {
      for (const incident of machine.items(core.Incident, machine.field(core.Scope, scope, "incidents"))) {
        const [list, group] = (["occurrences", "group"] as const).map((name) =>
          machine.field(core.Incident, incident, name),
        );
        for (const occurrence of inState(Occurrence, list)) this.#occurrences.push(wordAt(occurrence));
        if (group) ignore(group, core.Group.size);
      }
    }
    for (const spreadable of plan.spreadables) {
      const accounts = inState(core.Account, machine.field(core.Spreadable, spreadable, "accounts"));
      for (const account of accounts) this.#accounts.push(wordAt(account));
    }

    const firstTally = program("tallies") + core.LIST_HEADER;
    const needed = new Set(plan.counted);
    for (const deck of inState(Deck, program("decks"))) {
      const cards = inState(Card, machine.field(Deck, deck + template, "cards"));
      const isSet = (record: number, { offset }: { offset: number }): boolean =>
        machine.view.getUint8(record + template + offset) !== 0;
      this.#decks.push({ word: wordAt(deck), rotates: isSet(deck, Deck.fields.rotates), cards: cards.map(wordAt) });
      ignore(machine.field(Deck, deck + template, "unblocked") + core.LIST_HEADER, 8 * cards.length);
      for (const card of cards.filter((one) => isSet(one, Card.fields.once))) {
        const tally = firstTally + 8 * machine.field(Card, card + template, "tally");
        if (!needed.has(tally)) this.#onceTallies.push(wordAt(tally) >> 1);
        needed.add(tally);
      }
    }
    for (let index = machine.view.getInt32(program("tallies") + template, true) - 1; index >= 0; index--)
      if (!needed.has(firstTally + 8 * index)) ignore(firstTally + 8 * index, 8);
    for (const address of plan.unread) ignore(address, 8);
    for (const { address } of plan.counters) ignore(address, 8);
    const dealt = this.#decks.map(({ word }) => machine.field(Deck, STATE_ADDRESS + 4 * word + template, "dealt"));
    this.#roots = {
      poolWord: this.poolWord,
      timedChains: [program("shares"), program("timedModifiers")].map(wordAt),
      chains: [program("requests"), program("delayedStarts"), ...dealt].map(wordAt),
      holders: this.#occurrences.map((word) => word + OCCURRENCE.modifiers),
    };
    this.#hasRecords = this.#occurrences.length + this.#accounts.length + this.#decks.length > 0;
  }

  /** `words` and `numbers` view one copy. Without the clock, every tick is called the first. Returns the effects kept. */
  rewrite(words: Int32Array, numbers: Float64Array, phase: Phase): number {
    const { clock, ending, fault, actor } = RUN;
    const now = words[clock];
    const ended = words[ending];
    const used = words[RUN.usedEffects];
    const free = words[RUN.freeEffects];
    // A fault, its site and its actor follow the ending.
    const lastKept = ended === core.Builtin.Error ? actor : fault - 1;
    for (let word = this.#isTimed ? clock + 1 : 0; word < RUN_WORDS; word++)
      if (word < ending || word > lastKept) words[word] = 0;
    const shift = this.#isTimed || (now === 0 && phase === Phase.MidTick) ? 0 : 1 - now;
    words[clock] = now + shift;

    // Once a tick has closed, what falls due in the next is as good as past.
    const past = phase === Phase.Ended ? 4 * FOREVER : phase === Phase.Closed ? now + 1 : now;
    if (this.#hasRecords) this.#rewriteRecords(words, numbers, now, past, shift);
    if (used === 0 || phase === Phase.Ended) return 0;
    return renumberEffects(words, this.#roots, used, free, now, shift);
  }

  #rewriteRecords(words: Int32Array, numbers: Float64Array, now: number, past: number, shift: number): void {
    const due = (word: number): void => {
      words[word] = words[word] <= past ? 0 : words[word] >= FOREVER >> 1 ? FOREVER : words[word] + shift;
    };
    for (const word of this.#occurrences) {
      due(word + OCCURRENCE.readyAt);
      for (const field of [OCCURRENCE.cooledAt, OCCURRENCE.endsAt]) {
        if (words[word + OCCURRENCE.active] === 0) words[word + field] = 0;
        else due(word + field);
      }
      words[word + OCCURRENCE.startedAt] = past === now && words[word + OCCURRENCE.startedAt] === now ? now + shift : 0;
    }
    for (const word of this.#accounts) {
      if (words[word + ACCOUNT.spreads] === 0) words.fill(0, word, word + ACCOUNT.spreads);
    }
    for (const { word, rotates, cards } of this.#decks) {
      const rotation = rotates ? words[word + DECK.rotations] + 1 : -1;
      words[word + DECK.rotations] = 0;
      words[word + DECK.reviewAt] = 0;
      for (const card of cards) {
        due(card + CARD.readyAt);
        const isSeen = words[card + CARD.seenIn] === rotation;
        words[card + CARD.seenIn] = Number(isSeen);
        if (!isSeen) words[card + CARD.repeats] = 0;
      }
    }
    for (const tally of this.#onceTallies) numbers[tally] = Math.min(numbers[tally], 1);
  }
}
