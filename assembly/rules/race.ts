// How forks that look ahead draw a card. A batch cuts one uniform by the running total of the weights, so one card
// more or less moves the draw to a neighbour, and in a large deck two forks would soon share no cards at all.
import { openSpill, SPILL_WORDS, spillUniform } from "../random/spill";
import { FIRST_LOOKAHEAD_BRANCH } from "../run/forks";
import { run } from "../run/state";
import { Deck } from "./cards";

export function drawsByRace(deck: Deck): bool {
  return run.branch >= u32(FIRST_LOOKAHEAD_BRANCH) && deck.cards.length <= SPILL_WORDS;
}

/**
 * Each card waits an exponential time at the rate of its weight, and the first to arrive is drawn. The odds are the
 * same, but a card's time is its own, so two forks differ only when the winner is a card whose weight differs.
 * @noinline
 */
export function raceCards(deck: Deck, total: f64): i32 {
  const totals = deck.totals;
  let winner = 0;
  let soonest = Infinity;
  let below: f64 = 0;
  openSpill(deck.stream, run.clock);
  for (let i = 0; i < totals.length; i++) {
    const u = spillUniform();
    const weight = totals.get(i) - below;
    below = totals.get(i);
    // The time is at least u / weight, which spares all but a few cards their logarithm.
    if (u * total < soonest * weight) {
      const time = -Math.log(1 - u) / (weight / total);
      if (time < soonest) {
        soonest = time;
        winner = i;
      }
    }
  }
  return winner;
}
