// ChaCha8 (Bernstein 2008) with a 64-bit counter and a 64-bit nonce. Lane k of each vector belongs to block k.

// "expand 32-byte k"
const SIGMA_0: i32 = 0x61707865;
const SIGMA_1: i32 = 0x3320646e;
const SIGMA_2: i32 = 0x79622d32;
const SIGMA_3: i32 = 0x6b206574;

const DOUBLE_ROUNDS: i32 = 4;

/** Words are written in quads of four. */
export const QUAD_BYTES: i32 = 16;

/**
 * Writes blocks `counter` to `counter + 3`, as 16 quads that start `stride` bytes apart. The counter is a multiple of
 * four, so it never carries.
 */
export function chacha8x4(key: usize, counter: u64, nonceLow: u32, nonceHigh: u32, out: usize, stride: usize): void {
  const by8 = rotationBy8();
  const by16 = rotationBy16();
  const counterLow = i32x4.add(i32x4.splat(i32(counter)), i32x4(0, 1, 2, 3));
  let x0 = i32x4.splat(SIGMA_0);
  let x1 = i32x4.splat(SIGMA_1);
  let x2 = i32x4.splat(SIGMA_2);
  let x3 = i32x4.splat(SIGMA_3);
  let x4 = keyWord(key, 0);
  let x5 = keyWord(key, 1);
  let x6 = keyWord(key, 2);
  let x7 = keyWord(key, 3);
  let x8 = keyWord(key, 4);
  let x9 = keyWord(key, 5);
  let x10 = keyWord(key, 6);
  let x11 = keyWord(key, 7);
  let x12 = counterLow;
  let x13 = i32x4.splat(i32(counter >> 32));
  let x14 = i32x4.splat(nonceLow);
  let x15 = i32x4.splat(nonceHigh);

  // The quarter rounds are written out because a function cannot update four locals.
  let roundsLeft = DOUBLE_ROUNDS;
  do {
    // Columns.
    x0 = i32x4.add(x0, x4);
    x12 = v128.swizzle(v128.xor(x12, x0), by16);
    x8 = i32x4.add(x8, x12);
    x4 = rotate(v128.xor(x4, x8), 12);
    x0 = i32x4.add(x0, x4);
    x12 = v128.swizzle(v128.xor(x12, x0), by8);
    x8 = i32x4.add(x8, x12);
    x4 = rotate(v128.xor(x4, x8), 7);

    x1 = i32x4.add(x1, x5);
    x13 = v128.swizzle(v128.xor(x13, x1), by16);
    x9 = i32x4.add(x9, x13);
    x5 = rotate(v128.xor(x5, x9), 12);
    x1 = i32x4.add(x1, x5);
    x13 = v128.swizzle(v128.xor(x13, x1), by8);
    x9 = i32x4.add(x9, x13);
    x5 = rotate(v128.xor(x5, x9), 7);

    x2 = i32x4.add(x2, x6);
    x14 = v128.swizzle(v128.xor(x14, x2), by16);
    x10 = i32x4.add(x10, x14);
    x6 = rotate(v128.xor(x6, x10), 12);
    x2 = i32x4.add(x2, x6);
    x14 = v128.swizzle(v128.xor(x14, x2), by8);
    x10 = i32x4.add(x10, x14);
    x6 = rotate(v128.xor(x6, x10), 7);

    x3 = i32x4.add(x3, x7);
    x15 = v128.swizzle(v128.xor(x15, x3), by16);
    x11 = i32x4.add(x11, x15);
    x7 = rotate(v128.xor(x7, x11), 12);
    x3 = i32x4.add(x3, x7);
    x15 = v128.swizzle(v128.xor(x15, x3), by8);
    x11 = i32x4.add(x11, x15);
    x7 = rotate(v128.xor(x7, x11), 7);

    // Diagonals.
    x0 = i32x4.add(x0, x5);
    x15 = v128.swizzle(v128.xor(x15, x0), by16);
    x10 = i32x4.add(x10, x15);
    x5 = rotate(v128.xor(x5, x10), 12);
    x0 = i32x4.add(x0, x5);
    x15 = v128.swizzle(v128.xor(x15, x0), by8);
    x10 = i32x4.add(x10, x15);
    x5 = rotate(v128.xor(x5, x10), 7);

    x1 = i32x4.add(x1, x6);
    x12 = v128.swizzle(v128.xor(x12, x1), by16);
    x11 = i32x4.add(x11, x12);
    x6 = rotate(v128.xor(x6, x11), 12);
    x1 = i32x4.add(x1, x6);
    x12 = v128.swizzle(v128.xor(x12, x1), by8);
    x11 = i32x4.add(x11, x12);
    x6 = rotate(v128.xor(x6, x11), 7);

    x2 = i32x4.add(x2, x7);
    x13 = v128.swizzle(v128.xor(x13, x2), by16);
    x8 = i32x4.add(x8, x13);
    x7 = rotate(v128.xor(x7, x8), 12);
    x2 = i32x4.add(x2, x7);
    x13 = v128.swizzle(v128.xor(x13, x2), by8);
    x8 = i32x4.add(x8, x13);
    x7 = rotate(v128.xor(x7, x8), 7);

    x3 = i32x4.add(x3, x4);
    x14 = v128.swizzle(v128.xor(x14, x3), by16);
    x9 = i32x4.add(x9, x14);
    x4 = rotate(v128.xor(x4, x9), 12);
    x3 = i32x4.add(x3, x4);
    x14 = v128.swizzle(v128.xor(x14, x3), by8);
    x9 = i32x4.add(x9, x14);
    x4 = rotate(v128.xor(x4, x9), 7);
  } while (--roundsLeft);

  storeWords(
    out,
    4 * stride,
    i32x4.add(x0, i32x4.splat(SIGMA_0)),
    i32x4.add(x1, i32x4.splat(SIGMA_1)),
    i32x4.add(x2, i32x4.splat(SIGMA_2)),
    i32x4.add(x3, i32x4.splat(SIGMA_3)),
  );
  storeWords(
    out + stride,
    4 * stride,
    i32x4.add(x4, keyWord(key, 0)),
    i32x4.add(x5, keyWord(key, 1)),
    i32x4.add(x6, keyWord(key, 2)),
    i32x4.add(x7, keyWord(key, 3)),
  );
  storeWords(
    out + 2 * stride,
    4 * stride,
    i32x4.add(x8, keyWord(key, 4)),
    i32x4.add(x9, keyWord(key, 5)),
    i32x4.add(x10, keyWord(key, 6)),
    i32x4.add(x11, keyWord(key, 7)),
  );
  storeWords(
    out + 3 * stride,
    4 * stride,
    i32x4.add(x12, counterLow),
    i32x4.add(x13, i32x4.splat(i32(counter >> 32))),
    i32x4.add(x14, i32x4.splat(nonceLow)),
    i32x4.add(x15, i32x4.splat(nonceHigh)),
  );
}

/** Rotating by whole bytes is one shuffle. */
function rotationBy8(): v128 {
  return i8x16(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14);
}

function rotationBy16(): v128 {
  return i8x16(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
}

function keyWord(key: usize, index: usize): v128 {
  return v128.load32_splat(key + 4 * index);
}

function rotate(x: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(x, bits), i32x4.shr_u(x, 32 - bits));
}

/** Transposes four consecutive words of each block into that block's place. */
function storeWords(out: usize, blockStride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5);
  const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7);
  const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5);
  const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(out, i64x2.shuffle(abLow, cdLow, 0, 2));
  v128.store(out + blockStride, i64x2.shuffle(abLow, cdLow, 1, 3));
  v128.store(out + 2 * blockStride, i64x2.shuffle(abHigh, cdHigh, 0, 2));
  v128.store(out + 3 * blockStride, i64x2.shuffle(abHigh, cdHigh, 1, 3));
}

/** The state of eight lanes is too large for the registers. It has two halves, each of 16 words in four lanes. */
const HALF_BYTES: usize = 256;
const STATE = memory.data(512, 64);
const START = memory.data(512, 64);

/**
 * Writes one block under eight nonces, which rise by `step` and must not carry. A round of four lanes mostly waits on
 * its own results, so eight take only half as long again.
 */
export function chacha8x8(key: usize, counter: u64, nonce: u64, step: u64, out: usize): void {
  inline.always(begin(0, key, counter, nonce, step));
  inline.always(begin(HALF_BYTES, key, counter, nonce + 4 * step, step));
  let roundsLeft = DOUBLE_ROUNDS;
  do {
    inline.always(mixColumns(0));
    inline.always(mixColumns(HALF_BYTES));
    inline.always(mixDiagonals(0));
    inline.always(mixDiagonals(HALF_BYTES));
  } while (--roundsLeft);
  inline.always(finish(0, out));
  inline.always(finish(HALF_BYTES, out));
}

function begin(half: usize, key: usize, counter: u64, nonce: u64, step: u64): void {
  beginRow(half, i32x4.splat(SIGMA_0), i32x4.splat(SIGMA_1), i32x4.splat(SIGMA_2), i32x4.splat(SIGMA_3));
  beginRow(half + 64, keyWord(key, 0), keyWord(key, 1), keyWord(key, 2), keyWord(key, 3));
  beginRow(half + 128, keyWord(key, 4), keyWord(key, 5), keyWord(key, 6), keyWord(key, 7));
  const low = rising(i32(nonce), i32(step));
  const high = rising(i32(nonce >> 32), i32(step >> 32));
  beginRow(half + 192, i32x4.splat(i32(counter)), i32x4.splat(i32(counter >> 32)), low, high);
}

function rising(first: i32, step: i32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4.mul(i32x4.splat(step), i32x4(0, 1, 2, 3)));
}

function beginRow(place: usize, a: v128, b: v128, c: v128, d: v128): void {
  beginWord(place, a);
  beginWord(place + 16, b);
  beginWord(place + 32, c);
  beginWord(place + 48, d);
}

function beginWord(place: usize, word: v128): void {
  v128.store(STATE + place, word);
  v128.store(START + place, word);
}

function mixColumns(half: usize): void {
  inline.always(quarterRound(STATE + half, 0, 4, 8, 12));
  inline.always(quarterRound(STATE + half, 1, 5, 9, 13));
  inline.always(quarterRound(STATE + half, 2, 6, 10, 14));
  inline.always(quarterRound(STATE + half, 3, 7, 11, 15));
}

function mixDiagonals(half: usize): void {
  inline.always(quarterRound(STATE + half, 0, 5, 10, 15));
  inline.always(quarterRound(STATE + half, 1, 6, 11, 12));
  inline.always(quarterRound(STATE + half, 2, 7, 8, 13));
  inline.always(quarterRound(STATE + half, 3, 4, 9, 14));
}

function quarterRound(words: usize, first: usize, second: usize, third: usize, fourth: usize): void {
  let b = v128.load(words + 16 * second);
  let a = i32x4.add(v128.load(words + 16 * first), b);
  let d = v128.swizzle(v128.xor(v128.load(words + 16 * fourth), a), rotationBy16());
  let c = i32x4.add(v128.load(words + 16 * third), d);
  b = rotate(v128.xor(b, c), 12);
  a = i32x4.add(a, b);
  d = v128.swizzle(v128.xor(d, a), rotationBy8());
  c = i32x4.add(c, d);
  v128.store(words + 16 * first, a);
  v128.store(words + 16 * second, rotate(v128.xor(b, c), 7));
  v128.store(words + 16 * third, c);
  v128.store(words + 16 * fourth, d);
}

function finish(half: usize, out: usize): void {
  inline.always(finishRow(half, out + half));
  inline.always(finishRow(half + 64, out + half + 16));
  inline.always(finishRow(half + 128, out + half + 32));
  inline.always(finishRow(half + 192, out + half + 48));
}

function finishRow(place: usize, out: usize): void {
  storeWords(out, 64, wordAt(place), wordAt(place + 16), wordAt(place + 32), wordAt(place + 48));
}

function wordAt(place: usize): v128 {
  return i32x4.add(v128.load(STATE + place), v128.load(START + place));
}
