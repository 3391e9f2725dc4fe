// A short run reads only a few words of each stream, so most of a window would go to waste. ChaCha's four lanes then
// make one block for four neighbouring runs, or for four neighbouring branches, and the other three find it here.
import { chacha8x4, QUAD_BYTES } from "./chacha";

export const BLOCK_BYTES: i32 = 64;
/** An entry's first cache line is its tag, and its four blocks follow. */
export const SHARED_ENTRY_BYTES: i32 = 5 * BLOCK_BYTES;

@unmanaged
class Tag {
  counter: u64;
  /** The first would not tell four runs from the first four branches of one. */
  lastNonce: u64;
  key: usize;
}

/** Direct-mapped. Its length is a power of two. */
@unmanaged
export class SharedBlocks {
  entries: usize;
  length: i32;

  /** The address of one block's 16 words. */
  @inline
  find(key: usize, counter: u64, nonce: u64): usize {
    const step: u64 = nonce >> 32 ? u64(1) << 32 : 1;
    const lastNonce = nonce | (3 * step);
    const lane = (nonce >> 32 ? u32(nonce >> 32) : u32(nonce)) & 3;
    // Keys lie 32 bytes apart, so each stream's first 32 blocks have entries of their own. The rest spreads spill words.
    const place = u32(key) + u32(counter) + 5 * u32(counter >> 9);
    const entry = this.entries + (place & (this.length - 1)) * SHARED_ENTRY_BYTES;
    const tag = changetype<Tag>(entry);
    if ((tag.counter ^ counter) | (tag.lastNonce ^ lastNonce) | u64(tag.key ^ key))
      generate(tag, key, counter, lastNonce, step);
    return entry + BLOCK_BYTES * (1 + lane);
  }
}

function generate(tag: Tag, key: usize, counter: u64, lastNonce: u64, step: u64): void {
  tag.counter = counter;
  tag.lastNonce = lastNonce;
  tag.key = key;
  chacha8x4(key, counter, 0, lastNonce - 3 * step, step, changetype<usize>(tag) + BLOCK_BYTES, QUAD_BYTES);
}
