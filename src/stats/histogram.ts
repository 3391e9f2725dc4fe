/** Bin i holds the whole numbers from `from + i × width` up to, but not including, the next bin's first. */
export interface Bins {
  from: number;
  width: number;
  count: number;
}

/** At most `most` bins over whole numbers, each 1, 2 or 5 times a power of ten wide. */
export function wholeBins(min: number, max: number, most: number): Bins {
  for (let power = 1; ; power *= 10) {
    for (const width of [power, 2 * power, 5 * power]) {
      const from = width * Math.floor(min / width);
      const count = Math.floor((max - from) / width) + 1;
      if (count <= most) return { from, width, count };
    }
  }
}

export function countInBins(values: Iterable<number>, { from, width, count }: Bins): number[] {
  const counts = new Array<number>(count).fill(0);
  for (const value of values) counts[Math.floor((value - from) / width)]++;
  return counts;
}
