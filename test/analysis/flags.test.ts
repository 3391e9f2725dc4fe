// Varying all must not break a game by nudging a flag or a count.
import { expect, test } from "vitest";
import { sensitivityReport } from "../../src/analysis/sensitivity/report.ts";
import { world } from "../support/lab.ts";
import { byPath, plain, sensitivity } from "./support.ts";

const HIT = "x += uniform(0, power)";

function vary(params, tick, { ticks = 1, tables, ...options } = {}) {
  const run = { max_ticks: ticks };
  const source = world({ run, params: { power: 2.5, ...params }, vars: { x: 0 }, tables, rules: { tick } });
  return sensitivity(source, { metric: "x", varyAll: 0.1, runs: 300, ...options });
}

test("a flag and a count stay, the amounts are ranked, and the report says what it left out", async () => {
  const tick = ["let left = shots", "repeat 4 while left > 0 and team == 1", "left -= 1", `${HIT} + bonus`, "end"];
  const result = await vary({ team: 1, shots: 1, bonus: 2 }, tick, { runs: 2000 });
  expect(Object.keys(byPath(result)).sort()).toEqual(["bonus", "power"]);
  expect(byPath(result).power.rank).not.toBeNull();
  expect(result.output.mean).toBeCloseTo(3.25, 1);
  expect(result.varied.leftOut).toEqual({ flags: ["params.team"], counts: ["params.shots"], zeros: ["vars.x"] });
  expect(sensitivityReport(result, plain)).toMatch(/1 flag.*\n {2}params\.team\n.*1 count.*\n {2}params\.shots\n/);
});

test.each([
  ["a large code", { n: 100 }, [`${HIT} if n == 100`]],
  ["a fraction tested for equality", { n: 0.5 }, [`${HIT} if n == 0.5`]],
  ["a flag that is subtracted", { n: 1 }, [HIT, "x += 100 if 1 - n"]],
  ["a flag that is an amount too", { n: 1 }, [HIT, "x += 50 * n + (n == 1)"]],
  ["a threshold on a die", { n: 4 }, [HIT, "x += dice(1, 6) >= n"]],
  ["a count that is rounded down", { n: 3 }, [HIT, "x += floor(n)"]],
  ["one of two that must be equal", { n: 20, m: 20 }, [`${HIT} if n == m`]],
  ["a flag that few runs read", { n: 1 }, [HIT, "x += 1e6 if chance(0.0005) and n == 1"], { runs: 10_000 }],
  [
    "the last key of a table",
    { n: 10 },
    [HIT, "x += lookup(pay, n)"],
    { tables: { pay: [9, 10].map((key) => [key, key + 0.5]) } },
  ],
])("%s is left out", async (_, params, tick, options) => {
  const result = await vary(params, tick, options);
  const { flags, counts } = result.varied.leftOut;
  expect([...flags, ...counts]).toContain("params.n");
  expect([byPath(result).n, byPath(result).power.draw, result.errors]).toEqual([undefined, "uniform(2.25, 2.75)", []]);
});

test.each([
  ["a period", 20, [`${HIT} if tick % n == 0`], "round(uniform(18, 22))"],
  ["a day", 30, ["x += tick + uniform(0, power) if tick == n"], "round(uniform(27, 33))"],
  ["a whole amount", 2, [`${HIT} + n`], "uniform(1.8, 2.2)"],
  ["the centre of a distance", 3, ["x = abs(n - 3)"], "uniform(2.7, 3.3)"],
  ["a mean of arrivals", 3, ["x += poisson(n)"], "uniform(2.7, 3.3)"],
])("%s still varies", async (_, n, tick, draw) => {
  expect(byPath(await vary({ n }, tick, { ticks: 50 })).n.draw).toBe(draw);
});

test("where nothing can move, the refusal says why", async () => {
  await expect(vary({ power: 1 }, ["x = uniform(0, 1) if power == 1"])).rejects.toThrow("flags: params.power");
});

test("the report has the digits that a narrow interval calls for", async () => {
  const result = await vary({ year: 2024.5 }, ["x = year + normal(0, 0.001)"], { varyAll: 1e-5 });
  const report = sensitivityReport(result, plain);
  expect(report).toMatch(/Its mean is 2,024\.(49|50)\d+,/);
  expect(report).toMatch(/params\.year +\+0\.99\d+ +\+0\.99\d+ +\+0\.99\d+ to \+0\.99\d+ /);
});
