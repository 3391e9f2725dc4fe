import { truthAt } from "../formula/compile.ts";
import { COUNT } from "../formula/manifest.ts";
import type { Routine } from "../formula/routine.ts";
import { DROPPED } from "../formula/symbols.ts";
import { type Code, choose, F64, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import * as core from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { unknown } from "../scenario/suggest.ts";
import { createAppraiser } from "./appraisal.ts";
import { compileCard } from "./cards.ts";
import { type Compilation, enabledEntries, type Quantity } from "./compilation.ts";
import { keptFields } from "./kept.ts";
import type { ModelParts } from "./model.ts";
import type { Deck } from "./schema.ts";
import type { Tallies } from "./tallies.ts";

export function compileDecks(compilation: Compilation, tallies: Tallies, parts: ModelParts): Address {
  const { document, memory, symbols } = compilation;
  const cards = enabledEntries(document.cards);
  for (const id of Object.keys(document.cards)) symbols.cards.set(id, DROPPED);
  for (const [id, { deck }] of cards.filter(([, card]) => !Object.hasOwn(document.decks, card.deck))) {
    compilation.report({ path: ["cards", id, "deck"], message: unknown("deck", deck, Object.keys(document.decks)) });
  }

  const decks = sortedEntries(document.decks);
  const list = memory.state.emptyList(decks.length, core.Deck.size);
  for (const [index, [id, deck]] of decks.entries()) {
    checkDeck(compilation, id, deck);
    const cardIds = cards.filter(([, card]) => card.deck === id).map(([cardId]) => cardId);
    compileDeck(compilation, id, cardIds, list.item(index, core.Deck.size), tallies, parts);
  }
  return list;
}

function checkDeck(compilation: Compilation, id: string, { every, chance, answer = "random" }: Deck): void {
  const path = ["decks", id];
  const isDrawn = ["every", "chance"].some((key) => compilation.isDrawn([...path, key]));
  const cards = Object.values(compilation.document.cards).filter((card) => card.deck === id);
  if (every === undefined && chance === undefined && !isDrawn && cards.length > 0) {
    compilation.report({ path, atKey: true, message: "a deck needs every or chance, or it would never draw" });
  }
  const answers = ["random", "best", ...cards.flatMap((card) => Object.keys(card.options ?? {}))];
  if (!answers.includes(answer))
    compilation.report({ path: [...path, "answer"], message: unknown("answer", answer, answers) });
}

function compileDeck(
  compilation: Compilation,
  id: string,
  cardIds: readonly string[],
  record: Address,
  tallies: Tallies,
  { categoryOf }: ModelParts,
): void {
  const { document, memory } = compilation;
  const deck = document.decks[id];
  const path = ["decks", id];
  const { every = 1, chance = 1, answer = "random" } = deck;
  compilation.slot([...path, "every"], every, { address: record.plus(core.Deck.fields.every.offset) });
  if (typeof chance === "number") {
    compilation.slot([...path, "chance"], chance, { address: record.plus(core.Deck.fields.chance.offset) });
  }

  const cards = memory.state.emptyList(cardIds.length, core.Card.size);
  const unblocked = memory.state.emptyList(cardIds.length);
  const totals = memory.tables.emptyList(cardIds.length);
  const appraise = createAppraiser(compilation, id, deck);
  const weights = cardIds.map((cardId, index): Quantity => {
    const category = categoryOf?.(cardId);
    const card = cards
      .item(index, core.Card.size)
      .assign(core.Card, { deck: record, index, category: category?.index ?? -1 });
    const weight = compileCard(compilation, cardId, card, tallies, appraise);
    return category ? (routine) => f64.mul(weight(routine), f64.load(category.factor)) : weight;
  });
  const weigh = (routine: Routine): Code => {
    const total = routine.local(F64);
    const sums = weights.map((weight, index) => {
      const [faultsBefore, isUnblocked] = [routine.faults, f64.load(unblocked.item(index))];
      const value = weight(routine);
      // Which cards are blocked is random, so a product is quicker than a branch. But a blocked card must not fail.
      const share =
        routine.faults === faultsBefore
          ? f64.mul(value, isUnblocked)
          : choose(F64, f64.gt(isUnblocked, f64.const(0)), value, f64.const(0));
      return f64.store(totals.item(index), total.tee(f64.add(total.get, share)));
    });
    return [sums, routine.at(path, `the sum of the weights in ${dotted(path)}`, () => routine.finite(total.get), [])];
  };
  compilation.stepsPerTick += cardIds.length;

  compilation.manifest.keep(() => keptFields(dotted(path), core.Deck, record, { rotations: COUNT }));
  record.assign(core.Deck, {
    chanceFormula: typeof chance === "string" ? compilation.defineQuantity({ path: [...path, "chance"] }, chance) : 0,
    when: deck.when === undefined ? 0 : defineWhen(compilation, [...path, "when"], deck.when, record),
    weigh: compilation.define({ path }, weigh),
    totals,
    unblocked,
    cards,
    dealt: memory.state.record(core.Chain),
    stream: memory.stream(`deck:${id}`),
    policy: answer === "random" ? core.Policy.Random : core.Policy.Best,
    rotates: deck.order === "rotation",
  });
}

function defineWhen(compilation: Compilation, path: Path, source: FormulaSource, deck: Address): number {
  return compilation.define({ path }, (routine) => {
    const holds = f64.fromI32(truthAt(routine, path, source));
    deck.assign(core.Deck, { whenCanFail: routine.faults > 0 });
    return holds;
  });
}
