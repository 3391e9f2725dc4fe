import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { sweepCsv, sweepReport } from "../../src/analysis/sweep/report.ts";
import { lab, run } from "../support/lab.ts";
import { oneTick, plain, sweep } from "./support.ts";

const range = (path, low, high, steps) => ({ path, low, high, steps });
const coin = oneTick(
  { u: "uniform(0, 1)", q: "uniform(5, 6)" },
  {
    params: { p: 0.5 },
    decks: { d: { every: 2 } },
    incidents: { gone: { enabled: false, chance: 0.1 } },
    endings: { win: { when: "u < p" } },
    metrics: { y: "p * q", root: { value: "sqrt(p)", when: "ended(win) or p < 0" } },
    gates: { fair: { value: "rate(ended(win))", min: 0.4, max: 0.6 } },
  },
);
const report = (result, isChosen = false) => sweepReport(result, { paint: plain, isChosen });

test.each([
  ["journey/classic-balanced", range("travel.mpd_base", 12, 16, 3)],
  ["conflict/skirmish", range("factions.blue.forces.line.strength", 100, 900, 2)],
  ["conflict/iwo-jima", range("attrition.wastage", 0, 0.01, 2)],
  ["world/boss-fight", range("entities.wyrm.params.max_hp", 100, 900, 2)],
  [coin, range("params.q", 1, 2, 2)],
])("each point of %s is what run gives with that number set", async (source, vary) => {
  const { points } = await sweep(source, { vary: [vary], runs: 64 });
  for (const { at, digest, metrics, endings, gates } of points) {
    const alone = await run(source, { runs: 64, set: at });
    expect([digest, metrics]).toEqual([alone.digest, alone.metrics]);
    expect(alone.endings).toMatchObject(endings);
    expect(gates).toEqual(Object.fromEntries(alone.gates.map(({ id, passed }) => [id, passed])));
  }
  expect(new Set(points.map(({ digest }) => digest)).size).toBe(vary.steps);
});

test("a line has round steps, rates that follow the truth, and the stretch where its gates hold", async () => {
  const result = await sweep(coin, { vary: [range("params.p", 0, 1, 11)] });
  expect(result.axes[0].values).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]);
  for (const { at, endings } of result.points) expect(Math.abs(endings.win.rate - at["params.p"])).toBeLessThan(0.05);
  expect(result.points[0].metrics.root).toBeNull();
  expect(report(result)).toMatch(/^win +0\.0% +▁.*█ +100\.0%$/m);
  expect(report(result)).toMatch(/0\.5( to 0\.6)? +none$/m);
});

test("a grid moves its last axis fastest, in its result, its CSV and its heat map", async () => {
  const vary = [range("params.p", 1, 2, 2), range("params.q", 10, 30, 3)];
  const result = await sweep(coin, { vary, metrics: ["y + 1"], runs: 10 });
  const rows = csvParse(sweepCsv(result)).map((row) => [row["params.p"], row["params.q"], row["metrics.y + 1.mean"]]);
  expect(rows.join(" ")).toBe("1,10,11 1,20,21 1,30,31 2,10,21 2,20,41 2,30,61");
  expect(report(result, true)).toMatch(/^ +2 +░ 21\.00 +▓ 41\.00 +█ 61\.00$/m);
});

test("a whole number takes each value once, and one without effect shows no variation", async () => {
  const result = await sweep(coin, { vary: [range("decks.d.every", 0.5, 3, 9)], runs: 10 });
  expect(result.axes[0].values).toEqual([1, 2, 3]);
  expect(report(result)).toContain("No variation");
});

test("errors are counted over all points, and name the first", async () => {
  const result = await sweep(coin, { vary: [range("params.p", -2, 1, 4)], runs: 10 });
  expect(result.errors).toMatchObject([{ count: 20, run: 0, at: { "params.p": -2 } }]);
  expect(report(result)).toContain("params.p=-2");
});

test.each([
  [[range("travel.mpd_bse", 1, 2, 3)], 'unknown path "travel.mpd_bse"; did you mean "travel.mpd_base"?'],
  [[range("params.speed", 1, 2, 3)], /unknown path "params.speed"; the nearest are \w+\.[\w.]*speed, /],
  [[range("travel.mpd_base", 15, 15, 3)], "is empty"],
  [[range("travel.mpd_base", 15, 12, 3)], "is empty"],
  [[range("travel.mpd_base", 12, 15, 0)], "at least 2 steps"],
  [[range("run.seed", 10, 20, 2)], "every point of a sweep shares this"],
  [[range("breakdown.base", 0, 2, 3)], "vary breakdown.base=2"],
  [[range("travel.mpd_min", 1, 900, 3)], "must not be above"],
  [[range("party.cash", 1, 2, 2), range("party.cash", 3, 4, 2)], "varied twice"],
  [[range("party.cash", 1, 2, 1e6)], "limit of 10,000"],
  [[], "this list is empty"],
])("%j is refused", async (vary, message) => {
  await expect(sweep("journey/classic-balanced", { vary })).rejects.toThrow(message);
});

test("a number of something that was dropped is refused", async () => {
  await expect(sweep(coin, { vary: [range("incidents.gone.chance", 0, 1, 2)] })).rejects.toThrow("dropped");
});

test.each([
  ["sweep", (scenario, options) => lab.sweep(scenario, { ...options, vary: [range("params.p", 0, 1, 3)] }), 3],
  ["compare", (scenario, options) => lab.compare(scenario, scenario, options), 2],
  ["sobol", (scenario, options) => lab.sensitivity(scenario, { ...options, metric: "y", method: "sobol" }), 5],
])("%s reports progress over all its batches, and can be cancelled", async (_, study, batches) => {
  const scenario = await lab.loadScenario(coin);
  const seen = [];
  await study(scenario, { runs: 100, onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toEqual({ done: 100 * batches, runs: 100 * batches });
  expect(seen.every(({ done }, index) => done > (seen[index - 1]?.done ?? 0))).toBe(true);

  const controller = new AbortController();
  const onProgress = ({ done }) => done > 100 && controller.abort();
  await expect(study(scenario, { runs: 100, signal: controller.signal, onProgress })).rejects.toThrow("aborted");
});

test.each(["win", "ended(win)"])("%s as a metric has Wilson's interval, even where no run wins", async (metric) => {
  const { points } = await sweep(coin, { vary: [range("params.p", 0, 0.5, 2)], metrics: [metric], runs: 100 });
  // z² / (n + z²)
  expect(points[0].metrics[metric].high).toBeCloseTo(3.8415 / 103.8415, 5);
  const { low, high } = points[1].endings.win;
  expect(points[1].metrics[metric]).toMatchObject({ low, high });
});

test("a point says which of its gates' verdicts are within noise", async () => {
  const result = await sweep(coin, { vary: [range("params.p", 0.3, 0.5, 3)], runs: 2000 });
  expect(result.points.map(({ withinNoise }) => withinNoise)).toEqual([[], ["fair"], []]);
  expect(report(result)).toMatch(/Gates that fail +Within noise\n +0\.3 +fair\n +0\.4 +\w+ +fair\n +0\.5 +none/);
});
