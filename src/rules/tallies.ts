import type { Address } from "../compiler/ir/image.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";

/** Something whose occurrences are counted. */
export type Tallied = { type: "incident" | "card"; id: string } | { type: "option"; id: string; card: string };

export class Tallies {
  readonly entries: Tallied[] = [];
  readonly list: Address;

  constructor({ document, memory }: Compilation) {
    const cards = enabledEntries(document.cards).map(([, card]) => 1 + Object.keys(card.options ?? {}).length);
    this.list = memory.state.emptyList(
      cards.reduce((sum, count) => sum + count, enabledEntries(document.incidents).length),
    );
  }

  add(entry: Tallied): number {
    return this.entries.push(entry) - 1;
  }
}
