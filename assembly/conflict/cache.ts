// The same situations recur, within a run and from run to run, so what follows from the map alone is cached.
// A cache lies outside the state block, and each key is compared before use: forks and saves need not know of it.

/** Its contents follow it in memory. */
@unmanaged
export class CacheEntry {
  key: u64;

  @inline
  contents<T>(): T {
    return changetype<T>(changetype<usize>(this) + offsetof<CacheEntry>());
  }
}

/** Each key has one place, which it takes from whatever was there. */
@unmanaged
export class Cache {
  entries: usize;
  /** The number of entries, less 1. */
  mask: u32;
  entryBytes: u32;

  @inline
  entryFor(key: u64): CacheEntry {
    return changetype<CacheEntry>(this.entries + (u32(key >> 32) & this.mask) * this.entryBytes);
  }
}

/** The checked core fills an entry again at every hit, so that any test finds a fact that a key leaves out. */
export function needsFilling(entry: CacheEntry, key: u64): bool {
  return !ASC_NO_ASSERT || entry.key !== key;
}

/** Gives the entry its key. `before` is its checksum from before it was filled. False if a hit has changed. */
export function seal(cache: Cache, entry: CacheEntry, key: u64, before: u64): bool {
  const isSound = entry.key !== key || checksumOf(cache, entry) === before;
  entry.key = key;
  return isSound;
}

/** Only the checked core works one out. */
export function checksumOf(cache: Cache, entry: CacheEntry): u64 {
  let sum: u64 = 0;
  if (ASC_NO_ASSERT) return sum;
  for (let at: u32 = 0; at < cache.entryBytes; at += 8) sum = scramble(sum + load<u64>(changetype<usize>(entry) + at));
  return sum;
}

/** The finaliser of SplitMix64. */
export function scramble(bits: u64): u64 {
  const once = (bits ^ (bits >> 30)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
  const twice = (once ^ (once >> 27)) * ((u64(0x94d049bb) << 32) | 0x133111eb);
  return twice ^ (twice >> 31);
}
