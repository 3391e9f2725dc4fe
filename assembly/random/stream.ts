import { chacha8x4 } from "./chacha";

/** A stream buffers one window of its words: four ChaCha blocks. */
export const WINDOW_BITS: i32 = 6;
export const WINDOW_WORDS: i32 = 1 << WINDOW_BITS;
export const WORD_SCALE: f64 = 1.0 / 4294967296.0;

const NO_WINDOW: u64 = u64.MAX_VALUE;

/** One label's random words, read by address. Nothing is consumed, so a branch not taken shifts no other draw. */
@unmanaged
export class Stream {
  window: u64;
  /** Both live outside the state block: the key follows the seed, and the words are only a cache. */
  key: usize;
  words: usize;
  /** For a stream of rolls: every roll up to `quietChance` fails before the address `quietUntil`. */
  quietChance: f64;
  quietUntil: i32;

  @inline
  holds(address: u64): bool {
    return address >> WINDOW_BITS === this.window;
  }

  @inline
  fetch(address: u64): void {
    if (!this.holds(address)) refill(this, address >> WINDOW_BITS);
  }

  @inline
  word(address: u64): u32 {
    this.fetch(address);
    return this.fetchedWord(address);
  }

  /** Strictly between 0 and 1. */
  @inline
  uniform(address: u64): f64 {
    this.fetch(address);
    return this.fetchedUniform(address);
  }

  @inline
  placeOf(address: u64): usize {
    assert(this.holds(address), "the word has not been fetched");
    return this.words + ((usize(address) & (WINDOW_WORDS - 1)) << 2);
  }

  @inline
  fetchedWord(address: u64): u32 {
    return load<u32>(this.placeOf(address));
  }

  @inline
  fetchedUniform(address: u64): f64 {
    return uniformOf(this.fetchedWord(address));
  }

  @inline
  forget(): void {
    this.window = NO_WINDOW;
    this.quietUntil = 0;
  }
}

/** Exactly (word + 0.5) / 2³², with the half added in integers. */
export function uniformOf(word: u32): f64 {
  return f64((i64(word) << 1) + 1) * (WORD_SCALE / 2);
}

let nonceLow: u32 = 0;
let nonceHigh: u32 = 0;

/** For every stream. Each must then `forget` the words that it holds. */
export function setNonce(low: u32, high: u32): void {
  nonceLow = low;
  nonceHigh = high;
}

let windows: f64 = 0;

/** For the benchmark, which sets a model's time beside that of its random words. */
export function windowsGenerated(): f64 {
  return windows;
}

export function refill(stream: Stream, window: u64): void {
  windows += 1;
  stream.window = window;
  chacha8x4(stream.key, window << 2, nonceLow, nonceHigh, stream.words);
}
