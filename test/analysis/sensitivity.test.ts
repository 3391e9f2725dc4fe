import { describe, expect, test } from "vitest";
import { sensitivityCsv, sensitivityReport } from "../../src/analysis/sensitivity/report.ts";
import { lab, world } from "../support/lab.ts";
import { byPath, oneTick, plain, sensitivity } from "./support.ts";

const DRAWS = { a: "uniform(0, 1)", b: "uniform(0, 1)" };

describe.each(["correlation", "sobol"])("by %s", (method) => {
  const ask = (rest, metric) => sensitivity(oneTick(DRAWS, rest), { metric, method, runs: 500 });

  test.each(["7", "(a + 3) - a", "ended(draw)"])("the constant %s shows no variation", async (metric) => {
    const result = await ask({}, metric);
    expect(result.verdict).toBe("no variation");
    expect(
      result.inputs.flatMap(({ path, draw, ...figures }) => Object.values(figures)).filter((x) => x !== null),
    ).toEqual([]);
    expect(sensitivityReport(result, plain)).toContain("no variation");
    expect(sensitivityCsv(result)).toMatch(/^params\.a,{8}"uniform/m);
  });

  test("a metric that no run has is said to have no values", async () => {
    const result = await ask({ metrics: { y: { value: "a", when: "b > 1" } } }, "y");
    expect(result).toMatchObject({ verdict: "no values", output: null });
    expect(sensitivityReport(result, plain)).toContain("missing in every run");
  });

  test("runs that end in error are reported, and count only toward endings", async () => {
    const rest = { vars: { y: { start: 0, record: false } }, rules: { tick: ["y = a + sqrt(b - 0.25) * 0"] } };
    const result = await ask(rest, "y");
    expect(result.inputs[0].path).toBe("params.a");
    expect(result.output.n).toBeLessThan(420);
    expect(result.errors).toMatchObject([{ formula: "y = a + sqrt(b - 0.25) * 0" }]);
    expect(result.warnings[0]).toContain(`no value in ${500 - result.output.n} of 500 runs`);
    const failing = await ask(rest, "error");
    expect([failing.inputs[0].path, failing.output.n]).toEqual(["params.b", 500]);
  });

  test("a formula whose own arithmetic fails leaves those runs out, and says so", async () => {
    const { warnings, errors, inputs } = await ask({}, "a / (b > 0.5)");
    expect(warnings[0]).toContain("divided by zero");
    expect([errors, inputs[0].path]).toEqual([[], "params.a"]);
  });
});

describe("varying all", () => {
  const cards = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${index}`, { deck: "d", effects: ["y += 0"] }]));
  const deck = (count) =>
    world({ run: { max_ticks: 1 }, params: { a: 1 }, vars: { y: 0 }, decks: { d: { every: 1 } }, cards: cards(count) });

  test("draws what can move, within legal bounds, and leaves zeros, flags and keys alone", async () => {
    const source = oneTick(
      { own: "uniform(0, 1)" },
      {
        params: { big: 10, small: -1, zero: 0 },
        vars: { alive: 1, gold: 200 },
        tables: { pay: [[3, 5]] },
        incidents: { sure: { chance: 1 } },
        metrics: { y: "10 * big + small + lookup(pay, 3) + gold / 100" },
      },
    );
    const result = await sensitivity(source, { metric: "y", varyAll: 0.1, runs: 300 });
    expect(Object.fromEntries(result.inputs.map(({ path, draw }) => [path, draw]))).toEqual({
      "params.big": "uniform(9, 11)",
      "params.small": "uniform(-1.1, -0.9)",
      "params.own": "uniform(0, 1)",
      "vars.gold": "round(uniform(180, 220))",
      "tables.pay.0.1": "uniform(4.5, 5.5)",
      "incidents.sure.chance": "uniform(0.9, 1)",
      "incidents.sure.duration": "uniform(0.9, 1.1)",
      "incidents.sure.weight": "uniform(0.9, 1.1)",
    });
    expect(result).toMatchObject({ errors: [], varied: { share: 0.1, count: 7, skipped: {} } });
    expect(byPath(result).big.rank).toBe(1);
  });

  test("skips a table of hundreds of numbers unless it is named, and says so", async () => {
    const scenario = await lab.loadScenario(deck(450));
    const result = await lab.sensitivity(scenario, { metric: "a", varyAll: 0.1, runs: 64 });
    expect(Object.keys(byPath(result))).toEqual(["a", "decks.d.chance"]);
    expect(result.varied).toMatchObject({ share: 0.1, count: 2, skipped: { cards: 450 } });
    expect(sensitivityReport(result, plain)).toContain("cards (450)");
    const named = await lab.sensitivity(scenario, { metric: "a", varyAll: 0.1, only: ["cards.c7"], runs: 64 });
    expect(Object.keys(byPath(named))).toEqual(["cards.c7.weight"]);
  });

  test("refuses past its limit", async () => {
    const params = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`p${index}`, 1]));
    await expect(sensitivity(world({ params }), { metric: "ticks", varyAll: 0.1 })).rejects.toThrow("limit of 2,000");
  });

  test.each([
    ["journey/classic-balanced", "mpd", "travel", "travel.mpd_base"],
    ["conflict/iwo-jima", "ticks", "factions.us.forces.marines.firepower", "factions.us.forces.marines.firepower"],
  ])("finds what drives %s", async (preset, metric, only, strongest) => {
    const { inputs } = await sensitivity(preset, { metric, varyAll: 0.1, only: [only], runs: 128 });
    expect(inputs[0]).toMatchObject({ path: strongest, rank: 1 });
  });
});

test.each([
  [{ metric: "milse", varyAll: 0.1, only: ["travel"] }, 'did you mean "miles"?'],
  [{ metric: "camp" }, /unknown metric "camp"; the nearest are days_with_camp, /],
  [{ metric: "ended(boss_wn)" }, 'did you mean "boss_win"?'],
  [{ metric: "miles" }, "use varyAll"],
  [{ metric: "miles", varyAll: 0.1, only: ["travle"] }, 'did you mean "travel"?'],
  [{ metric: "miles", only: ["travel"] }, "needs varyAll"],
  [{ metric: "miles", method: "sobel" }, "sobol"],
  [{ metric: "miles", method: "sobol", runs: 1e9 }, "pass the limit of 1,000,000,000 runs"],
  [{ metric: "miles", varyAll: 10 }, "varyAll"],
  [{ metric: "miles", varyAll: 0 }, "varyAll: expected a share above 0"],
  [{ metric: "miles", varyAll: 0.1, only: [] }, "only: this list is empty"],
  [undefined, "metric"],
])("%j is refused", async (options, message) => {
  await expect(sensitivity("journey/classic-balanced", options)).rejects.toThrow(message);
});
