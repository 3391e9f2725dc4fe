// A faction draws one ChaCha word a tick. Each draw mixes that word with a salt of its own, so the number of its
// forces, their neighbours and its enemies moves no draw.

import { uniformOf, WORD_SCALE } from "../random/stream";
import { run } from "../run/state";
import { Faction } from "./factions";
import { conflict } from "./state";

/** What a draw is for. */
export enum Salt {
  /** One for each order, from here. */
  Order = 0,
  Rout = 8,
  Precedence,
  Interception,
  Fire,
  Claim,
  Sighting,
  News,
  Guard,
  Spare,
}

/** 2^32 divided by the golden ratio, which spreads small numbers over all bits. */
const SPREAD: u32 = 0x9e3779b9;

export function drawWords(): void {
  const clock = u32(run.clock);
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) faction.word = faction.stream.word(clock);
}

/** A uniform. `salt` is the sum of those of the force and the region that the draw is about. */
export function drawUniform(faction: Faction, purpose: i32, salt: u32): f64 {
  return uniformOf(mix(faction.word, purpose, salt));
}

/** Exactly `bound * (2 * drawUniform(...) - 1)`, with all but the last step done in integers. */
export function drawNoise(faction: Faction, purpose: i32, salt: u32, bound: f64): f64 {
  const centred: i64 = 2 * i64(mix(faction.word, purpose, salt)) - i64(u32.MAX_VALUE);
  return bound * WORD_SCALE * f64(centred);
}

/** The two multiplications of MurmurHash3's finaliser (Appleby 2011), which are enough for the high bits. */
export function mix(word: u32, purpose: i32, salt: u32): u32 {
  const bits = (word ^ (salt + SPREAD * u32(purpose))) * 0x85ebca6b;
  return (bits ^ (bits >> 15)) * 0xc2b2ae35;
}
