// Maths from the four operations and square roots alone, which every JavaScript engine rounds alike.
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

const TERMS = 20;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** Taylor's series on a small fraction of x, squared back up. */
export function exp(x: number): number {
  if (Math.abs(x) > 1) {
    const root = exp(x / 2);
    return root * root;
  }
  let sum = 1;
  for (let term = TERMS; term > 0; term--) sum = 1 + (sum * x) / term;
  return sum;
}

/** For a finite x above 0: the series of 2 artanh((x − 1) / (x + 1)), once square roots have brought x near 1. */
export function log(x: number): number {
  if (x < 0.5 || x > 2) return 2 * log(Math.sqrt(x));
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let term = TERMS; term >= 0; term--) sum = 1 / (2 * term + 1) + sum * ratio * ratio;
  return 2 * ratio * sum;
}

/** Standard normal draws, by Marsaglia's polar method on a hashed counter. For hundreds of draws, not millions. */
export function normals(seed: string): () => number {
  let counter = 0;
  return () => {
    while (true) {
      const words = new DataView(sha256(utf8ToBytes(`${seed}:${counter++}`)).buffer);
      const [u, v] = [0, 4].map((at) => (words.getInt32(at) + 0.5) / 0x8000_0000);
      const square = u * u + v * v;
      if (square < 1) return u * Math.sqrt((-2 * log(square)) / square);
    }
  };
}
