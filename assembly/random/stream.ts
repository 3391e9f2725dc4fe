import { bitsOfWhole } from "../maths";
import { chacha8x4, QUAD_BYTES } from "./chacha";
import { BLOCK_WORDS, ROW_BYTES } from "./eight-lanes";
import { chacha8 } from "./one-block";
import { SharedBlocks } from "./shared-blocks";

/** A stream has room for one window of its words: four ChaCha blocks. It holds all four, or only one. */
export const WINDOW_BITS: i32 = 6;
export const WINDOW_WORDS: i32 = 1 << WINDOW_BITS;
export const WORD_SCALE: f64 = 1.0 / 4294967296.0;

/** One label's random words, read by address. Nothing is consumed, so a branch not taken shifts no other draw. */
@unmanaged
export class Stream {
  /** It holds `held` words from this address on. */
  first: u64;
  held: u32;
  /** For a stream of rolls: every roll up to `quietChance` fails before the address `quietUntil`. */
  quietUntil: i32;
  quietChance: f64;
  /** Both live outside the state block: the key follows the seed, and the words are only a cache. */
  key: usize;
  words: usize;
  /** From one quad of the window to the next. Those of a large kind's streams are interleaved. */
  stride: usize;
  /** The next of those that hold any words. */
  nextHolder: Stream | null;

  @inline
  holds(address: u64): bool {
    return address - this.first < u64(this.held);
  }

  @inline
  fetch(address: u64): void {
    if (!this.holds(address)) refill(this, address);
  }

  @inline
  word(address: u64): u32 {
    this.fetch(address);
    const place = usize(address) & (WINDOW_WORDS - 1);
    return load<u32>(this.words + (place >> 2) * this.stride + ((place & 3) << 2));
  }

  /** Strictly between 0 and 1. */
  @inline
  uniform(address: u64): f64 {
    return uniformOf(this.word(address));
  }

  /** The same, for a stream that is seldom read. */
  @inline
  rareUniform(address: u64): f64 {
    if (!this.holds(address)) refillBlock(this, address);
    return this.fetchedUniform(address);
  }

  @inline
  placeOf(address: u64): usize {
    assert(this.holds(address), "the word has not been fetched");
    assert(this.stride === QUAD_BYTES, "the words are interleaved");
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
}

/** Exactly (word + 0.5) / 2³², with the half added in integers. */
export function uniformOf(word: u32): f64 {
  return f64((i64(word) << 1) + 1) * (WORD_SCALE / 2);
}

/** Exactly twice its uniform, less 1. */
export function signedUniformOf(word: u32): f64 {
  return f64((i64(word) << 1) - i64(u32.MAX_VALUE)) * WORD_SCALE;
}

/** How many words have a uniform that is at most this. */
export function wordsUpTo(chance: f64): u64 {
  return bitsOfWhole(floor(chance / WORD_SCALE + 0.5));
}

let nonce: u64 = 0;
let shared: SharedBlocks | null = null;
let firstHolder: Stream | null = null;

/** For every stream. Each forgets the words that it holds. */
export function setNonce(low: u32, high: u32, blocks: SharedBlocks | null): void {
  nonce = (u64(high) << 32) | u64(low);
  shared = blocks;
  let stream = firstHolder;
  while (stream) {
    stream.held = 0;
    stream.quietUntil = 0;
    stream = stream.nextHolder;
  }
  firstHolder = null;
}

export function currentNonce(): u64 {
  return nonce;
}

let windows: u32 = 0;

/** If this count stands still after `setNonce`, nothing has been drawn. It wraps around. */
export function windowsGenerated(): u32 {
  return windows;
}

function beginRefill(stream: Stream): void {
  windows++;
  if (stream.held === 0) {
    stream.nextHolder = firstHolder;
    firstHolder = stream;
  }
}

/** For a stream that is seldom read. One that is read in neighbouring blocks is refilled as any other. */
export function refillBlock(stream: Stream, address: u64): void {
  const block = address & ~u64(BLOCK_WORDS - 1);
  const readsOn = stream.held !== 0 && stream.first + u64(stream.held) === block;
  if (shared || readsOn || stream.stride !== QUAD_BYTES) {
    refill(stream, address);
    return;
  }
  beginRefill(stream);
  stream.first = block;
  stream.held = BLOCK_WORDS;
  chacha8(stream.key, block / BLOCK_WORDS, nonce, stream.placeOf(block));
}

/** A stream that has been read to the end of a window is likely to need all of the next. */
export function refill(stream: Stream, address: u64): void {
  beginRefill(stream);
  const blocks = shared;
  const window = address & ~u64(WINDOW_WORDS - 1);
  const block = address & ~u64(BLOCK_WORDS - 1);
  const stride = stream.stride;
  const readsOn = i32(stream.held !== 0) & i32(stream.first + u64(stream.held) === window) & i32(block === window);
  if (i32(blocks === null) | readsOn) {
    stream.first = window;
    stream.held = WINDOW_WORDS;
    chacha8x4(stream.key, window / BLOCK_WORDS, u32(nonce), u32(nonce >> 32), stream.words, stride);
    return;
  }
  stream.first = block;
  stream.held = BLOCK_WORDS;
  const to = stream.words + (usize(block - window) >> 2) * stride;
  const from = changetype<SharedBlocks>(blocks).find(stream.key, block / BLOCK_WORDS, nonce);
  gatherQuad(to, from);
  gatherQuad(to + stride, from + 4 * ROW_BYTES);
  gatherQuad(to + 2 * stride, from + 8 * ROW_BYTES);
  gatherQuad(to + 3 * stride, from + 12 * ROW_BYTES);
}

function gatherQuad(to: usize, from: usize): void {
  const pair = v128.load32_lane(from, v128.load32_zero(from), 1, ROW_BYTES);
  v128.store(to, v128.load32_lane(from, v128.load32_lane(from, pair, 2, 2 * ROW_BYTES), 3, 3 * ROW_BYTES));
}

export function readWord(stream: Stream, address: u64): u32 {
  return stream.word(address);
}
