// Deals again the cards that a searching player cannot see.
import { uniformOf } from "../random/stream";
import { Player, Pool } from "./players";
import { program } from "./program";

/** A pile's row is its size, then its copies of each design. */
function copiesAt(row: usize, design: i32): usize {
  return row + (usize(design + 1) << 2);
}

export function dealHiddenPiles(player: Player): void {
  const pools = program.choosing.pools;
  if (!pools) return;
  markKnown(player, true);
  let drawn: u64 = 0;
  for (let i = 0; i < pools.length; i++) drawn = deal(pools.at(i), drawn);
  markKnown(player, false);
}

function markKnown(player: Player, isKnown: bool): void {
  for (let i = 0; i < player.knows.length; i++) player.knows.at(i).pile.isKnown = isKnown;
}

/** Only the pooled counts and the sizes go into the deal, so it says nothing of who really holds what. */
function deal(pool: Pool, drawn: u64): u64 {
  const pooled = pool.spare;
  memory.fill(pooled, 0, copiesAt(0, pool.designs));
  let cards = 0;
  for (let i = 0; i < pool.piles.length; i++) {
    const pile = pool.piles.at(i);
    if (pile.isKnown) continue;
    cards += load<i32>(pile.row);
    for (let design = 0; design < pool.designs; design++) {
      add(copiesAt(pooled, design), load<i32>(copiesAt(pile.row, design)));
      store<i32>(copiesAt(pile.row, design), 0);
    }
  }
  for (let i = 0; i < pool.piles.length && cards > 0; i++) {
    const pile = pool.piles.at(i);
    if (pile.isKnown) continue;
    const size = load<i32>(pile.row);
    if (size === cards) {
      memory.copy(copiesAt(pile.row, 0), copiesAt(pooled, 0), usize(pool.designs) << 2);
      break;
    }
    for (let dealt = 0; dealt < size; dealt++, cards--) {
      let place = i32(uniformOf(program.choosing.dealer.word(drawn++)) * f64(cards));
      let design = 0;
      while (place >= load<i32>(copiesAt(pooled, design))) place -= load<i32>(copiesAt(pooled, design++));
      add(copiesAt(pooled, design), -1);
      add(copiesAt(pile.row, design), 1);
    }
  }
  return drawn;
}

function add(count: usize, amount: i32): void {
  store<i32>(count, load<i32>(count) + amount);
}
