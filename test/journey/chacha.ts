// A scalar ChaCha8, so that tests can predict a draw without asking the core.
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

const wordsOf = (bytes) => Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(4 * index));

function block(key, counter, run) {
  const input = [...wordsOf(Buffer.from("expand 32-byte k")), ...wordsOf(key), counter, 0, run, 0];
  const x = Uint32Array.from(input);
  const mix = (sum, addend, target, bits) => {
    x[sum] += x[addend];
    const mixed = x[target] ^ x[sum];
    x[target] = (mixed << bits) | (mixed >>> (32 - bits));
  };
  for (let round = 0; round < 8; round += 2) {
    for (const [a, b, c, d] of QUARTER_ROUNDS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return x.map((word, index) => word + input[index]);
}

/** The uniform number at this address of a labelled stream. */
export function uniformAt(seed, label, run, address) {
  const key = createHmac("sha256", `${seed}`).update(label).digest();
  return (block(key, Math.floor(address / 16), run)[address % 16] + 0.5) / 2 ** 32;
}
