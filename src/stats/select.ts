/**
 * Reorders `values` so that each of these ranks holds what a full sort would put there. It is Hoare's selection,
 * several times quicker than sorting.
 */
export function settleRanks(values: Float64Array, ranks: readonly number[], low = 0, high = values.length - 1): void {
  const wanted = ranks.filter((rank) => rank >= low && rank <= high);
  if (wanted.length === 0 || low >= high) return;

  const split = partition(values, low, high);
  settleRanks(values, wanted, low, split);
  settleRanks(values, wanted, split + 1, high);
}

/** Afterwards nothing up to the returned place exceeds anything beyond it. */
function partition(values: Float64Array, low: number, high: number): number {
  const pivot = values[(low + high) >>> 1];
  let left = low;
  let right = high;
  while (true) {
    while (values[left] < pivot) left++;
    while (values[right] > pivot) right--;
    if (left >= right) return right;
    const swapped = values[left];
    values[left++] = values[right];
    values[right--] = swapped;
  }
}

/** Sorts whole numbers that lie close together, as most metrics do, by counting them. False if they are not such. */
export function sortByCounting(values: Float64Array): boolean {
  let min = Infinity;
  let max = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Math.floor(value) !== value) return false;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (!Number.isSafeInteger(min) || !(max - min < values.length)) return false;
  const counts = countEach(values, min, new Uint32Array(max - min + 1));
  for (let offset = 0, filled = 0; offset < counts.length; filled += counts[offset++]) {
    values.fill(min + offset, filled, filled + counts[offset]);
  }
  return true;
}

function countEach(values: Float64Array, min: number, counts: Uint32Array): Uint32Array {
  for (let index = 0; index < values.length; index++) counts[(values[index] - min) | 0]++;
  return counts;
}
