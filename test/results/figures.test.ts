// What charts draw, against the batch's own rows and against replays.
import fc from "fast-check";
import { expect, test } from "vitest";
import { valueHistograms } from "../../src/batch/histograms.ts";
import { meanDifference, rateDifference, unpairedDifference } from "../../src/report/charts/data/difference.ts";
import { listRuns } from "../../src/report/charts/data/selection.ts";
import { wilson } from "../../src/stats/intervals.ts";
import { Sample } from "../../src/stats/sample.ts";
import { columns, replay, world } from "../support/lab.ts";
import { host, survey } from "./support.ts";

const GAME = world(`
  run.max_ticks = 30
  params = { bonus = 0, risk = 0.05 }
  uncertain."params.risk" = "uniform(0.02, 0.1)"
  vars = { gold = 0, dead = 0 }
  rules.tick = ["gold += normal(1, 3)", "dead = chance(risk)"]
  metrics = { score = "gold + bonus", legacy = { value = "gold", when = "dead" } }
  endings.died.when = "dead"
  incidents.omen.chance = 0.004
  decks.road.chance = 0.01
  cards.omen = { deck = "road", options = { heed.effects = [], scoff.effects = [] } }`);

const indicesWhere = (values, holds) => [...values.keys()].filter((run) => holds(values[run], run));

test("a bar lists the runs that it counts", async () => {
  const [batch, rows] = [await survey(GAME), await columns(GAME)];
  const cases = [
    [{ type: "ending", ending: "died" }, indicesWhere(rows.ending, (ending) => ending === "died")],
    [
      { type: "length", ending: "died", span: { from: 4, to: 6 } },
      indicesWhere(rows.ticks, (ticks, run) => [4, 5].includes(ticks) && rows.ending[run] === "died"),
    ],
    [
      { type: "measure", measure: { group: "metrics", name: "legacy" }, span: { from: 20, to: 30 } },
      indicesWhere(rows.legacy, (value) => value >= 20 && value < 30),
    ],
    [
      { type: "measure", measure: { group: "inputs", name: "params.risk" }, span: { from: 0.05, to: 0.055 } },
      indicesWhere(rows["params.risk"], (value) => value >= 0.05 && value < 0.055),
    ],
  ];
  for (const [selection, expected] of cases) {
    const { runs, total } = await listRuns(host, batch, selection);
    expect(expected.length).toBeGreaterThan(20);
    expect(total).toBe(expected.length);
    expect(runs).toMatchObject(
      expected.slice(0, 200).map((run) => ({ run, ending: rows.ending[run], ticks: rows.ticks[run] })),
    );
  }
  for (const ending of ["draw", "constructor"])
    expect(await listRuns(host, batch, { type: "ending", ending })).toEqual({ runs: [], total: 0 });
});

test("an incident, a card and an answer list the runs whose replays have them", async () => {
  const batch = await survey(GAME, { runs: 150 });
  const replays = await Promise.all(Array.from({ length: 150 }, (_, run) => replay(GAME, { run })));
  const cases = [
    [{ type: "incident", id: "omen" }, ({ type }) => type === "incident.raised"],
    [{ type: "card", id: "omen" }, ({ type }) => type === "card"],
    [{ type: "option", card: "omen", id: "scoff" }, ({ option }) => option === "scoff"],
  ];
  for (const [selection, isIt] of cases) {
    const expected = replays
      .map(({ run, ending, frames, events }) => ({
        run,
        ending,
        ticks: frames.length,
        value: events.filter(isIt).length,
      }))
      .filter(({ value }) => value > 0);
    expect(expected.length).toBeGreaterThan(2);
    expect(await listRuns(host, batch, selection)).toEqual({ runs: expected, total: expected.length });
  }
});

test("something rare lists its runs, however late in a large batch they come", async () => {
  const source = world(`run.max_ticks = 1\nincidents.comet.chance = 0.00003\nendings.struck.when = "active(comet)"`);
  const [batch, rows] = [await survey(source, { runs: 300_000 }), await columns(source, { runs: 300_000 })];
  const struck = indicesWhere(rows.ending, (ending) => ending === "struck");
  expect(struck.at(-1)).toBeGreaterThan(2 * batch.sampleSize);
  for (const selection of [
    { type: "ending", ending: "struck" },
    { type: "incident", id: "comet" },
  ])
    expect((await listRuns(host, batch, selection)).runs.map(({ run }) => run)).toEqual(struck);
});

function histogramOf(values) {
  const sample = new Sample(values.length);
  sample.addAll(Float64Array.from(values));
  return valueHistograms([sample.distribution()]);
}

test("each bin counts exactly the values between its edges, at any magnitude", () => {
  const magnitudes = fc.oneof(
    fc.array(fc.double({ min: -1e300, max: 1e300 }), { minLength: 1 }),
    fc.array(fc.double({ min: 1e-30, max: 1e30, noNaN: true }), { minLength: 1 }),
    fc.array(
      fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10),
      { minLength: 1 },
    ),
    fc.array(fc.constantFrom(0.3, 0.1 + 0.2), { minLength: 1 }),
    fc.array(
      fc.nat(3).map((step) => 2 ** 53 - 4 + step),
      { minLength: 1 },
    ),
  );
  fc.assert(
    fc.property(magnitudes, (values) => {
      const present = values.filter((value) => !Number.isNaN(value));
      const { spans = [], counts: [counts] = [[]] } = histogramOf(values) ?? {};
      expect(spans.length).toBeLessThanOrEqual(40);
      expect(counts).toEqual(spans.map(({ from, to }) => present.filter((x) => x >= from && x < to).length));
      expect(counts.reduce((sum, count) => sum + count, 0)).toBe(present.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("bins have round edges, and are logarithmic only where even ones would show nothing", () => {
  const edges = (...values) => histogramOf(values).spans.map(({ from }) => from);
  expect(edges(0.1, 3.9).slice(0, 4)).toEqual([0.1, 0.2, 0.3, 0.4]);
  expect(edges(-1, 2)).toEqual([-1, 0, 1, 2]);
  expect(edges(1, 2, 3, 4, 3000)).toEqual([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]);
  expect(edges(1, 1000, 2000, 3000).slice(0, 3)).toEqual([0, 100, 200]);
});

test("the difference of two independent rates has Newcombe's published interval", () => {
  const rate = (count, n) => ({ value: count / n, ...wilson(count, n) });
  const { low, high } = unpairedDifference(rate(56, 70), rate(48, 80));
  expect([low.toFixed(4), high.toFixed(4)]).toEqual(["0.0524", "0.3339"]);
});

test("batches that share their luck are compared run by run", async () => {
  const score = { group: "metrics", name: "score" };
  const before = await survey(GAME);
  const [paired, reseeded] = await Promise.all(
    [1, 2].map((seed) => survey(GAME, { seed, set: { "params.bonus": 0.25 } })),
  );
  for (const end of Object.values(meanDifference(paired, before, score))) expect(end).toBeCloseTo(0.25, 9);

  const [a, b] = [before, reseeded].map(({ result }) => result.metrics.score);
  const { value, high } = meanDifference(reseeded, before, score);
  expect(value).toBeCloseTo(b.mean - a.mean, 9);
  expect(high - value).toBeCloseTo(1.9623 * Math.sqrt((a.sd ** 2 + b.sd ** 2) / 1000), 3);

  // No run changed its ending, which pins the rate down far more than two separate batches could.
  expect(rateDifference(paired, before, "died")).toMatchObject({ value: 0, high: expect.closeTo(0, 2) });
  const apart = rateDifference(reseeded, before, "died");
  expect(apart.high - apart.value).toBeGreaterThan(0.03);
  expect(rateDifference(paired, before, "unknown")).toBeUndefined();
});
