import type { Address } from "../compiler/ir/image.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";

/** In the order of the core's `Effort`. */
export const EFFORTS = ["searches", "rollouts", "failures"] as const;

/** A card's answer is an `option`, and a choice's an `alternative`. */
export type TalliedOption =
  { type: "option"; id: string; card: string } | { type: "alternative"; id: string; choice: string };

/** Something whose occurrences are counted. */
export type Tallied =
  | { type: "incident" | "card" | "choice"; id: string }
  | TalliedOption
  | { type: "effort"; id: (typeof EFFORTS)[number]; player: string };

/** As `without` names it. */
export function optionPath(option: TalliedOption): string {
  return `${option.type === "option" ? option.card : option.choice}.${option.id}`;
}

export class Tallies {
  readonly entries: Tallied[] = [];
  readonly #compilation: Compilation;
  #list?: Address;

  constructor(compilation: Compilation) {
    this.#compilation = compilation;
  }

  /** Once this has been read, only incidents, cards and their options may be added. */
  get list(): Address {
    const { document, memory } = this.#compilation;
    if (!this.#list) {
      const cards = enabledEntries(document.cards).map(([, card]) => 1 + Object.keys(card.options ?? {}).length);
      const others = this.entries.length + enabledEntries(document.incidents).length;
      this.#list = memory.state.emptyList(cards.reduce((sum, count) => sum + count, others));
    }
    return this.#list;
  }

  add(entry: Tallied): number {
    return this.entries.push(entry) - 1;
  }
}
