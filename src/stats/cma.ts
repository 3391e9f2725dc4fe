// CMA-ES, with the default rates of Hansen's purecma. A Cholesky factor stands in for the covariance's square root.
import { dot, exp, log, normals } from "./portable.ts";

/** Only the lower triangle of `matrix` is read, and its rows may end there. */
export function cholesky(matrix: readonly number[][]): number[][] {
  const lower = matrix.map((row) => row.map(() => 0));
  for (const [i, row] of lower.entries()) {
    for (let j = 0; j <= i; j++) {
      const rest = matrix[i][j] - dot(lower[j], row);
      row[j] = i === j ? Math.sqrt(Math.max(rest, 1e-14 * matrix[i][i])) : rest / lower[j][j];
    }
  }
  return lower;
}

/** Yields each generation's points. Answer with their indices, best first. */
export function* cmaEs(
  start: readonly number[],
  firstSpread: number,
  seed: string,
  population: number = 4 + Math.floor(3 * log(start.length)),
): Generator<number[][], never, number[]> {
  const n = start.length;
  const parents = population >> 1;
  const ranks = Array.from({ length: parents }, (_, rank) => log((parents + 0.5) / (rank + 1)));
  const weights = ranks.map((weight) => weight / ranks.reduce((a, b) => a + b));
  const effective = 1 / dot(weights, weights);
  const pathRate = (4 + effective / n) / (n + 4 + (2 * effective) / n);
  const spreadRate = (effective + 2) / (n + effective + 5);
  const rankOne = 2 / ((n + 1.3) * (n + 1.3) + effective);
  const rankMany = Math.min(1 - rankOne, (2 * (effective - 2 + 1 / effective)) / ((n + 2) * (n + 2) + effective));
  const damping = (2 * effective) / population + 0.3 + spreadRate;

  const normal = normals(seed);
  const fade = (path: number[], rate: number, step: number[]): number[] =>
    path.map((old, i) => (1 - rate) * old + Math.sqrt(rate * (2 - rate) * effective) * step[i]);
  let [mean, spread] = [start, firstSpread];
  let covariance = start.map((_, i) => start.map((_, j) => +(i === j)));
  let [path, spreadPath] = [start.map(() => 0), start.map(() => 0)];

  while (true) {
    const root = cholesky(covariance);
    const draws = Array.from({ length: population }, () => start.map(() => normal()));
    const steps = draws.map((draw) => root.map((row) => dot(row, draw)));
    const order = yield steps.map((step) => mean.map((centre, i) => centre + spread * step[i]));
    const weighted = (term: (child: number) => number): number =>
      weights.reduce((sum, weight, rank) => sum + weight * term(order[rank]), 0);

    const shift = start.map((_, i) => weighted((child) => steps[child][i]));
    mean = mean.map((centre, i) => centre + spread * shift[i]);
    path = fade(path, pathRate, shift);
    spreadPath = fade(
      spreadPath,
      spreadRate,
      start.map((_, i) => weighted((child) => draws[child][i])),
    );
    covariance = covariance.map((row, i) =>
      row.map(
        (old, j) =>
          (1 - rankOne - rankMany) * old +
          rankOne * path[i] * path[j] +
          rankMany * weighted((child) => steps[child][i] * steps[child][j]),
      ),
    );
    spread *= exp(Math.min(1, ((spreadRate / damping) * (dot(spreadPath, spreadPath) / n - 1)) / 2));
  }
}
