import { expect, test } from "vitest";
import { expectWithin } from "../journey/support.ts";
import { noisyToy, tune } from "./support.ts";

const NUMBERS = { a: [-1.2, -2, 2], b: [1, -1, 3] };

// In each, the gates hold only near the parabola b = a², within 0.23 of the given `a`.
test.each([
  ["Rosenbrock's function", { g: ["mean(100 * (b - a^2)^2 + (1 - a)^2 + z / 100)", undefined, 0.05] }, 1],
  [
    "walls that another gate makes",
    { on: ["mean(100 * (b - a^2)^2)", undefined, 0.2], far: ["mean(a)", 1.2, 1.6] },
    1.4,
  ],
])("it follows a curved valley: %s", async (_, gates, a) => {
  const { passed, to } = await tune(noisyToy(NUMBERS, gates, 25));
  expect(passed).toBe(true);
  expectWithin(to.a, a - 0.23, a + 0.23);
  expectWithin((to.b ?? 1) - to.a ** 2, -0.05, 0.05);
});
