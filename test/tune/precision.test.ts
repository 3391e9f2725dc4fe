import { describe, expect, test } from "vitest";
import { expectWithin } from "../journey/support.ts";
import { run, world } from "../support/lab.ts";
import { noisyToy } from "./support.ts";

// Its incident and its failures are kept as totals, which a batch that stops within a chunk must get right.
const coin = (chance) =>
  world({
    run: { max_ticks: 1, runs: 100 },
    vars: { x: "1 / chance(0.99)" },
    incidents: { storm: { chance: 0.3 } },
    endings: { won: { when: `chance(${chance})` } },
  });

const reach = ({ endings }) =>
  Math.max(...Object.values(endings).flatMap(({ rate, low, high }) => [rate - low, high - rate]));

describe("a precision", () => {
  test.each([0.05, 0.2, 0.5])("stops a coin of %d at the first leaf that is precise enough", async (chance) => {
    const seen = [];
    const { precision, ...result } = await run(coin(chance), { precision: 0.01, onProgress: (one) => seen.push(one) });
    const { runs } = result;
    expect(precision).toEqual({ wanted: 0.01, reached: reach(result), stoppedBy: "precision" });
    expect(precision.reached).toBeLessThanOrEqual(0.01);
    expectWithin(runs / ((1.96 / 0.01) ** 2 * chance * (1 - chance)), 0.9, 1.45);
    expect(result).toEqual(await run(coin(chance), { runs }));
    expect(reach(await run(coin(chance), { runs: runs - 64 }))).toBeGreaterThan(0.01);
    expect(seen.at(-1)).toEqual({ done: runs, runs });
  });

  test("gives one result however the chunks are cut", async () => {
    const [first, ...others] = await Promise.all([1, 2, 7].map((jobs) => run(coin(0.1), { precision: 0.008, jobs })));
    expect(others).toEqual([first, first]);
  });

  test.each([{ runs: 150 }, { set: { "run.runs": 150 } }])("is capped by %j", async (cap) => {
    const result = await run(coin(0.5), { precision: 0.01, ...cap });
    expect(result).toMatchObject({ runs: 150, precision: { stoppedBy: "runs", reached: reach(result) } });
    expect(result.warnings).toContainEqual(expect.stringContaining("precision not reached"));
  });

  test.each([0, -1, 2, NaN, "fine"])("of %j is refused", async (precision) => {
    await expect(run(coin(0.5), { precision })).rejects.toMatchObject({
      name: "InputError",
      problems: [{ key: "precision" }],
    });
  });
});

describe("a verdict is within noise", () => {
  test("on either side of a near bound, and never for never and always", async () => {
    const [{ value }] = (await run(noisyToy({}, { g: ["rate(u < 0.5)", 0] }))).gates;
    const gates = {
      passes: ["rate(u < 0.5)", value - 0.01],
      fails: ["rate(u < 0.5)", value + 0.01],
      narrow: ["rate(u < 0.5)", value + 0.001, value + 0.002],
      unproven: ["rate(u > 1)", undefined, 0.001],
      clear_pass: ["rate(u < 0.5)", 0.3, 0.7],
      clear_fail: ["rate(u < 0.5)", 0.7],
      never: ["rate(u > 1)", undefined, 0],
      always: ["rate(u < 1)", 1],
      no_value: ["1 / sum(0)", 0],
    };
    const marked = (await run(noisyToy({}, gates))).gates.filter(({ withinNoise }) => withinNoise);
    expect(marked.map(({ id }) => id)).toEqual(["fails", "narrow", "passes", "unproven"]);
  });
});
