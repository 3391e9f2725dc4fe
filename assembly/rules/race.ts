// How forks that look ahead draw a card. A batch cuts one uniform by the running total of the weights, so one card
// more or less moves the draw to a neighbour, and in a large deck two forks would soon share no cards at all.
import { greater } from "../maths";
import { sixteenBelow } from "../random/rolls";
import { openSpill, SPILL_WORDS, spillUniform, spillWord, takeSpill } from "../random/spill";
import { uniformOf } from "../random/stream";
import { FIRST_LOOKAHEAD_BRANCH, FIRST_SEARCH_BRANCH, FIRST_TRIAL_BRANCH } from "../run/forks";
import { Numbers } from "../run/list";
import { run } from "../run/state";
import { Deck } from "./cards";

const CARDS_IN_A_HEAT: i32 = 16;
/** A race in order reads two words for each arrival, so it takes the spills of this many addresses. */
const SPILLS_OF_A_RACE: u64 = 64;

export function drawsByRace(deck: Deck): bool {
  return run.branch >= u32(FIRST_LOOKAHEAD_BRANCH) && deck.cards.length <= SPILL_WORDS;
}

/**
 * Each card waits an exponential time at the rate of its weight, and the first to arrive is drawn. The odds are the
 * same, but a card's time is its own, so two forks differ only when the winner is a card whose weight differs.
 * @noinline
 */
export function raceCards(deck: Deck, total: f64): i32 {
  const isTrial = run.branch >= u32(FIRST_TRIAL_BRANCH) && run.branch < FIRST_SEARCH_BRANCH;
  return isTrial ? raceInOrder(deck) : raceAll(deck, total);
}

function totalBefore(totals: Numbers, card: i32): f64 {
  return card > 0 ? totals.get(card - 1) : 0;
}

/** Every card has a word. Its time is at least u / weight, which spares all but a few their logarithm. */
function raceAll(deck: Deck, total: f64): i32 {
  const totals = deck.totals;
  let winner = 0;
  let soonest = Infinity;
  openSpill(deck.stream, run.clock);
  for (let first = 0; first < totals.length; first += CARDS_IN_A_HEAT) {
    const words = takeSpill(CARDS_IN_A_HEAT);
    const count = min(CARDS_IN_A_HEAT, totals.length - first);
    // No card outweighs its whole heat, so most are ruled out together.
    const heatWeight = totals.get(first + count - 1) - totalBefore(totals, first);
    if (heatWeight === 0) continue;
    let hopefuls = sixteenBelow(words, (soonest * heatWeight) / total) & ((1 << count) - 1);
    for (; hopefuls; hopefuls &= hopefuls - 1) {
      const place = i32(ctz(hopefuls));
      const u = uniformOf(load<u32>(words + 4 * place));
      const weight = totals.get(first + place) - totalBefore(totals, first + place);
      if (!(u * total < soonest * weight)) continue;
      const time = -Math.log(1 - u) / (weight / total);
      if (time < soonest) {
        soonest = time;
        winner = first + place;
      }
    }
  }
  return winner;
}

/**
 * The same race from far fewer words. Cards picked at random arrive as a Poisson process, so each one's first arrival
 * is exponential, and its time is that over its weight. It is over once even the heaviest card would come too late.
 */
function raceInOrder(deck: Deck): i32 {
  const totals = deck.totals;
  const heaviest = heaviestOf(totals);
  let winner = 0;
  let soonest = Infinity;
  openSpill(deck.stream, u64(run.clock) * SPILLS_OF_A_RACE);
  for (let arrival = nextWait(); arrival < soonest; arrival += nextWait()) {
    const card = i32((u64(spillWord()) * u64(totals.length)) >> 32);
    const weight = (totals.get(card) - totalBefore(totals, card)) / heaviest;
    if (arrival < soonest * weight) {
      soonest = arrival / weight;
      winner = card;
    }
  }
  return winner;
}

function nextWait(): f64 {
  return -Math.log(spillUniform());
}

function heaviestOf(totals: Numbers): f64 {
  const last = totals.length - 1;
  // Two maxima, so that neither waits on the other.
  let low = f64x2.splat(totals.get(0));
  let high = low;
  let card = 0;
  for (; card + 4 <= last; card += 4) {
    const place = totals.addressOf(card);
    low = f64x2.pmax(low, f64x2.sub(v128.load(place, 8), v128.load(place)));
    high = f64x2.pmax(high, f64x2.sub(v128.load(place, 24), v128.load(place, 16)));
  }
  const pair = f64x2.pmax(low, high);
  let heaviest = greater(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
  for (; card < last; card++) heaviest = greater(heaviest, totals.get(card + 1) - totals.get(card));
  return heaviest;
}
