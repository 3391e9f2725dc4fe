// ChaCha8 (Bernstein 2008) with a 64-bit counter and a 64-bit nonce. Lane k of each vector belongs to block k.

// "expand 32-byte k"
export const SIGMA_0: i32 = 0x61707865;
export const SIGMA_1: i32 = 0x3320646e;
export const SIGMA_2: i32 = 0x79622d32;
export const SIGMA_3: i32 = 0x6b206574;

export const DOUBLE_ROUNDS: i32 = 4;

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
export function rotationBy8(): v128 {
  return i8x16(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14);
}

export function rotationBy16(): v128 {
  return i8x16(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
}

export function keyWord(key: usize, index: usize): v128 {
  return v128.load32_splat(key + 4 * index);
}

export function rotate(x: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(x, bits), i32x4.shr_u(x, 32 - bits));
}

/** Transposes four consecutive words of each block into that block's place. */
export function storeWords(out: usize, blockStride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5);
  const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7);
  const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5);
  const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(out, i64x2.shuffle(abLow, cdLow, 0, 2));
  v128.store(out + blockStride, i64x2.shuffle(abLow, cdLow, 1, 3));
  v128.store(out + 2 * blockStride, i64x2.shuffle(abHigh, cdHigh, 0, 2));
  v128.store(out + 3 * blockStride, i64x2.shuffle(abHigh, cdHigh, 1, 3));
}
