import { Stream } from "../random/stream";
import { List, Numbers } from "../run/list";
import { program } from "../run/program";
import { run } from "../run/state";
import { Note, record } from "../run/trace";
import { chooseOption, isOpen, Option, Policy } from "./answers";
import { Action, Chain, createEffect, momentIn, releaseEffect } from "./effects";
import { evaluate, Formula } from "./formula";
import { FOREVER, wholeTicks } from "./maths";
import { runList } from "./requests";

@unmanaged
export class Deck {
  every: f64;
  chance: f64;
  /** Stands in for `chance`, where the scenario gives a formula. */
  chanceFormula: Formula;
  when: Formula;
  /** Writes each card's weight to `weights`: 0 where its `when` fails. */
  weigh: Formula;
  weights: Numbers;
  cards: List<Card>;
  dealt: Chain;
  stream: Stream;
  policy: Policy;
  hasGuardedCards: bool;
  rotates: bool;
  rotations: i32;
}

@unmanaged
export class Card {
  cooldown: f64;
  deck: Deck;
  tally: i32;
  effects: Formula;
  options: List<Option>;
  /** The option that the deck's `answer` names, or -1. */
  preferred: i32;
  /** True if every option has a `when`, so that the card may have no answer. */
  guarded: bool;
  once: bool;
  readyAt: i32;
  /** The deck's rotation, counted from 1, in which it was last drawn. */
  seenIn: i32;
}

const NO_ROTATION: i32 = -1;

enum Slot {
  Chance,
  Card,
  Answer,
  Stride,
}

export function dealCard(card: Card, ticks: f64): void {
  card.deck.dealt.push(createEffect(Action.Deal, changetype<usize>(card), 0, momentIn(wholeTicks(ticks))));
}

/** False if play has stopped at a card. */
export function drawCards<T>(): bool {
  const decks = program.decks;
  while (run.nextDeck < decks.length) {
    const deck = decks.at(run.nextDeck++);
    const card = isDue(deck) ? draw(deck) : null;
    if (!card) continue;
    if (card.options.length === 0) {
      play<T>(card, -1);
    } else if (run.played) {
      run.waiting = card;
      return false;
    } else {
      play<T>(card, chooseOption(card, luck(deck, Slot.Answer)));
    }
  }
  run.nextDeck = 0;
  return true;
}

export function answerWaitingCard<T>(option: i32): void {
  const card = run.waiting!;
  run.waiting = null;
  play<T>(card, option);
}

function isDue(deck: Deck): bool {
  if (deck.every > 1 && run.moment % i32(deck.every) !== 0) return false;
  // A formula's `when` may be what keeps it defined. A plain chance goes first, because it costs no call.
  if (deck.chanceFormula) return isAllowed(deck) && comesUp(deck, evaluate(deck.chanceFormula, 0));
  return comesUp(deck, deck.chance) && isAllowed(deck);
}

function isAllowed(deck: Deck): bool {
  return !deck.when || evaluate(deck.when, 0) !== 0;
}

function comesUp(deck: Deck, chance: f64): bool {
  return chance >= 1 || luck(deck, Slot.Chance) < chance;
}

function luck(deck: Deck, slot: Slot): f64 {
  return deck.stream.uniform(u64(run.moment) * u64(Slot.Stride) + u64(slot));
}

function draw(deck: Deck): Card | null {
  const dealt = deck.dealt.first ? takeDealt(deck) : null;
  if (dealt) return dealt;

  const cards = deck.cards;
  let total = weighCards(deck, deck.rotates ? deck.rotations + 1 : NO_ROTATION);
  if (total === 0 && deck.rotates) {
    total = weighCards(deck, NO_ROTATION);
    if (total > 0) deck.rotations++;
  }
  return total > 0 ? cards.at(firstAbove(deck.weights, luck(deck, Slot.Card) * total)) : null;
}

/** Leaves the running total of the eligible cards' weights in `deck.weights`, passing over those seen in `rotation`. */
function weighCards(deck: Deck, rotation: i32): f64 {
  evaluate(deck.weigh, 0);
  const cards = deck.cards;
  const weights = deck.weights;
  const count = cards.length;
  if (deck.hasGuardedCards) {
    for (let i = 0; i < count; i++) {
      if (weights.get(i) > 0 && !isAnswerable(cards.at(i))) weights.set(i, 0);
    }
  }

  const moment = run.moment;
  let total: f64 = 0;
  for (let i = 0; i < count; i++) {
    const card = cards.at(i);
    // Which cards are blocked is random, so a branch here would be mispredicted: the weight's bits are masked instead.
    const bits = reinterpret<i64>(weights.get(i));
    const open = i32(card.readyAt <= moment) & i32(card.seenIn !== rotation);
    total += reinterpret<f64>(bits & ~(bits >> 63) & -i64(open));
    weights.set(i, total);
  }
  return total;
}

function firstAbove(totals: Numbers, target: f64): i32 {
  let first = 0;
  for (let span = totals.length; span > 1; span -= span >> 1) {
    first += (span >> 1) & -i32(totals.get(first + (span >> 1) - 1) <= target);
  }
  return first;
}

/** The earliest dealt card that is due. One with no open option waits; a `once` card already seen is dropped. */
function takeDealt(deck: Deck): Card | null {
  let found: Card | null = null;
  let effect = deck.dealt.take();
  while (effect) {
    const next = effect.next;
    const card = changetype<Card>(effect.subject);
    if (card.once && program.tallies.get(card.tally) > 0) {
      releaseEffect(effect);
    } else if (!found && effect.due <= run.moment && isAnswerable(card)) {
      found = card;
      releaseEffect(effect);
    } else {
      deck.dealt.push(effect);
    }
    effect = next;
  }
  return found;
}

function isAnswerable(card: Card): bool {
  if (!card.guarded) return true;
  for (let i = 0; i < card.options.length; i++) {
    if (isOpen(card.options.at(i))) return true;
  }
  return false;
}

function play<T>(card: Card, answer: i32): void {
  card.readyAt = run.moment + (card.once ? FOREVER : wholeTicks(card.cooldown));
  card.seenIn = card.deck.rotations + 1;
  program.tallies.increment(card.tally);
  if (answer < 0) {
    record<T>(Note.CardDrawn, card.tally, -1, 0, 0);
    runList<T>(card.effects, 0);
  } else {
    const option = card.options.at(answer);
    program.tallies.increment(option.tally);
    record<T>(Note.CardDrawn, card.tally, option.tally, 0, 0);
    runList<T>(option.effects, 0);
  }
}
