// world/deckbuilder. True if the diver becomes famous. A card is its design's place in these lists.
import { below } from "./dice.ts";

const [AMPHORA, CHART, DECKHAND, DIVER, IDOL, LEAK, PUMP, WINCH] = [0, 1, 2, 3, 4, 5, 6, 7];
const COST = [4, 4, 0, 3, 8, 0, 3, 6];
const COINS = [0, 0, 1, 2, 0, 0, 1, 3];
const DRAWS = [0, 2, 0, 0, 0, 0, 0, 1];
const SCRAPS = [0, 0, 0, 0, 0, 0, 1, 0];
const GLORY = [2, 0, 0, 0, 6, 0, 0, 0];
const EARLY_APPEAL = COINS.map((coins, card) => coins + 1.2 * DRAWS[card] + SCRAPS[card]);
const LATE_APPEAL = EARLY_APPEAL.map((appeal, card) => appeal + GLORY[card]);

const cardsOf = (...copies: number[][]): number[] => copies.flatMap(([card, count]) => Array(count).fill(card));
const DECK = cardsOf([DECKHAND, 8], [LEAK, 2]);
const HARBOUR = cardsOf([DIVER, 10], [PUMP, 4], [CHART, 6], [WINCH, 6], [AMPHORA, 10], [IDOL, 8]);

function take(pile: number[], place = below(pile.length)): number {
  const card = pile[place];
  pile[place] = pile[pile.length - 1];
  pile.pop();
  return card;
}

/** The place of the best card within the purse, or -1. */
function bestBuy(market: number[], appeal: number[], purse: number): number {
  let best = -1;
  let most = 0;
  for (let place = 0; place < market.length; place++) {
    const card = market[place];
    if (COST[card] > purse || appeal[card] < most) continue;
    if (appeal[card] > most || (best >= 0 && card < market[best])) best = place;
    most = appeal[card];
  }
  return best;
}

export function play(): boolean {
  let deck = DECK.slice();
  let discard: number[] = [];
  const harbour = HARBOUR.slice();
  const market: number[] = [];
  const table: number[] = [];
  let bilge = 20;
  let fame = 0;
  for (let turn = 0; turn < 18; turn++) {
    while (market.length < 5 && harbour.length > 0) market.push(take(harbour));
    let purse = 0;
    let scraps = 0;
    for (let draws = 5; draws > 0; draws--) {
      if (deck.length === 0) {
        if (discard.length === 0) break;
        const empty = deck;
        deck = discard;
        discard = empty;
      }
      const card = take(deck);
      table.push(card);
      purse += COINS[card];
      draws += DRAWS[card];
      scraps += SCRAPS[card];
    }
    while (table.length > 0) {
      const card = table.pop() as number;
      if (scraps > 0 && card === LEAK) {
        scraps--;
        bilge++;
      } else discard.push(card);
    }

    const appeal = turn >= 5 ? LATE_APPEAL : EARLY_APPEAL;
    for (let place = bestBuy(market, appeal, purse); place >= 0; place = bestBuy(market, appeal, purse)) {
      const card = take(market, place);
      discard.push(card);
      purse -= COST[card];
      fame += GLORY[card];
    }
    if (fame >= 20) return true;
    if (market.length > 0) harbour.push(take(market));
    if (Math.random() < 0.3 && bilge > 0) {
      bilge--;
      discard.push(LEAK);
    }
  }
  return false;
}
