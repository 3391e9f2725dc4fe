import { Card } from "./cards";
import { evaluate, Formula } from "./formula";

/** How a deck's cards are answered in a batch. A named answer that is missing or closed falls back to the best. */
export enum Policy {
  Random,
  Best,
}

@unmanaged
export class Option {
  tally: i32;
  when: Formula;
  score: Formula;
  effects: Formula;
}

export function isOpen(option: Option): bool {
  return !option.when || evaluate(option.when, 0) !== 0;
}

/** -1 if none is open, which only a fork or a restored game can meet. */
export function chooseOption(card: Card, u: f64): i32 {
  if (card.deck.policy === Policy.Random) return randomOption(card, u);
  return card.preferred >= 0 && isOpen(card.options.at(card.preferred)) ? card.preferred : bestOption(card);
}

function randomOption(card: Card, u: f64): i32 {
  const options = card.options;
  if (!card.hasConditions) return i32(u * f64(options.length));
  let open = 0;
  for (let i = 0; i < options.length; i++) open += i32(isOpen(options.at(i)));
  let chosen = -1;
  if (open === 0) return chosen;
  for (let skip = i32(u * f64(open)); skip >= 0; skip -= i32(isOpen(options.at(chosen)))) chosen++;
  return chosen;
}

function bestOption(card: Card): i32 {
  let best = -1;
  let bestScore: f64 = 0;
  for (let i = 0; i < card.options.length; i++) {
    const option = card.options.at(i);
    if (!isOpen(option)) continue;
    const score = option.score ? evaluate(option.score, 0) : 0;
    if (best < 0 || score > bestScore) {
      best = i;
      bestScore = score;
    }
  }
  return best;
}
