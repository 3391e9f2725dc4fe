// A short run reads only a few words of each stream, so most of a window would go to waste. ChaCha's lanes then make
// one block for eight neighbouring runs, or for eight neighbouring branches, and the other seven find it here.
import { BLOCK_WORDS, blockForNonces, LANES, ROW_BYTES } from "./eight-lanes";

const LAST_LANE: u64 = LANES - 1;
/** An entry's first cache line is its tag, and its rows follow. */
const TAG_BYTES: i32 = 64;
export const SHARED_ENTRY_BYTES: i32 = TAG_BYTES + BLOCK_WORDS * ROW_BYTES;

@unmanaged
class Tag {
  counter: u64;
  /** The first would not tell eight runs from the first eight branches of one. */
  lastNonce: u64;
  key: usize;
}

/** Direct-mapped. Its length is a power of two. */
@unmanaged
export class SharedBlocks {
  entries: usize;
  length: i32;
  /** Each stream's first so many blocks have entries of their own. */
  spacing: i32;

  /** The address of the block's first word. Each further word lies a row on. */
  @inline
  find(key: usize, counter: u64, nonce: u64): usize {
    const step: u64 = nonce >> 32 ? u64(1) << 32 : 1;
    const lastNonce = nonce | (LAST_LANE * step);
    const lane = (nonce >> 32 ? u32(nonce >> 32) : u32(nonce)) & u32(LAST_LANE);
    // Keys lie 32 bytes apart. The last term spreads spill words.
    const place = u32(key >> 5) * this.spacing + u32(counter) + 5 * u32(counter >> 9);
    const entry = this.entries + (place & (this.length - 1)) * SHARED_ENTRY_BYTES;
    const tag = changetype<Tag>(entry);
    if ((tag.counter ^ counter) | (tag.lastNonce ^ lastNonce) | u64(tag.key ^ key))
      generate(tag, key, counter, lastNonce, step);
    return entry + TAG_BYTES + 4 * lane;
  }
}

function generate(tag: Tag, key: usize, counter: u64, lastNonce: u64, step: u64): void {
  tag.counter = counter;
  tag.lastNonce = lastNonce;
  tag.key = key;
  blockForNonces(key, counter, lastNonce - LAST_LANE * step, step, 0, changetype<usize>(tag) + TAG_BYTES);
}
