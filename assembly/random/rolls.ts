import { bitsOfWhole, lesser } from "../maths";
import { Stream, WINDOW_WORDS, WORD_SCALE } from "./stream";

/**
 * The uniform at `address`. It also looks ahead through the words held for the next word that could succeed,
 * so that a rare incident's failures in between cost one comparison each.
 */
export function rollAndLookAhead(stream: Stream, address: i32, chance: f64): f64 {
  const u = stream.uniform(address);
  const highest = highestBelow(chance);
  const place = address & (WINDOW_WORDS - 1);
  const later = (placesAtMost(stream.words, highest) >> place) >> 1;
  stream.quietUntil = min(address + 1 + i32(ctz(later)), i32(stream.first) + i32(stream.held));
  stream.quietChance = chance;
  return u;
}

/** The first address after this one, which it holds, at which a roll could succeed. It looks 16 words ahead at most. */
export function nextChance(stream: Stream, address: i32, chance: f64): i32 {
  const later = sixteenBelow(stream.placeOf(address) + 4, chance);
  return min(address + 1 + ctz(later | (1 << 16)), i32(stream.first) + i32(stream.held));
}

/** A bit for each of these words whose uniform may be below this chance. */
export function sixteenBelow(words: usize, chance: f64): u32 {
  return sixteenAtMost(words, i32x4.splat(highestBelow(chance)));
}

/** No higher word has a uniform below this chance. */
function highestBelow(chance: f64): u32 {
  return u32(bitsOfWhole(floor(lesser(chance / WORD_SCALE, f64(u32.MAX_VALUE)))));
}

/** A bit for each word of the window that is at most `highest`. Testing them all leaves no branch to mispredict. */
function placesAtMost(words: usize, highest: u32): u64 {
  const limit = i32x4.splat(highest);
  const low = sixteenAtMost(words, limit) | (sixteenAtMost(words + 64, limit) << 16);
  const high = sixteenAtMost(words + 128, limit) | (sixteenAtMost(words + 192, limit) << 16);
  return u64(low) | (u64(high) << 32);
}

function sixteenAtMost(words: usize, limit: v128): u32 {
  const low = i16x8.narrow_i32x4_s(i32x4.le_u(v128.load(words, 0), limit), i32x4.le_u(v128.load(words, 16), limit));
  const high = i16x8.narrow_i32x4_s(i32x4.le_u(v128.load(words, 32), limit), i32x4.le_u(v128.load(words, 48), limit));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}
