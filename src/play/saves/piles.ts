// Each pile in full, by the ids of its designs, so that an edit to a start never adds a card to a game under way.
import { contentsOf, countOffset, pilesByName, rowOf } from "../../compiler/ir/piles.ts";
import type { Pile, Symbols } from "../../compiler/ir/symbols.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { type Problem, quoted } from "../../scenario/problem.ts";
import { type Save, saveError } from "./format.ts";

export function savePiles(symbols: Symbols, memory: DataView): Pick<Save, "piles"> {
  const saved = [...pilesByName(symbols)].map(([name, { pile, owner }]) => [name, contentsOf(pile, owner, memory)]);
  return saved.length > 0 ? { piles: Object.fromEntries(saved) } : {};
}

export function emptyPile(pile: Pile, owner: number, memory: DataView): void {
  new Uint8Array(memory.buffer, rowOf(pile, owner).value, pile.stride).fill(0);
}

export function restorePiles(symbols: Symbols, memory: DataView, { piles = {} }: Save, repairs: Problem[]): void {
  const known = pilesByName(symbols);
  for (const [name, cards] of Object.entries(piles)) {
    const key = `piles.${name}`;
    const found = known.get(name);
    if (!found) {
      repairs.push({ key, message: "the scenario no longer has this pile, so its cards are dropped" });
      continue;
    }
    const { pile, owner } = found;
    const row = rowOf(pile, owner).value;
    emptyPile(pile, owner, memory);
    let size = 0;
    for (const [id, copies] of Object.entries(cards)) {
      const design = symbols.entities.get(id);
      if (design?.kind === pile.kind) {
        memory.setInt32(row + countOffset(design.index), copies, true);
        size += copies;
      } else {
        repairs.push({
          key,
          message: `the scenario no longer has the design ${quoted(id)}, so its copies are dropped`,
        });
      }
    }
    if (size > LIMITS.cards) throw saveError([{ key, message: `a pile is limited to ${grouped(LIMITS.cards)} cards` }]);
    memory.setInt32(row, size, true);
  }
}
