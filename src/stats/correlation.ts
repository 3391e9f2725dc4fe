import { Moments } from "./moments.ts";

/** The pairs in which neither value is missing. */
function complete(xs: ArrayLike<number>, ys: ArrayLike<number>): [Float64Array, Float64Array] {
  const [x, y] = [new Float64Array(xs.length), new Float64Array(xs.length)];
  let count = 0;
  for (let index = 0; index < xs.length; index++) {
    x[count] = xs[index];
    y[count] = ys[index];
    if (!Number.isNaN(xs[index]) && !Number.isNaN(ys[index])) count++;
  }
  return [x.subarray(0, count), y.subarray(0, count)];
}

/** Null if either side never varies. */
export function pearson(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  const [x, y] = complete(xs, ys);
  const [{ mean: meanX, sd: sdX }, { mean: meanY, sd: sdY }] = [x, y].map((side) => new Moments().addAll(side));
  if (sdX === 0 || sdY === 0) return null;
  let products = 0;
  for (let index = 0; index < x.length; index++) products += ((x[index] - meanX) / sdX) * ((y[index] - meanY) / sdY);
  return Math.max(-1, Math.min(1, products / (x.length - 1)));
}

/** Pearson's correlation of the ranks, with ties sharing their average rank. */
export function spearman(xs: ArrayLike<number>, ys: ArrayLike<number>): number | null {
  const [x, y] = complete(xs, ys);
  return pearson(ranks(x), ranks(y));
}

function ranks(values: Float64Array): Float64Array {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranked = new Float64Array(values.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let place = first; place < end; place++) ranked[order[place]] = (first + end - 1) / 2;
  }
  return ranked;
}
