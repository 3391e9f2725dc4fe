// engine/hashing.ts on Node's own SHA-256, which is several times as fast.
import crypto, { createHash, createHmac, createSecretKey } from "node:crypto";

export function sha256(bytes: Uint8Array): Uint8Array {
  // From Node 20.12, a hash needs no object of its own, which for a leaf costs more than the hashing.
  return crypto.hash ? crypto.hash("sha256", bytes, "buffer") : createHash("sha256").update(bytes).digest();
}

export function keyMaker(seed: string): (label: string) => Uint8Array {
  const key = createSecretKey(seed, "utf8");
  return (label) => createHmac("sha256", key).update(label).digest();
}
