// Percentiles come from V8's sort at first, and from counting or selection later.
import fc from "fast-check";
import { expect, test } from "vitest";
import { selectPercentiles } from "../src/stats/percentiles.ts";

test("the same values have the same percentiles before and after many others", () => {
  const value = [fc.integer({ min: -5, max: 5 }), fc.double({ min: -1e6, max: 1e6, noNaN: true })];
  const columns = value.flatMap((one) => fc.sample(fc.array(one, { minLength: 1, size: "medium" }), { seed: 1 }));
  const all = () => columns.map((column) => selectPercentiles(Float64Array.from(column)));
  const bySorting = all();
  expect(selectPercentiles(Float64Array.from({ length: 200_001 }, (_, index) => 200_000 - index)).p25).toBe(50_000);
  expect(all()).toEqual(bySorting);
});
