// Words for a draw that needs no fixed number of them. Ordinary addresses stay below 2^50; each owns
// 2^13 further words above 2^63, so a long search at one address moves nothing at another.
import { Stream } from "./stream";

const SPILL_START: u64 = u64(1) << 63;
const SPILL_BITS: u64 = 13;
export const SPILL_WORDS: i32 = 1 << i32(SPILL_BITS);

let stream = changetype<Stream>(0);
let next: u64 = 0;

export function openSpill(source: Stream, address: u64): void {
  stream = source;
  next = SPILL_START | (address << SPILL_BITS);
}

export function spillWord(): u32 {
  return stream.word(next++);
}

export function spillUniform(): f64 {
  return stream.uniform(next++);
}

/** Where the next words lie. They must not cross the end of a block, and their stream must not be interleaved. */
export function takeSpill(words: i32): usize {
  stream.fetch(next);
  next += u64(words);
  return stream.placeOf(next - u64(words));
}
