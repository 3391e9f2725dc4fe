import { expect, test } from "vitest";
import { createLab } from "../../src/lab.ts";
import { sources } from "../../src/node/files.ts";
import { numericGauges, traceFans } from "../../src/report/charts/data/fans.ts";
import { replay, world } from "../support/lab.ts";
import { host, survey } from "./support.ts";

const fanOf = async (source, gauge, options) => (await traceFans(host, await survey(source, options), [gauge]))[0];

test("a random walk's fan opens as the square root of time", async () => {
  const fan = await fanOf(world(`run.max_ticks = 100\nvars.x = 5\nrules.tick = ["x += normal(0, 1)"]`), "x");
  expect(fan.runs).toBe(400);
  expect(fan.points.kept[0]).toEqual({ time: 0, going: 400, p10: 5, p25: 5, p50: 5, p75: 5, p90: 5 });

  const normal = { p10: -1.2816, p25: -0.6745, p50: 0, p75: 0.6745, p90: 1.2816 };
  for (const time of [1, 9, 49, 100]) {
    // With 400 runs, the standard error of these quantiles is at most 0.086.
    for (const [name, z] of Object.entries(normal))
      expect(Math.abs((fan.points.kept[time][name] - 5) / Math.sqrt(time) - z)).toBeLessThan(0.26);
  }
});

test("a run that has ended keeps its last value, or drops out", async () => {
  // Lives are 1 to 5 ticks with equal chances, so each percentile lies within one of those fifths.
  const { points } = await fanOf(
    world(`vars = { age = 0, life = 0 }\nrules = { start = ["life = dice(1, 5)"], tick = ["age += 1"] }
      endings.over.when = "age == life"`),
    "age",
  );
  expect(points.kept.at(-1)).toMatchObject({ time: 5, p10: 1, p25: 2, p50: 3, p75: 4, p90: 5 });
  expect(points.kept[3]).toMatchObject({ p10: 1, p25: 2, p50: 3, p75: 3, p90: 3 });
  for (const { time, going, p10, p90 } of points.dropped) {
    expect([p10, p90]).toEqual([time, time]);
    expect(Math.abs(going / 400 - Math.min(1, (6 - time) / 5))).toBeLessThan(0.075);
  }
});

test("the fan of one run is its replay, for every numeric gauge", async () => {
  for (const preset of ["journey/classic-balanced", "world/resort", "conflict/skirmish"]) {
    const [one, { start, frames }] = [await survey(preset, { runs: 1 }), await replay(preset)];
    const fans = await traceFans(host, one, numericGauges(one.loaded));
    expect(fans.map(({ gauge }) => gauge)).toEqual(Object.keys(start).filter((key) => typeof start[key] === "number"));
    for (const { gauge, points } of fans)
      expect(points.kept.map(({ p50 }) => p50)).toEqual([start, ...frames].map((frame) => frame[gauge]));
  }
});

test("a long run is sampled evenly, up to its last tick", async () => {
  const { points } = await fanOf(world(`run.max_ticks = 1001\nvars.x = 0\nrules.tick = ["x += 2"]`), "x", { runs: 3 });
  expect(points.kept.length).toBeLessThanOrEqual(201);
  expect(points.kept.at(-1).time).toBe(1001);
  expect(points.kept.filter(({ time, p50 }) => p50 !== 2 * time)).toEqual([]);
});

test("runs that end in error are left out", async () => {
  const failing = (chance) =>
    world(`run.max_ticks = 3\nvars = { x = 0, bad = 0 }
      rules = { start = ["bad = chance(${chance})"], tick = ["x += 1 + 100 * bad", "x = 1 / (1 - bad) if tick == 2"] }`);
  const some = await survey(failing(0.5), { runs: 300 });
  const [fan] = await traceFans(host, some, ["x", "no_such_gauge"]);
  expect(fan.runs).toBe(300 - some.result.endings.error.count);
  expect(fan.points.kept[2].p90).toBe(2);
  expect(await fanOf(failing(1), "x")).toBeUndefined();
});

test("a series has each tick's percentiles, of the runs still going and of all", async () => {
  const lab = createLab(host, sources);
  const walk = `run.max_ticks = 3\nvars.x = 0\nrules.tick = ["x += if(chance(0.5), 1, -1)"]\nendings.out.when = "x < 0"`;
  const { series } = await lab.run(await lab.loadScenario(world(walk)), { runs: 4000, series: true });
  expect(series.x).toMatchObject([
    { tick: 0, runs: 4000, p10: -1, p90: 1 },
    { tick: 1, p10: 0, p90: 2, all: { p10: -1, p90: 2 } },
    { tick: 2, p10: -1, p50: 1, p90: 3 },
  ]);
  expect(series.x[1].runs / 4000).toBeCloseTo(0.5, 1);
});
