// The two hashes that are done in bulk. A build for Node takes node/hashing.ts instead: see "imports" in package.json.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

export { sha256 };

/** Gives HMAC-SHA256(seed, label). */
export function keyMaker(seed: string): (label: string) => Uint8Array {
  const keyed = hmac.create(sha256, utf8ToBytes(seed));
  return (label) => keyed.clone().update(utf8ToBytes(label)).digest();
}
