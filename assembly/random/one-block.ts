// ChaCha8 for one block, in integers. It takes under half as long as four lanes do, which suits a word that is read alone.
import { DOUBLE_ROUNDS, SIGMA_0, SIGMA_1, SIGMA_2, SIGMA_3 } from "./chacha";

export function chacha8(key: usize, counter: u64, nonce: u64, out: usize): void {
  let x0 = SIGMA_0;
  let x1 = SIGMA_1;
  let x2 = SIGMA_2;
  let x3 = SIGMA_3;
  let x4 = load<i32>(key, 0);
  let x5 = load<i32>(key, 4);
  let x6 = load<i32>(key, 8);
  let x7 = load<i32>(key, 12);
  let x8 = load<i32>(key, 16);
  let x9 = load<i32>(key, 20);
  let x10 = load<i32>(key, 24);
  let x11 = load<i32>(key, 28);
  let x12 = i32(counter);
  let x13 = i32(counter >> 32);
  let x14 = i32(nonce);
  let x15 = i32(nonce >> 32);

  // The quarter rounds are written out because a function cannot update four locals.
  let roundsLeft = DOUBLE_ROUNDS;
  do {
    x0 += x4;
    x12 = rotl(x12 ^ x0, 16);
    x8 += x12;
    x4 = rotl(x4 ^ x8, 12);
    x0 += x4;
    x12 = rotl(x12 ^ x0, 8);
    x8 += x12;
    x4 = rotl(x4 ^ x8, 7);

    x1 += x5;
    x13 = rotl(x13 ^ x1, 16);
    x9 += x13;
    x5 = rotl(x5 ^ x9, 12);
    x1 += x5;
    x13 = rotl(x13 ^ x1, 8);
    x9 += x13;
    x5 = rotl(x5 ^ x9, 7);

    x2 += x6;
    x14 = rotl(x14 ^ x2, 16);
    x10 += x14;
    x6 = rotl(x6 ^ x10, 12);
    x2 += x6;
    x14 = rotl(x14 ^ x2, 8);
    x10 += x14;
    x6 = rotl(x6 ^ x10, 7);

    x3 += x7;
    x15 = rotl(x15 ^ x3, 16);
    x11 += x15;
    x7 = rotl(x7 ^ x11, 12);
    x3 += x7;
    x15 = rotl(x15 ^ x3, 8);
    x11 += x15;
    x7 = rotl(x7 ^ x11, 7);

    x0 += x5;
    x15 = rotl(x15 ^ x0, 16);
    x10 += x15;
    x5 = rotl(x5 ^ x10, 12);
    x0 += x5;
    x15 = rotl(x15 ^ x0, 8);
    x10 += x15;
    x5 = rotl(x5 ^ x10, 7);

    x1 += x6;
    x12 = rotl(x12 ^ x1, 16);
    x11 += x12;
    x6 = rotl(x6 ^ x11, 12);
    x1 += x6;
    x12 = rotl(x12 ^ x1, 8);
    x11 += x12;
    x6 = rotl(x6 ^ x11, 7);

    x2 += x7;
    x13 = rotl(x13 ^ x2, 16);
    x8 += x13;
    x7 = rotl(x7 ^ x8, 12);
    x2 += x7;
    x13 = rotl(x13 ^ x2, 8);
    x8 += x13;
    x7 = rotl(x7 ^ x8, 7);

    x3 += x4;
    x14 = rotl(x14 ^ x3, 16);
    x9 += x14;
    x4 = rotl(x4 ^ x9, 12);
    x3 += x4;
    x14 = rotl(x14 ^ x3, 8);
    x9 += x14;
    x4 = rotl(x4 ^ x9, 7);
  } while (--roundsLeft);

  store<i32>(out, x0 + SIGMA_0, 0);
  store<i32>(out, x1 + SIGMA_1, 4);
  store<i32>(out, x2 + SIGMA_2, 8);
  store<i32>(out, x3 + SIGMA_3, 12);
  store<i32>(out, x4 + load<i32>(key, 0), 16);
  store<i32>(out, x5 + load<i32>(key, 4), 20);
  store<i32>(out, x6 + load<i32>(key, 8), 24);
  store<i32>(out, x7 + load<i32>(key, 12), 28);
  store<i32>(out, x8 + load<i32>(key, 16), 32);
  store<i32>(out, x9 + load<i32>(key, 20), 36);
  store<i32>(out, x10 + load<i32>(key, 24), 40);
  store<i32>(out, x11 + load<i32>(key, 28), 44);
  store<i32>(out, x12 + i32(counter), 48);
  store<i32>(out, x13 + i32(counter >> 32), 52);
  store<i32>(out, x14 + i32(nonce), 56);
  store<i32>(out, x15 + i32(nonce >> 32), 60);
}
