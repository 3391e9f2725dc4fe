// Fits quadratics to noisy values, from fewer points than they have terms: Bayesian regression, in its kernel form.
import { sumOf } from "../common/numbers.ts";
import { cholesky } from "./cma.ts";
import { dot, log } from "./portable.ts";

/** constant + slopes · x + x · curvature · x */
export interface Quadratic {
  constant: number;
  slopes: number[];
  curvature: number[][];
  /** The standard deviation of what it leaves unexplained near the origin. */
  residual: number;
  /** Which of the priors proved likeliest. */
  choice: number[];
}

/** Prior variances, against 1 for a slope: of a square, a cross term, the noise, and what a quadratic misses. */
const PRIORS = [
  [1e-3, 0.02, 0.4, 8],
  [1e-5, 3e-4, 0.005, 0.1, 2],
  [1e-7, 1e-5, 3e-4, 3e-3, 0.02, 0.1, 0.5, 2.5, 12],
  [1e-9, 1e-7, 1e-5, 3e-4, 0.005, 0.1],
];
const FIRST_CHOICE = [2, 2, 3, 3];
const PRIOR_OF_CONSTANT = 100;

export const valueAt = ({ constant, slopes, curvature }: Quadratic, x: readonly number[]): number =>
  x.reduce((sum, along, axis) => sum + along * (slopes[axis] + dot(curvature[axis], x)), constant);

export const gradientAt = ({ slopes, curvature }: Quadratic, x: readonly number[]): number[] =>
  slopes.map((slope, axis) => slope + 2 * dot(curvature[axis], x));

function solveLower(lower: readonly number[][], values: readonly number[]): number[] {
  const solved: number[] = [];
  for (const [row, value] of values.entries()) solved.push((value - dot(solved, lower[row])) / lower[row][row]);
  return solved;
}

function solveTransposed(lower: readonly number[][], values: readonly number[]): number[] {
  const solved = [...values];
  for (let row = solved.length - 1; row >= 0; row--) {
    solved[row] /= lower[row][row];
    for (let column = 0; column < row; column++) solved[column] -= lower[row][column] * solved[row];
  }
  return solved;
}

/** Steps one prior at a time, for as long as that lowers the deviance. */
function likeliest<Fit extends { deviance: number; choice: number[] }>(
  first: Fit,
  fitWith: (choice: number[]) => Fit,
): Fit {
  let best = first;
  for (let last: Fit | undefined; last !== best; ) {
    last = best;
    for (const [prior, options] of PRIORS.entries())
      for (const step of [-1, 1])
        while (options[best.choice[prior] + step] !== undefined) {
          const next = fitWith(best.choice.with(prior, best.choice[prior] + step));
          if (!(next.deviance < best.deviance - 0.5)) break;
          best = next;
        }
  }
  return best;
}

/**
 * One for each list of values. It is meant for the cube from -1 to 1, so points far outside count for less.
 * `earlier` fits of the same outputs shorten the search for priors.
 */
export function fitQuadratics(
  points: readonly number[][],
  outputs: readonly number[][],
  earlier: readonly Quadratic[] = [],
): Quadratic[] {
  const axes = [...points[0].keys()];
  const squares = points.map((point) => point.map((along) => along * along));
  const [products, squareProducts] = [points, squares].map((rows) =>
    rows.map((row, index) => rows.slice(0, index + 1).map((other) => dot(row, other))),
  );
  const distances = points.map((point) => (2 * dot(point, point)) / axes.length);
  const factors = new Map<string, { lower: number[][]; logDeterminant: number }>();
  const priorsOf = (choice: readonly number[]): number[] => choice.map((option, prior) => PRIORS[prior][option]);
  const factorFor = (choice: readonly number[]): { lower: number[][]; logDeterminant: number } => {
    const [square, cross, noise, misfit] = priorsOf(choice);
    const kernel = products.map((row, i) =>
      row.map((product, j) => {
        const shared = PRIOR_OF_CONSTANT + product + square * squareProducts[i][j] + cross * product * product;
        // What a quadratic misses grows as the cube of the distance.
        return i === j ? shared + noise + misfit * distances[i] * distances[i] * distances[i] : shared;
      }),
    );
    const lower = cholesky(kernel);
    return { lower, logDeterminant: 2 * sumOf([...lower.keys()], (i) => log(lower[i][i] || 1)) };
  };

  const nearest = distances.indexOf(Math.min(...distances));
  return outputs.map((values, output) => {
    const centred = values.map((value) => value - values[nearest]);
    const fitWith = (choice: number[]) => {
      const factor = factors.get(`${choice}`) ?? factorFor(choice);
      factors.set(`${choice}`, factor);
      const whitened = solveLower(factor.lower, centred);
      const variance = dot(whitened, whitened) / points.length;
      const isUsable = variance > 0 && variance < Infinity;
      const deviance = isUsable ? points.length * log(variance) + factor.logDeterminant : Infinity;
      return { choice, lower: factor.lower, whitened, variance, deviance };
    };
    const first = fitWith(earlier[output]?.choice ?? FIRST_CHOICE);
    const { choice, lower, whitened, variance } = first.variance === 0 ? first : likeliest(first, fitWith);
    const [square, cross, noise, misfit] = priorsOf(choice);
    const weights = solveTransposed(lower, whitened);
    const weighted = (term: (point: readonly number[]) => number): number =>
      points.reduce((sum, point, index) => sum + weights[index] * term(point), 0);
    return {
      constant: values[nearest] + PRIOR_OF_CONSTANT * weighted(() => 1),
      slopes: axes.map((i) => weighted((point) => point[i])),
      curvature: axes.map((i) =>
        axes.map((j) => (i === j ? cross + square : cross) * weighted((point) => point[i] * point[j])),
      ),
      residual: Math.sqrt((noise + misfit) * variance),
      choice,
    };
  });
}
