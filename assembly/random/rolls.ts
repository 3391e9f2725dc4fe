import { Stream, WINDOW_WORDS, WORD_SCALE } from "./stream";

/**
 * The uniform at `address`. It also looks ahead through the window for the next word that could succeed,
 * so that a rare incident's failures in between cost one comparison each.
 */
export function rollAndLookAhead(stream: Stream, address: i32, chance: f64): f64 {
  const u = stream.uniform(address);
  const highest = i32x4.splat(u32(min(chance / WORD_SCALE, f64(u32.MAX_VALUE))));
  let candidates: u64 = 0;
  for (let first = 0; first < WINDOW_WORDS; first += 4) {
    candidates |= u64(i32x4.bitmask(i32x4.le_u(v128.load(stream.words + 4 * first), highest))) << first;
  }

  const place = address & (WINDOW_WORDS - 1);
  const ahead = (candidates >> place) >> 1;
  stream.quietUntil = address + (ahead ? 1 + i32(ctz(ahead)) : WINDOW_WORDS - place);
  stream.quietChance = chance;
  return u;
}
