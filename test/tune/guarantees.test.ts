// What an answer promises, whether or not the gates can be met.
import { describe, expect, test } from "vitest";
import { tuneReport } from "../../src/analysis/tune/report.ts";
import { plain } from "../analysis/support.ts";
import { run } from "../support/lab.ts";
import { noisyToy, toy, tune, unmet } from "./support.ts";

const OPEN = undefined;
const checked = (source, { overlay }, options) => run(source, { with: [{ text: overlay }], ...options });

describe("check with the overlay", () => {
  test("passes on the scenario's own seed whenever tune does, though the band is narrow for its runs", async () => {
    const source = noisyToy({ p: [0.1, 0, 1] }, { g: ["rate(u < p)", 0.45, 0.55] }, 100);
    let [passes, passesAtMiddle] = [0, 0];
    for (let seed = 1; seed <= 10; seed++) {
      const result = await tune(source, { seed });
      const failing = unmet(await checked(source, result, { seed }));
      expect(result.scenarios[0].ownBatch.unmet.map(({ id }) => id)).toEqual(failing);
      if (result.passed) expect(failing).toEqual([]);
      passes += result.passed;
      passesAtMiddle += (await run(source, { set: { "params.p": 0.5 }, seed })).gates[0].passed;
    }
    expect(passes).toBeGreaterThan(passesAtMiddle);
  });

  test("fails tune too where no number can help, and the report names that batch", async () => {
    // A single run gives 0 or 1.
    const result = await tune(noisyToy({ a: [0.5, 0, 1] }, { g: ["rate(u < 0.5)", 0.01, 0.99] }, 1));
    expect([result.passed, unmet(result)]).toEqual([false, []]);
    expect(tuneReport(result, plain)).toMatch(/^On its own 1 run with the seed 1:\nERROR g = .*could not meet g/ms);
  });
});

describe("nothing is worse than the start", () => {
  const siege = (numbers, statements, gate, rest) =>
    toy(
      numbers,
      { g: gate },
      {
        run: { runs: 200, max_ticks: 20 },
        vars: { wall: 50, z: 0 },
        rules: { tick: ["wall += 5 - uniform(0, 2 * ram)", ...statements] },
        endings: { fell: { when: "wall <= 0" }, held: { when: "ticks == 20 and wall > 0" } },
        ...rest,
      },
    );

  test.each([1, 2])("where losing sooner would dodge a bug in the rules, on seed %d", async (seed) => {
    const source = siege({ ram: [6, 5.5, 8] }, ["z = 1 / (dice(1, 60) - 3)"], ["rate(ended(held))", 0.99]);
    const result = await tune(source, { seed });
    const [before, after] = [await run(source, { seed }), await checked(source, result, { seed })];
    expect([result.passed, unmet(result)]).toEqual([false, ["g"]]);
    expect(result.to.ram ?? 6).toBeLessThanOrEqual(6);
    expect(after.gates[0].value).toBeGreaterThanOrEqual(before.gates[0].value);
    expect(result.gates[0].target).toEqual({ min: 0.995, max: null });
  });

  test.each([
    ["outside its range", { ram: [6.5, 7, 9] }, {}],
    ["drawn", { ram: [8, 7, 9] }, { uncertain: { "params.ram": "uniform(6, 7)" } }],
  ])("where the number does better %s", async (_, numbers, rest) => {
    const result = await tune(siege(numbers, [], ["rate(ended(held))", 0.999], rest));
    expect(result).toMatchObject({ passed: false, changes: [] });
  });

  test("a gate that holds is not traded for its like", async () => {
    const result = await tune(toy({ a: [0.5, 0, 1] }, { kept: ["mean(a)", 0.4, 0.6], other: ["mean(a)", 0.8, 0.81] }));
    expect(unmet(result)).toEqual(["other"]);
  });

  test("a gate out of reach is not pushed further out for another", async () => {
    const result = await tune(toy({ a: [0.5, 0, 1] }, { down: ["mean(a)", OPEN, -1], up: ["mean(a)", 2, 2.1] }));
    expect(result.changes).toEqual([]);
  });
});

describe("a target lies within what its gate can be", () => {
  const targetOf = async (gate) => {
    const result = await tune(noisyToy({ p: [0.5, 0.2, 0.8] }, { g: gate }, 30));
    return { ...result.gates[0].target, warnings: result.warnings };
  };

  test.each([
    ["rate(u < p)", 0.98, OPEN, 0.99, null],
    ["rate(u < p)", OPEN, 0.02, null, 0.01],
    ["rate(u < p)", OPEN, 5, null, 1],
    ["rate(u < p)", -0.1, OPEN, 0, null],
    ["rate(u < p)", 0.9, 1.5, 0.925, 0.975],
    ["mean(u < p)", -1, 0.1, 0.025, 0.075],
    ["100 * rate(u < p)", 98, OPEN, 99, null],
    ["sum(u < p)", 29, OPEN, 29.5, null],
    ["abs(rate(u < p) - 0.002)", OPEN, 0.001, null, 0.0005],
    ["rate(u < p and z > 0) + rate(u < p and z <= 0)", 0.98, OPEN, 0.99, null],
    ["rate(u < p and z > 0) / rate(z > 0)", 0.98, OPEN, 0.99, null],
  ])("%s from %s to %s", async (formula, low, high, min, max) => {
    expect(await targetOf([formula, low, high])).toEqual({ min, max, warnings: [] });
  });

  test("a band in percent is named as the cause", async () => {
    expect(await targetOf(["rate(u < p)", 60, 80])).toEqual({
      min: 1,
      max: 1,
      warnings: ["the gate g can never hold, because its value always lies in 0..1"],
    });
  });
});

describe("an open interval", () => {
  test.each([
    ["a value that has not yet varied", [0, 0, 0.5], ["mean(1000 * (u < a))", 100, 200]],
    ["a mean that a few runs carry", [4.5, 0, 5], ["mean(a * exp(2.5 * z))", OPEN, 30]],
  ])("does not stop it tuning %s", async (_, range, gate) => {
    const source = noisyToy({ a: range }, { g: gate });
    expect((await run(source)).gates[0]).toMatchObject({ passed: false, high: null });
    const result = await tune(source);
    expect(result.passed).toBe(true);
    expect(tuneReport(result, plain)).not.toMatch(/NaN|Infinity|null/);
  });
});

test("the table and the overlay have the digits that tell a figure from its band", async () => {
  const gates = { year: ["mean(y + z / 10)", 2024.4, 2024.6], payout: ["mean(q + z / 1e5)", 0.99998] };
  const result = await tune(noisyToy({ y: [2024.1, 2024, 2025], q: [0.99996, 0.9999, 1] }, gates, 100));
  const report = tuneReport(result, plain);
  expect(report).toMatch(/^year +2,024\.[01]\d+ +2,024\.4\d+ +2,024\.45\.\.2,024\.55 /m);
  expect(report).toMatch(/^payout +0\.9999[56]\d+ +0\.99998\d+ +0\.99998\d+\.\. /m);
  expect(result.overlay).toMatch(/year: 2024\.[01]\d+ -> 2024\.4\d+,/);
});
