import type { Checker } from "../compiler/check/checker.ts";
import { and, compare, constant, math } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import * as core from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import { listOf } from "../scenario/script.ts";
import { type Compilation, ONLY_AT_START, type Slot } from "./compilation.ts";
import { CLOCK, COUNT } from "./manifest.ts";
import { savedFields, savedTally } from "./saved-fields.ts";
import type { Scorer } from "./scores.ts";
import type { Tallies } from "./tallies.ts";
import type { Weight } from "./weighing.ts";

/** Fills the card's record, and returns its weight in a draw. */
export function compileCard(
  compilation: Compilation,
  id: string,
  record: Address,
  tallies: Tallies,
  score: Scorer,
): Weight {
  const { document, memory, symbols } = compilation;
  const card = document.cards[id];
  const path = ["cards", id];
  const options = sortedEntries(card.options);
  if (listOf(card.effects).length > 0 && options.length > 0) {
    const related = [[...path, "options"]];
    compilation.report({
      path: [...path, "effects"],
      related,
      atKey: true,
      message: "a card has either effects or options",
    });
  }
  const tally = tallies.add({ type: "card", id });
  symbols.cards.set(id, { id, record, tally: tallies.list.item(tally) });
  compilation.slot([...path, "cooldown"], card.cooldown ?? 0, {
    address: record.plus(core.Card.fields.cooldown.offset),
  });
  const copies = record.plus(core.Card.fields.copies.offset);
  if (card.copies === undefined && !compilation.isDrawn([...path, "copies"])) copies.write("f64", 1);
  else
    compilation.slot([...path, "copies"], card.copies ?? 1, {
      address: copies,
      role: ONLY_AT_START,
      compilesAlike: () => !card.once,
    });
  if (card.once && (card.copies ?? 1) > 1) {
    const message = "a card that comes once has no use for more copies; take out one of the two";
    compilation.report({ path: [...path, "copies"], related: [[...path, "once"]], message });
  }

  const compiled = options.map(([name, option]) => {
    const key = (field: string): { path: Path } => ({ path: [...path, "options", name, field] });
    const effects = compilation.defineList({ ...key("effects"), isSeldom: true }, option.effects);
    return {
      tally: tallies.add({ type: "option", id: name, card: id }),
      when: compilation.defineCondition(key("when"), option.when),
      score: compilation.defineQuantity(key("score"), option.score) || score(effects),
      effects,
    };
  });
  compilation.manifest.keep(() => [
    savedTally(dotted(path), "times", tallies.list.item(tally)),
    ...options.map(([name], index) =>
      savedTally(dotted(path), `answered.${name}`, tallies.list.item(compiled[index].tally)),
    ),
    ...savedFields(dotted(path), core.Card, record, { readyAt: CLOCK, seenIn: COUNT, repeats: COUNT }),
  ]);
  const { answer } = document.decks[card.deck];
  record.assign(core.Card, {
    tally,
    once: card.once,
    hasConditions: compiled.some((option) => option.when),
    effects: compilation.defineList({ path: [...path, "effects"], isSeldom: true }, card.effects),
    options: memory.tables.list(core.Option, compiled),
    preferred: answer === "best" ? -1 : options.findIndex(([name]) => name === answer),
  });
  return weightOf(
    compilation,
    id,
    record,
    compiled.map((option) => option.when),
  );
}

/** It counts as 0 where the card's `when` fails, or every one of its options' does. */
function weightOf(compilation: Compilation, id: string, card: Address, optionConditions: readonly number[]): Weight {
  const { when, weight, copies } = compilation.document.cards[id];
  const path = (key: string): Path => ["cards", id, key];
  const mayBeUnanswerable = optionConditions.length > 0 && optionConditions.every(Boolean);
  const holds = (checker: Checker): Node | undefined => {
    const conditions = when === undefined ? [] : [checker.condition(path("when"), when)];
    if (mayBeUnanswerable) {
      const open = optionConditions.map((formula) => compilation.call(formula, checker.self));
      conditions.push(compare(math("+", constant(0), ...open), ">", constant(0)));
    }
    return conditions.length > 0 ? conditions.reduce(and) : undefined;
  };
  if (typeof weight === "string") return { card, holds, value: (checker) => checker.formula(path("weight"), weight) };

  compilation.slot(path("weight"), weight ?? 1, { address: card.plus(core.Card.fields.weight.offset) });
  return {
    card,
    holds,
    value: compilation.slots.get(dotted(path("weight"))) as Slot,
    hasOneCopy: copies === undefined && !compilation.isDrawn(path("copies")),
    isOftenZero: weight !== undefined && when === undefined,
  };
}
