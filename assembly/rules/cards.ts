import { FOREVER, greater, lesser, wholeTicks } from "../maths";
import { nextChance } from "../random/rolls";
import { Stream } from "../random/stream";
import { following, List, Numbers } from "../run/list";
import { run } from "../run/state";
import { Note, record, Silent } from "../run/trace";
import { answerCard, isOpen, Option } from "./answers";
import { Action, Chain, clockAfter, createEffect, releaseEffect } from "./effects";
import { evaluate, Formula } from "./formula";
import { Hook } from "./hooks";
import { Player, Policy } from "./players";
import { program } from "./program";
import { drawsByRace, raceCards } from "./race";
import { runList } from "./requests";
import { forceCard, forceChance, isSolving } from "./solving";

@unmanaged
export class Deck {
  every: f64;
  chance: f64;
  /** Stands in for `chance`, where the scenario gives a formula. */
  chanceFormula: Formula;
  when: Formula;
  whenCanFail: bool;
  /** Leaves the running total of the cards' weights in `totals`, and returns the last. */
  weigh: Formula;
  totals: Numbers;
  /**
   * For each card, the copies that neither its cooldown nor the rotation holds back, times its weight if it `isWeighedAhead`.
   * They hold until the clock value `reviewAt`.
   */
  unblocked: Numbers;
  reviewAt: i32;
  cards: List<Card>;
  dealt: Chain;
  stream: Stream;
  policy: Policy;
  player: Player | null;
  rotates: bool;
  rotations: i32;
}

@unmanaged
export class Card {
  cooldown: f64;
  copies: f64;
  /** Where the scenario gives a number. */
  weight: f64;
  deck: Deck;
  index: i32;
  tally: i32;
  /** Among the model's categories, or -1. */
  category: i32;
  effects: Formula;
  options: List<Option>;
  /** The option that the deck's `answer` names, or -1. */
  preferred: i32;
  /** True if any option has a `when`. */
  hasConditions: bool;
  once: bool;
  /** Spares every draw a product. Only a card with one copy may be, or the order of the products would show. */
  isWeighedAhead: bool;
  readyAt: i32;
  /** The deck's rotation, counted from 1, in which it was last drawn. */
  seenIn: i32;
  /** How many more copies than one that rotation has drawn. */
  repeats: i32;
}

/** The totals are followed by this many infinities, so that a search may read on past the last. */
export const TOTALS_IN_A_STEP: i32 = 8;
const MAX_COUNTED: i32 = 48;
const NO_ROTATION: i32 = -1;
/** Keeps rounding from carrying a uniform to 1. */
const ALMOST_ONE: f64 = 1 - 1e-15;

/**
 * One word settles a whole draw: its place within the deck's chance picks the card, and its place within
 * that card's share picks a random answer. This is what is left of it, as a uniform.
 */
let leftover: f64 = 0;

export function dealCard(card: Card, ticks: f64): void {
  card.deck.dealt.push(createEffect(Action.Deal, changetype<usize>(card), 0, clockAfter(wholeTicks(ticks))));
}

/** In play, it stops at a card with options, which is then `run.waiting`. */
export function drawCards<T, H>(hooks: H, firstDeck: i32): void {
  if (firstDeck === 0) {
    if (run.clock < run.decksDue) return;
    run.decksDue = FOREVER;
  }
  rollDecks<T, H>(hooks, firstDeck);
}

/** @noinline */
function rollDecks<T, H>(hooks: H, firstDeck: i32): void {
  const decks = program.decks;
  const end = decks.end;
  for (let deck = decks.from(firstDeck); deck !== end; deck = following(deck)) {
    if (!inline.always(comesUp(deck))) continue;
    inline.always(drawAndPlay<T, H>(hooks, deck));
    if (run.waiting) {
      run.nextDeck = decks.indexOf(deck) + 1;
      return;
    }
  }
}

function rollAgainBy(clock: i32): void {
  run.decksDue = min(run.decksDue, clock);
}

/** Whether the deck draws in this tick. It also says when it next could. */
function comesUp(deck: Deck): bool {
  const clock = run.clock;
  const isDaily = deck.every <= 1;
  if (!isDaily) {
    const every = min(i32(deck.every), FOREVER);
    const past = u32(clock) % u32(every);
    rollAgainBy(clock - past + every);
    if (past !== 0) return false;
  }
  // The roll goes first, to save a call, only where that can neither hide an error nor cause one.
  if (deck.chanceFormula | i32(deck.whenCanFail) | i32(isSolving())) {
    if (isDaily) rollAgainBy(clock + 1);
    return isAllowed(deck) && rollChance(deck, deck.chanceFormula ? evaluate(deck.chanceFormula, 0) : deck.chance);
  }
  const u = deck.stream.uniform(clock);
  if (isDaily) rollAgainBy(nextChance(deck.stream, clock, deck.chance));
  if (u >= deck.chance) return false;
  keepLeftover(u, deck.chance);
  return isAllowed(deck);
}

function drawAndPlay<T, H>(hooks: H, deck: Deck): void {
  const card = inline.always(draw<H>(hooks, deck));
  if (!card) return;
  const hasOptions = card.options.length > 0;
  if (run.played && hasOptions) {
    run.waiting = changetype<usize>(card);
    run.answerUniform = leftover;
  } else {
    inline.always(play<T, H>(hooks, card, hasOptions ? answerCard(card, leftover) : -1));
  }
}

export function answerWaitingCard<T, H>(hooks: H, option: i32): void {
  const card = changetype<Card>(run.waiting);
  run.waiting = 0;
  play<T, H>(hooks, card, option);
}

function isAllowed(deck: Deck): bool {
  return !deck.when || evaluate(deck.when, 0) !== 0;
}

function rollChance(deck: Deck, chance: f64): bool {
  if (isSolving()) return forceChance(chance);
  const u = deck.stream.uniform(run.clock);
  if (u >= chance) return false;
  keepLeftover(u, chance);
  return true;
}

function keepLeftover(u: f64, chance: f64): void {
  leftover = lesser(u / lesser(chance, 1), ALMOST_ONE);
}

function draw<H>(hooks: H, deck: Deck): Card | null {
  const dealt = deck.dealt.first ? takeDealt(deck) : null;
  if (dealt) return dealt;

  if (deck.reviewAt <= run.clock) refreshBlocked(deck, deck.rotates ? deck.rotations + 1 : NO_ROTATION);
  hooks.call<Silent>(Hook.WeighCards);
  let total = evaluate(deck.weigh, 0);
  if (total === 0 && deck.rotates) {
    refreshBlocked(deck, NO_ROTATION);
    total = evaluate(deck.weigh, 0);
    if (total > 0) deck.rotations++;
    else deck.reviewAt = 0;
  }
  if (total === 0) return null;
  if (isSolving()) return deck.cards.at(forceCard(deck.totals));
  if (drawsByRace(deck)) return deck.cards.at(raceCards(deck, total));

  const target = leftover * total;
  const index = firstAbove(deck.totals, target);
  const below = index > 0 ? deck.totals.get(index - 1) : 0;
  leftover = lesser((target - below) / (deck.totals.get(index) - below), ALMOST_ONE);
  return deck.cards.at(index);
}

function copiesLeft(card: Card, rotation: i32): f64 {
  return card.seenIn === rotation ? greater(card.copies - 1 - card.repeats, 0) : card.copies;
}

/** Blocks the cards that are cooling down, and the copies that were seen in `rotation`. @noinline */
function refreshBlocked(deck: Deck, rotation: i32): void {
  const clock = run.clock;
  const end = deck.cards.end;
  let soonest = FOREVER;
  let copies = deck.unblocked.addressOf(0);
  for (let card = deck.cards.start; card !== end; card = following(card), copies += 8) {
    if (card.readyAt > clock) {
      soonest = min(soonest, card.readyAt);
      store<f64>(copies, 0);
    } else {
      store<f64>(copies, copiesLeft(card, rotation) * (card.isWeighedAhead ? card.weight : 1));
    }
  }
  deck.reviewAt = soonest;
}

/** A search with no branch to mispredict. Each step waits for the one before, so a short span is simply counted. */
function firstAbove(totals: Numbers, target: f64): i32 {
  let first = 0;
  let span = totals.length;
  for (; span > MAX_COUNTED; span -= 3 * (span >> 2)) {
    const quarter = span >> 2;
    const before = first - 1;
    const passed =
      i32(totals.get(before + quarter) <= target) +
      i32(totals.get(before + 2 * quarter) <= target) +
      i32(totals.get(before + 3 * quarter) <= target);
    first += passed * quarter;
  }
  const limit = f64x2.splat(target);
  const end = totals.addressOf(first + span);
  let place = totals.addressOf(first);
  // A comparison that holds gives -1.
  let passed = i64x2.splat(0);
  do {
    const low = i64x2.add(f64x2.le(v128.load(place), limit), f64x2.le(v128.load(place, 16), limit));
    const high = i64x2.add(f64x2.le(v128.load(place, 32), limit), f64x2.le(v128.load(place, 48), limit));
    passed = i64x2.sub(passed, i64x2.add(low, high));
    place += 8 * TOTALS_IN_A_STEP;
  } while (place < end);
  return min(first + i32x4.extract_lane(passed, 0) + i32x4.extract_lane(passed, 2), totals.length - 1);
}

/** The earliest dealt card that is due. One with no open option waits; a `once` card already seen is dropped. @noinline */
function takeDealt(deck: Deck): Card | null {
  let found: Card | null = null;
  let effect = deck.dealt.take();
  while (effect) {
    const next = effect.next;
    const card = changetype<Card>(effect.subject);
    if (card.once && program.tallies.get(card.tally) > 0) {
      releaseEffect(effect);
    } else if (!found && effect.due <= run.clock && isAnswerable(card)) {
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
  if (card.options.length === 0) return true;
  for (let i = 0; i < card.options.length; i++) {
    if (isOpen(card.options.at(i))) return true;
  }
  return false;
}

function markDrawn(card: Card): void {
  const deck = card.deck;
  const cooldown = card.once ? FOREVER : wholeTicks(card.cooldown);
  card.readyAt = run.clock + cooldown;
  let left: f64 = 0;
  if (card.copies > 1) {
    const isRepeat = deck.rotates && card.seenIn === deck.rotations + 1;
    card.repeats = isRepeat ? min(card.repeats + 1, i32(card.copies) - 1) : 0;
    if (cooldown <= 1) left = card.copies - 1 - card.repeats;
  }
  card.seenIn = deck.rotations + 1;
  if (cooldown > 1) deck.reviewAt = min(deck.reviewAt, card.readyAt);
  if (cooldown > 1 || deck.rotates) deck.unblocked.set(card.index, left);
}

function play<T, H>(hooks: H, card: Card, answer: i32): void {
  markDrawn(card);
  hooks.call<T>(Hook.CardPlayed, card.category);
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
