import { isSliceOver, type Steps } from "../common/slices.ts";
import type { Address } from "../compiler/ir/image.ts";
import { Effect } from "../compiler/ir/nodes.ts";
import { DROPPED } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { unknown } from "../scenario/suggest.ts";
import { compileCard } from "./cards.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import { COUNT } from "./manifest.ts";
import type { ModelParts } from "./model.ts";
import { savedFields } from "./saved-fields.ts";
import type { Deck } from "./schema.ts";
import { createScorer } from "./scores.ts";
import type { Tallies } from "./tallies.ts";
import { type Weight, weighCards } from "./weighing.ts";

export function* compileDecks(
  compilation: Compilation,
  tallies: Tallies,
  parts: ModelParts,
  player: Address | undefined,
): Steps<Address> {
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
    const record = list.item(index, core.Deck.size).assign(core.Deck, { player: deck.player && player });
    yield* compileDeck(compilation, id, cardIds, record, tallies, parts);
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

function* compileDeck(
  compilation: Compilation,
  id: string,
  cardIds: readonly string[],
  record: Address,
  tallies: Tallies,
  { categoryOf }: ModelParts,
): Steps {
  const { document, memory } = compilation;
  const deck = document.decks[id];
  const path = ["decks", id];
  const { every = 1, chance = 1, answer = "random" } = deck;
  compilation.slot([...path, "every"], every, {
    address: record.plus(core.Deck.fields.every.offset),
    compilesAlike: (value) => value > 1 === every > 1,
  });
  if (typeof chance === "number") {
    compilation.slot([...path, "chance"], chance, { address: record.plus(core.Deck.fields.chance.offset) });
  }

  const cards = memory.state.emptyList(cardIds.length, core.Card.size);
  const unblocked = memory.state.emptyList(cardIds.length);
  const totals = memory.tables.emptyList(cardIds.length);
  for (let spare = 0; spare < core.TOTALS_IN_A_STEP; spare++) memory.tables.number(Infinity);
  const score = createScorer(compilation, id, deck);
  const weights: Weight[] = [];
  for (const [index, cardId] of cardIds.entries()) {
    const category = categoryOf?.(cardId);
    const card = cards
      .item(index, core.Card.size)
      .assign(core.Card, { deck: record, index, category: category?.index ?? -1 });
    const factor = category && { index: category.index, address: category.factor };
    weights.push({ factor, ...compileCard(compilation, cardId, card, tallies, score) });
    if (isSliceOver()) yield;
  }
  compilation.stepsPerTick += cardIds.length;

  compilation.manifest.keep(() => savedFields(dotted(path), core.Deck, record, { rotations: COUNT }));
  record.assign(core.Deck, {
    chanceFormula: typeof chance === "string" ? compilation.defineQuantity({ path: [...path, "chance"] }, chance) : 0,
    when: deck.when === undefined ? 0 : defineWhen(compilation, [...path, "when"], deck.when, record),
    weigh: compilation.define({ path }, (checker) => weighCards(checker, weights, { record, unblocked, totals })),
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
  return compilation.define({ path }, (checker) => {
    const holds = checker.condition(path, source);
    deck.assign(core.Deck, { whenCanFail: (holds.effects & Effect.MayFail) !== 0 });
    return holds;
  });
}
