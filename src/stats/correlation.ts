import { Moments } from "./moments.ts";

/** Pearson's correlation over the pairs in which neither value is missing. Null if either side never varies. */
export function pearson(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  const [x, y] = [new Moments(), new Moments()];
  const isPair = (index: number): boolean => !Number.isNaN(xs[index] + ys[index]);
  for (let index = 0; index < xs.length; index++) {
    if (!isPair(index)) continue;
    x.add(xs[index]);
    y.add(ys[index]);
  }
  if (x.sd === 0 || y.sd === 0) return null;

  const [meanX, meanY, sdX, sdY] = [x.mean, y.mean, x.sd, y.sd];
  let products = 0;
  for (let index = 0; index < xs.length; index++) {
    if (isPair(index)) products += ((xs[index] - meanX) / sdX) * ((ys[index] - meanY) / sdY);
  }
  return Math.max(-1, Math.min(1, products / (x.n - 1)));
}

/** Pearson's correlation of the ranks, with ties sharing their average rank. */
export function spearman(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  const pairs = Array.from(xs, (_, index) => index).filter((index) => !Number.isNaN(xs[index] + ys[index]));
  return pearson(ranks(pairs.map((index) => xs[index])), ranks(pairs.map((index) => ys[index])));
}

function ranks(values: readonly number[]): Float64Array {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranked = new Float64Array(values.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let place = first; place < end; place++) ranked[order[place]] = (first + end - 1) / 2;
  }
  return ranked;
}
