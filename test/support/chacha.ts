// A plain ChaCha8 and the stream addressing of docs/methods.md, written apart from the core's.
import { createHmac } from "node:crypto";

const QUARTER_ROUNDS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];
const wordsOf = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);

/** The 16 words of one block. `counter` is a BigInt. */
export function chachaBlock(key, counter, nonceLow, nonceHigh) {
  const counterWords = [Number(counter & 0xffffffffn), Number(counter >> 32n)];
  const input = Uint32Array.of(
    ...wordsOf(Buffer.from("expand 32-byte k")),
    ...wordsOf(key),
    ...counterWords,
    nonceLow,
    nonceHigh,
  );
  const x = input.slice();
  const mix = (sum, added, turned, bits) => {
    x[sum] += x[added];
    x[turned] ^= x[sum];
    x[turned] = (x[turned] << bits) | (x[turned] >>> (32 - bits));
  };
  for (let doubleRound = 0; doubleRound < 4; doubleRound++) {
    for (const [a, b, c, d] of QUARTER_ROUNDS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return x.map((word, index) => word + input[index]);
}

export function uniformAt(seed, label, run, address) {
  const key = createHmac("sha256", `${seed}`).update(label).digest();
  return (chachaBlock(key, BigInt(Math.floor(address / 16)), run, 0)[address % 16] + 0.5) / 2 ** 32;
}
