// A force or faction draws one ChaCha word a tick. Each question mixes that word with a salt of its own, so the
// number of neighbours or enemies moves no draw.
import { Stream, WORD_SCALE } from "../random/stream";
import { run } from "../run/state";

export enum Question {
  /** One for each order, from here. */
  Order = 0,
  Rout = 8,
  Precedence,
  Interception,
  Fire,
  Claim,
  Sighting,
}

/** 2^32 divided by the golden ratio, which spreads small numbers over all bits. */
const SPREAD: u32 = 0x9e3779b9;

/** A uniform. `salt` stands for the region or faction that the question is about. */
export function luckOf(stream: Stream, question: i32, salt: u32): f64 {
  return mix(stream.word(run.moment), question, salt);
}

/** The finaliser of MurmurHash3 (Appleby 2011). */
export function mix(word: u32, question: i32, salt: u32): f64 {
  let bits = word ^ (salt + SPREAD * u32(question));
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return (f64(bits ^ (bits >> 16)) + 0.5) * WORD_SCALE;
}
