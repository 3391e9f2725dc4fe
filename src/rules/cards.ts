import { truthAt } from "../formula/compile.ts";
import type { Routine } from "../formula/routine.ts";
import { DROPPED } from "../formula/symbols.ts";
import { type Code, choose, F64, f64 } from "../formula/wasm/code.ts";
import type { Address, Values } from "../formula/wasm/image.ts";
import * as core from "../generated/layout.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Appraiser, createAppraiser } from "./appraisal.ts";
import { type Compilation, enabledEntries, type Quantity } from "./compilation.ts";
import type { Card, Deck } from "./schema.ts";
import type { Tallies } from "./tallies.ts";

export function compileDecks(compilation: Compilation, tallies: Tallies): Address {
  const { document, memory, symbols } = compilation;
  const cards = enabledEntries(document.cards);
  for (const id of Object.keys(document.cards)) symbols.cards.set(id, DROPPED);
  for (const [id, { deck }] of cards.filter(([, card]) => !Object.hasOwn(document.decks, card.deck))) {
    compilation.report({ path: ["cards", id, "deck"], message: unknown("deck", deck, Object.keys(document.decks)) });
  }

  const decks = sortedEntries(document.decks);
  const list = memory.state.emptyList(decks.length, core.Deck.size);
  for (const [index, [id, deck]] of decks.entries()) {
    const own = cards.filter(([, card]) => card.deck === id);
    compileDeck(compilation, id, deck, own, list.item(index, core.Deck.size), tallies);
  }
  return list;
}

/** The quantity where the condition holds, and 0 elsewhere. */
function gated(routine: Routine, path: Path, condition: FormulaSource | undefined, quantity: Quantity): Code {
  if (condition === undefined) return quantity(routine);
  return choose(
    F64,
    truthAt(routine, [...path, "when"], condition),
    routine.sometimes(() => quantity(routine)),
    f64.const(0),
  );
}

function compileDeck(
  compilation: Compilation,
  id: string,
  deck: Deck,
  cards: [string, Card][],
  record: Address,
  tallies: Tallies,
): void {
  const { memory } = compilation;
  const path = ["decks", id];
  checkDeck(compilation, id, deck);
  compilation.slot([...path, "every"], deck.every ?? 1, { address: record.plus(core.Deck.fields.every.offset) });
  const { chance = 1 } = deck;
  if (typeof chance === "number") {
    compilation.slot([...path, "chance"], chance, { address: record.plus(core.Deck.fields.chance.offset) });
  }

  const list = memory.state.emptyList(cards.length, core.Card.size);
  const weights = memory.tables.emptyList(cards.length);
  const appraise = createAppraiser(compilation, id, deck);
  const weighers = cards.map(([cardId, card], index) => {
    const cardRecord = list.item(index, core.Card.size);
    cardRecord.assign(core.Card, {
      deck: record,
      ...compileCard(compilation, cardId, deck, cardRecord, tallies, appraise),
    });
    const weight = compilation.quantity(["cards", cardId, "weight"], card.weight, 1);
    return (routine: Routine): Code =>
      f64.store(weights.item(index), gated(routine, ["cards", cardId], card.when, weight));
  });
  compilation.stepsPerTick += cards.length;

  record.assign(core.Deck, {
    chanceFormula: typeof chance === "string" ? compilation.defineQuantity({ path: [...path, "chance"] }, chance) : 0,
    when: compilation.defineCondition({ path: [...path, "when"] }, deck.when),
    weigh: compilation.define({ path }, (routine) => [weighers.map((weigh) => weigh(routine)), f64.const(0)]),
    weights,
    cards: list,
    dealt: memory.state.record(core.Chain),
    stream: memory.stream(`deck:${id}`),
    policy: (deck.answer ?? "random") === "random" ? core.Policy.Random : core.Policy.Best,
    hasGuardedCards: cards.some(([, card]) => isGuarded(card)),
    rotates: deck.order === "rotation",
  });
}

function checkDeck(compilation: Compilation, id: string, { every, chance, answer = "random" }: Deck): void {
  const path = ["decks", id];
  if (
    every === undefined &&
    chance === undefined &&
    !["every", "chance"].some((key) => compilation.isDrawn([...path, key]))
  ) {
    compilation.report({ path, atKey: true, message: "a deck needs every or chance, or it would never draw" });
  }
  const cards = Object.values(compilation.document.cards).filter((card) => card.deck === id);
  const answers = ["random", "best", ...cards.flatMap((card) => Object.keys(card.options ?? {}))];
  if (!answers.includes(answer))
    compilation.report({ path: [...path, "answer"], message: unknown("answer", answer, answers) });
}

function compileCard(
  compilation: Compilation,
  id: string,
  deck: Deck,
  record: Address,
  tallies: Tallies,
  appraise: Appraiser,
): Values<typeof core.Card> {
  const card = compilation.document.cards[id];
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
  compilation.symbols.cards.set(id, { record, tally: tallies.list.item(tally) });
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
  return {
    tally,
    once: card.once,
    effects: compilation.defineList({ path: [...path, "effects"] }, card.effects),
    options: compilation.memory.tables.list(core.Option, compiled),
    preferred: deck.answer === "best" ? -1 : options.findIndex(([name]) => name === deck.answer),
    guarded: isGuarded(card),
  };
}

function isGuarded({ options = {} }: Card): boolean {
  return Object.keys(options).length > 0 && Object.values(options).every((option) => option.when !== undefined);
}
