import fc from "fast-check";
import { expect, test } from "vitest";
import { cmaEs } from "../../src/stats/cma.ts";
import { minimiseHinges } from "../../src/stats/hinges.ts";
import { Moments } from "../../src/stats/moments.ts";
import { exp, log, normals } from "../../src/stats/portable.ts";

test("exp and log agree with the engine's own", () => {
  for (const x of [-30, -1.5, -1e-9, 0, 0.3, 1, 7]) expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 13);
  for (const x of [1e-19, 0.01, 0.5, 1, 1.999, 12, 1e9]) expect(log(x)).toBeCloseTo(Math.log(x), 12);
});

test("normal draws have a normal's mean, spread and tails", () => {
  const draws = Float64Array.from({ length: 4000 }, normals("seed"));
  const { mean, sd } = new Moments().addAll(draws);
  expect([mean, sd]).toEqual([expect.closeTo(0, 1), expect.closeTo(1, 1)]);
  expect(Math.abs(draws.filter((x) => Math.abs(x) > 1.96).length - 200)).toBeLessThan(45);
});

test("CMA-ES learns Rosenbrock's curved valley, which it could not without its covariance", () => {
  const height = (x) => x.slice(1).reduce((sum, next, i) => sum + 100 * (next - x[i] ** 2) ** 2 + (1 - x[i]) ** 2, 0);
  const strategy = cmaEs([0, 0, 0], 0.5, "seed");
  let points = strategy.next().value;
  for (let generation = 0; generation < 250; generation++)
    points = strategy.next([...points.keys()].sort((a, b) => height(points[a]) - height(points[b]))).value;
  expect(points[0]).toEqual([1, 1, 1].map((one) => expect.closeTo(one, 4)));
});

test("the least sum of hinges is that of the best vertex", () => {
  const small = fc.integer({ min: -4, max: 4 });
  const hinge = fc.record({ slopes: fc.tuple(small, small), offset: small, weight: fc.constantFrom(1, 3, 100, 1e6) });
  const box = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ].map((slopes) => ({ slopes, offset: -2, weight: Infinity }));
  fc.assert(
    fc.property(fc.array(hinge, { maxLength: 10 }), (some) => {
      const hinges = [...some, ...box];
      const sumAt = ([x, y]) =>
        hinges.reduce((sum, { slopes: [a, b], offset, weight }) => {
          const height = offset + a * x + b * y;
          return height > 1e-9 ? sum + weight * height : sum;
        }, 0);
      const vertices = hinges.flatMap(({ slopes: [a, b], offset: e }) =>
        hinges.map(({ slopes: [c, d], offset: f }) => [
          (b * f - d * e) / (a * d - b * c),
          (c * e - a * f) / (a * d - b * c),
        ]),
      );
      const least = Math.min(...vertices.filter((vertex) => vertex.every(Number.isFinite)).map(sumAt));
      expect(sumAt(minimiseHinges(hinges, 2))).toBeCloseTo(least, 4);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
