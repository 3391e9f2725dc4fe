// A tape holds the words of one draw's streams where a specialised build reads them directly, with no window between.
// It is a list of entries, each of eight blocks, and a tag for each that says whose they are.
import { BLOCK_WORDS, blockForKeys, blockForNonces, KEY_BYTES, LANES, ROW_BYTES } from "./eight-lanes";
import { currentNonce } from "./stream";

/**
 * For a few streams: every block that a run can reach on its real branch. An entry serves the run that first needed it
 * and the next seven, each in the lane that the last bits of its number give.
 */
@unmanaged
export class RunTape {
  keys: usize;
  blocksEach: u32;
  /** An i32 for each entry: the run after the last that it serves. */
  tags: usize;
  words: usize;
}

export function fillRunTape(tape: RunTape, entry: u32): void {
  const run = u32(currentNonce());
  store<u32>(tape.tags + 4 * entry, run + LANES);
  const key = tape.keys + KEY_BYTES * (entry / tape.blocksEach);
  blockForNonces(key, entry % tape.blocksEach, run, 1, run % LANES, tape.words + entry * BLOCK_WORDS * ROW_BYTES);
}

/** For many streams that are read in step: the current block of each. A row has one word of all, so a tick reads one row. */
@unmanaged
export class CrowdTape {
  keys: usize;
  rowBytes: usize;
  /** A u64 for each entry of eight streams: the run in the high half, and the block's last address in the low one. */
  tags: usize;
  words: usize;
}

export function fillCrowdTape(tape: CrowdTape, entry: u32, tag: u64): void {
  store<u64>(tape.tags + 8 * entry, tag);
  const keys = tape.keys + entry * LANES * KEY_BYTES;
  blockForKeys(keys, u32(tag) / BLOCK_WORDS, currentNonce(), tape.words + entry * ROW_BYTES, tape.rowBytes);
}
