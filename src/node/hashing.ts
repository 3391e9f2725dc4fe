// engine/hashing.ts on Node's own SHA-256, which is several times as fast.
import { createHash, createHmac, createSecretKey } from "node:crypto";

export function sha256(bytes: Uint8Array): Uint8Array {
  return createHash("sha256").update(bytes).digest();
}

export function keyMaker(seed: string): (label: string) => Uint8Array {
  const key = createSecretKey(seed, "utf8");
  return (label) => createHmac("sha256", key).update(label).digest();
}
