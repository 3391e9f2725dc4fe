import type { Address } from "../compiler/ir/image.ts";
import { USAGES } from "../generated/layout.ts";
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
  readonly #measured: number;
  #list?: Address;

  /** After the entries, each of `measured` players has its own usages of every one. */
  constructor(compilation: Compilation, measured: number) {
    this.#compilation = compilation;
    this.#measured = measured;
  }

  /** Once this has been read, only incidents, cards and their options may be added. */
  get list(): Address {
    const { document, memory } = this.#compilation;
    if (!this.#list) {
      const cards = enabledEntries(document.cards).map(([, card]) => 1 + Object.keys(card.options ?? {}).length);
      const others = this.entries.length + enabledEntries(document.incidents).length;
      const count = cards.reduce((sum, count) => sum + count, others);
      this.#list = memory.state.emptyList(count * (1 + USAGES * this.#measured));
    }
    return this.#list;
  }

  /** These two are known once every entry has been added. */
  get count(): number {
    return this.firstUsageOf(this.#measured);
  }

  firstUsageOf(measured: number): number {
    return this.entries.length * (1 + USAGES * measured);
  }

  add(entry: Tallied): number {
    return this.entries.push(entry) - 1;
  }
}
