import { truthAt } from "../formula/compile.ts";
import { COUNT, MOMENT } from "../formula/manifest.ts";
import { both, type Code, choose, F64, f64, i32 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { callFormula } from "../formula/wasm/module.ts";
import * as core from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import type { Appraiser } from "./appraisal.ts";
import type { Compilation, Quantity } from "./compilation.ts";
import { keptFields, keptTally } from "./kept.ts";
import type { Tallies } from "./tallies.ts";

/** Fills the card's record, and returns its weight in a draw. */
export function compileCard(
  compilation: Compilation,
  id: string,
  record: Address,
  tallies: Tallies,
  appraise: Appraiser,
): Quantity {
  const { document, memory, symbols } = compilation;
  const card = document.cards[id];
  const path = ["cards", id];
  const options = sortedEntries(card.options);
  if (card.effects?.length && options.length > 0) {
    const related = [[...path, "options"]];
    compilation.report({
      path: [...path, "effects"],
      related,
      atKey: true,
      message: "a card has either effects or options",
    });
  }
  const tally = tallies.add({ type: "card", id });
  symbols.cards.set(id, { record, tally: tallies.list.item(tally) });
  compilation.slot([...path, "cooldown"], card.cooldown ?? 0, {
    address: record.plus(core.Card.fields.cooldown.offset),
  });

  const compiled = options.map(([name, option]) => {
    const key = (field: string): { path: Path } => ({ path: [...path, "options", name, field] });
    return {
      tally: tallies.add({ type: "option", id: name, card: id }),
      when: compilation.defineCondition(key("when"), option.when),
      score: compilation.defineQuantity(key("score"), option.score) || appraise(key("effects").path, option.effects),
      effects: compilation.defineList(key("effects"), option.effects),
    };
  });
  compilation.manifest.keep(() => [
    keptTally(dotted(path), "times", tallies.list.item(tally)),
    ...options.map(([name], index) =>
      keptTally(dotted(path), `answered.${name}`, tallies.list.item(compiled[index].tally)),
    ),
    ...keptFields(dotted(path), core.Card, record, { readyAt: MOMENT, seenIn: COUNT }),
  ]);
  const { answer } = document.decks[card.deck];
  record.assign(core.Card, {
    tally,
    once: card.once,
    hasConditions: compiled.some((option) => option.when),
    effects: compilation.defineList({ path: [...path, "effects"] }, card.effects),
    options: memory.tables.list(core.Option, compiled),
    preferred: answer === "best" ? -1 : options.findIndex(([name]) => name === answer),
  });
  return weightOf(
    compilation,
    id,
    compiled.map((option) => option.when),
  );
}

/** 0 where the card's `when` fails, or every one of its options' does. */
function weightOf(compilation: Compilation, id: string, optionConditions: readonly number[]): Quantity {
  const { when, weight } = compilation.document.cards[id];
  const given = compilation.quantity(["cards", id, "weight"], weight, 1);
  const mayBeUnanswerable = optionConditions.length > 0 && optionConditions.every(Boolean);

  return (routine) => {
    const value = (): Code => (typeof weight === "string" ? f64.max(given(routine), f64.const(0)) : given(routine));
    const conditions = when === undefined ? [] : [truthAt(routine, ["cards", id, "when"], when)];
    if (mayBeUnanswerable) {
      // These may not be built yet, so any of them could fail.
      routine.faults++;
      const open = optionConditions
        .map((formula) => callFormula(formula, i32.const(0)))
        .reduce((a, b) => f64.add(a, b));
      conditions.push(f64.gt(open, f64.const(0)));
    }
    if (conditions.length === 0) return value();
    const holds = conditions.reduce((a, b) => both(a, b));
    if (typeof weight !== "string") return f64.mul(f64.fromI32(holds), value());
    return choose(F64, holds, routine.sometimes(value), f64.const(0));
  };
}
