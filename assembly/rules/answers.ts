import { note } from "../run/host";
import { Note } from "../run/trace";
import { Card } from "./cards";
import { Asked, choose, NO_OPTION } from "./choices";
import { evaluate, Formula } from "./formula";
import { Player, Policy } from "./players";
import { program } from "./program";
import { beginPlace, placeBy } from "./solving";
import { countUsage } from "./usage";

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

/** The index of an option, or -1 if none is open, which only a fork or a restored game can meet. */
export function answerCard(card: Card, u: f64): i32 {
  const player = card.deck.player;
  return player ? askPlayer(player, card, u) : scriptedOption(card, u);
}

/** A named answer that is missing or closed falls back to the best. */
function scriptedOption(card: Card, u: f64): i32 {
  if (card.deck.policy === Policy.Random) return randomOption(card, u);
  return card.preferred >= 0 && isOpen(card.options.at(card.preferred)) ? card.preferred : bestOption(card);
}

/** The deck's `answer` is the player's script. One that answers at random gives every option the same score. */
function askPlayer(player: Player, card: Card, u: f64): i32 {
  const choosing = program.choosing;
  const isScored = card.deck.policy === Policy.Best;
  let count = 0;
  for (let i = 0; i < card.options.length; i++) {
    const option = card.options.at(i);
    if (!isOpen(option)) continue;
    const offer = choosing.offers.at(count++);
    offer.option = option.tally;
    offer.score = i === card.preferred ? Infinity : isScored && option.score ? evaluate(option.score, 0) : 0;
  }
  beginPlace(0, 0, false);
  let chosen = choose(player, count, isScored ? Asked.ByCard : Asked.ByRandomCard);
  if (chosen === NO_OPTION) return -1;
  if (chosen < NO_OPTION) chosen = choosing.offers.at(placeBy(u, NO_OPTION - chosen)).option;
  countUsage(player, chosen);
  if (choosing.wasSearched || choosing.wasSolved) note(Note.Chosen, changetype<i32>(player), chosen, 0, 0);
  return chosen - card.options.at(0).tally;
}

function randomOption(card: Card, u: f64): i32 {
  const options = card.options;
  if (!card.hasConditions) return placeBy(u, options.length);
  let open = 0;
  for (let i = 0; i < options.length; i++) open += i32(isOpen(options.at(i)));
  let chosen = -1;
  if (open === 0) return chosen;
  for (let skip = placeBy(u, open); skip >= 0; skip -= i32(isOpen(options.at(chosen)))) chosen++;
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
