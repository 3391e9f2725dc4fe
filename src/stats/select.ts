/**
 * Reorders `values` so that each of these ranks holds what a full sort would put there. It is Hoare's selection,
 * several times quicker than sorting, and at its best on the many ties that counters have.
 */
export function settleRanks(values: Float64Array, ranks: readonly number[], low = 0, high = values.length - 1): void {
  const wanted = ranks.filter((rank) => rank >= low && rank <= high);
  if (wanted.length === 0 || low >= high) return;

  const pivot = values[(low + high) >>> 1];
  let [left, right] = [low, high];
  while (left <= right) {
    while (values[left] < pivot) left++;
    while (values[right] > pivot) right--;
    if (left > right) break;
    const swapped = values[left];
    values[left++] = values[right];
    values[right--] = swapped;
  }
  settleRanks(values, wanted, low, right);
  settleRanks(values, wanted, left, high);
}
