import { lesser } from "../rules/maths";
import { Stream, WINDOW_WORDS, WORD_SCALE } from "./stream";

/**
 * The uniform at `address`. It also looks ahead through the window for the next word that could succeed,
 * so that a rare incident's failures in between cost one comparison each.
 */
export function rollAndLookAhead(stream: Stream, address: i32, chance: f64): f64 {
  const u = stream.uniform(address);
  const highest = u32(lesser(chance / WORD_SCALE, f64(u32.MAX_VALUE)));
  const place = address & (WINDOW_WORDS - 1);
  stream.quietUntil = address - place + firstAtMost(stream.words, place + 1, highest);
  stream.quietChance = chance;
  return u;
}

/** The first place from `from` whose word is at most `highest`, or the window's end. */
function firstAtMost(words: usize, from: i32, highest: u32): i32 {
  const limit = i32x4.splat(highest);
  let wanted = -1 << (from & 3);
  for (let first = from & ~3; first < WINDOW_WORDS; first += 4) {
    const found = i32x4.bitmask(i32x4.le_u(v128.load(words + 4 * first), limit)) & wanted;
    if (found) return first + ctz(found);
    wanted = -1;
  }
  return WINDOW_WORDS;
}
