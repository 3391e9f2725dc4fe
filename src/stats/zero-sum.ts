// The equilibrium of a two-player zero-sum game, by the simplex method.
import { sum } from "../common/numbers.ts";

const TOLERANCE = 1e-11;

/** The mix of rows that earns most against the column that answers it best, and what it earns. Payoffs lie in 0..1. */
export function equilibrium(payoffs: readonly (readonly number[])[]): { mix: number[]; value: number } {
  const [rows, columns] = [payoffs.length, payoffs[0].length];
  // With 1 added to every payoff, the column player maximises Σy where Ay ≤ 1. The dual of that is the row player's mix.
  const table = payoffs.map((row, index) => [
    ...row.map((payoff) => payoff + 1),
    ...payoffs.map((_, slack) => +(slack === index)),
    1,
  ]);
  const costs: number[] = [...Array(columns).fill(-1), ...Array(rows + 1).fill(0)];
  const basis = payoffs.map((_, index) => columns + index);
  const last = columns + rows;

  // Taking the lowest index at each choice (Bland's rule) cannot cycle, though ties are common here.
  for (;;) {
    const entering = costs.findIndex((cost) => cost < -TOLERANCE);
    if (entering < 0) break;
    const ratios = table.map((row) => (row[entering] > TOLERANCE ? row[last] / row[entering] : Infinity));
    const least = Math.min(...ratios);
    const tied = [...ratios.keys()].filter((row) => ratios[row] <= least + TOLERANCE);
    const leaving = tied.reduce((a, b) => (basis[b] < basis[a] ? b : a));
    const pivot = table[leaving].map((entry) => entry / table[leaving][entering]);
    for (const row of [...table, costs]) {
      const factor = row[entering];
      for (let at = 0; at <= last; at++) row[at] -= factor * pivot[at];
    }
    table[leaving] = pivot;
    basis[leaving] = entering;
  }
  const weights = costs.slice(columns, last).map((weight) => (weight > TOLERANCE ? weight : 0));
  const total = sum(weights);
  return { mix: weights.map((weight) => weight / total), value: 1 / total - 1 };
}
