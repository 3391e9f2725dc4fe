// ChaCha8 for eight blocks at once. A round of four lanes mostly waits on its own results, so eight take only a third
// as long again. The output is 16 rows, each of which holds one word of every block.
import {
  DOUBLE_ROUNDS,
  keyWord,
  rotate,
  rotationBy8,
  rotationBy16,
  SIGMA_0,
  SIGMA_1,
  SIGMA_2,
  SIGMA_3,
  storeWords,
} from "./chacha";

export const LANES: i32 = 8;
export const BLOCK_WORDS: i32 = 16;
export const ROW_BYTES: i32 = 4 * LANES;
export const KEY_BYTES: i32 = 32;

/** The state is too large for the registers. It has two halves, each of 16 words in four lanes. */
const HALF_BYTES: usize = 256;
const STATE = memory.data(512, 64);
const START = memory.data(512, 64);

/** One key's block, under nonces that rise by `step` and must not carry. The first is in lane `firstLane`, and they wrap. */
export function blockForNonces(key: usize, counter: u64, nonce: u64, step: u64, firstLane: i32, out: usize): void {
  inline.always(splatKey(0, key));
  inline.always(splatKey(HALF_BYTES, key));
  inline.always(setPlace(0, counter, nonce, step, -firstLane));
  inline.always(setPlace(HALF_BYTES, counter, nonce, step, 4 - firstLane));
  generate(out, ROW_BYTES);
}

/** One nonce's block, under consecutive keys. */
export function blockForKeys(keys: usize, counter: u64, nonce: u64, out: usize, rowBytes: usize): void {
  transposeKeys(START + 64, keys);
  transposeKeys(START + 128, keys + 16);
  transposeKeys(START + HALF_BYTES + 64, keys + 4 * KEY_BYTES);
  transposeKeys(START + HALF_BYTES + 128, keys + 4 * KEY_BYTES + 16);
  inline.always(setPlace(0, counter, nonce, 0, 0));
  inline.always(setPlace(HALF_BYTES, counter, nonce, 0, 0));
  generate(out, rowBytes);
}

function splatKey(half: usize, key: usize): void {
  setFour(half + 64, keyWord(key, 0), keyWord(key, 1), keyWord(key, 2), keyWord(key, 3));
  setFour(half + 128, keyWord(key, 4), keyWord(key, 5), keyWord(key, 6), keyWord(key, 7));
}

function transposeKeys(to: usize, keys: usize): void {
  const third = keys + 2 * KEY_BYTES;
  storeWords(to, 16, v128.load(keys), v128.load(keys + KEY_BYTES), v128.load(third), v128.load(third + KEY_BYTES));
}

function setPlace(half: usize, counter: u64, nonce: u64, step: u64, firstStep: i32): void {
  setFour(half, i32x4.splat(SIGMA_0), i32x4.splat(SIGMA_1), i32x4.splat(SIGMA_2), i32x4.splat(SIGMA_3));
  const steps = v128.and(i32x4.add(i32x4.splat(firstStep), i32x4(0, 1, 2, 3)), i32x4.splat(LANES - 1));
  const low = i32x4.add(i32x4.splat(i32(nonce)), i32x4.mul(i32x4.splat(i32(step)), steps));
  const high = i32x4.add(i32x4.splat(i32(nonce >> 32)), i32x4.mul(i32x4.splat(i32(step >> 32)), steps));
  setFour(half + 192, i32x4.splat(i32(counter)), i32x4.splat(i32(counter >> 32)), low, high);
}

function setFour(place: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(START + place, a);
  v128.store(START + place + 16, b);
  v128.store(START + place + 32, c);
  v128.store(START + place + 48, d);
}

/** Words 4 to 7 of both halves stay in registers, which spares a quarter of the loads and stores. */
function generate(out: usize, rowBytes: usize): void {
  const A: usize = 0;
  const B = HALF_BYTES;
  let a4 = v128.load(START + A + 64);
  let a5 = v128.load(START + A + 80);
  let a6 = v128.load(START + A + 96);
  let a7 = v128.load(START + A + 112);
  let b4 = v128.load(START + B + 64);
  let b5 = v128.load(START + B + 80);
  let b6 = v128.load(START + B + 96);
  let b7 = v128.load(START + B + 112);
  let from = START;
  let roundsLeft = DOUBLE_ROUNDS;
  do {
    a4 = inline.always(quarterRound(from, A, 0, a4, 8, 12));
    a5 = inline.always(quarterRound(from, A, 1, a5, 9, 13));
    a6 = inline.always(quarterRound(from, A, 2, a6, 10, 14));
    a7 = inline.always(quarterRound(from, A, 3, a7, 11, 15));
    b4 = inline.always(quarterRound(from, B, 0, b4, 8, 12));
    b5 = inline.always(quarterRound(from, B, 1, b5, 9, 13));
    b6 = inline.always(quarterRound(from, B, 2, b6, 10, 14));
    b7 = inline.always(quarterRound(from, B, 3, b7, 11, 15));

    from = STATE;
    a5 = inline.always(quarterRound(from, A, 0, a5, 10, 15));
    a6 = inline.always(quarterRound(from, A, 1, a6, 11, 12));
    a7 = inline.always(quarterRound(from, A, 2, a7, 8, 13));
    a4 = inline.always(quarterRound(from, A, 3, a4, 9, 14));
    b5 = inline.always(quarterRound(from, B, 0, b5, 10, 15));
    b6 = inline.always(quarterRound(from, B, 1, b6, 11, 12));
    b7 = inline.always(quarterRound(from, B, 2, b7, 8, 13));
    b4 = inline.always(quarterRound(from, B, 3, b4, 9, 14));
  } while (--roundsLeft);
  finishRow(64, a4, b4, out + 4 * rowBytes);
  finishRow(80, a5, b5, out + 5 * rowBytes);
  finishRow(96, a6, b6, out + 6 * rowBytes);
  finishRow(112, a7, b7, out + 7 * rowBytes);
  inline.always(finishFour(0, out, rowBytes));
  inline.always(finishFour(128, out + 8 * rowBytes, rowBytes));
  inline.always(finishFour(192, out + 12 * rowBytes, rowBytes));
}

/** Takes its second word, and gives it back. The other three go from `from` to the state. */
function quarterRound(from: usize, half: usize, first: usize, second: v128, third: usize, fourth: usize): v128 {
  let a = i32x4.add(v128.load(from + half + 16 * first), second);
  let d = v128.swizzle(v128.xor(v128.load(from + half + 16 * fourth), a), rotationBy16());
  let c = i32x4.add(v128.load(from + half + 16 * third), d);
  const b = rotate(v128.xor(second, c), 12);
  a = i32x4.add(a, b);
  d = v128.swizzle(v128.xor(d, a), rotationBy8());
  c = i32x4.add(c, d);
  v128.store(STATE + half + 16 * first, a);
  v128.store(STATE + half + 16 * third, c);
  v128.store(STATE + half + 16 * fourth, d);
  return rotate(v128.xor(b, c), 7);
}

function finishFour(place: usize, out: usize, rowBytes: usize): void {
  finishStored(place, out);
  finishStored(place + 16, out + rowBytes);
  finishStored(place + 32, out + 2 * rowBytes);
  finishStored(place + 48, out + 3 * rowBytes);
}

function finishStored(place: usize, out: usize): void {
  finishRow(place, v128.load(STATE + place), v128.load(STATE + HALF_BYTES + place), out);
}

function finishRow(place: usize, first: v128, second: v128, out: usize): void {
  v128.store(out, i32x4.add(first, v128.load(START + place)));
  v128.store(out, i32x4.add(second, v128.load(START + HALF_BYTES + place)), 16);
}
