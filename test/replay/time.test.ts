import fc from "fast-check";
import { expect, test } from "vitest";
import { bandOf, curveOf } from "../../web/workbench/replay/data/curves.ts";
import { countUntil, during } from "../../web/workbench/replay/data/recording.ts";
import { joined } from "../../web/workbench/replay/data/spans.ts";
import { roundSteps, shareOf, tickAtShare } from "../../web/workbench/replay/data/time.ts";
import { thinned } from "../../web/workbench/replay/marks.ts";
import { defaultSpeed, speedsFor } from "../../web/workbench/replay/player/speeds.ts";

const seriesOf = (at, until) => ({ name: "x", until, at });

test("a search by tick agrees with a scan", () => {
  const tick = fc.integer({ min: -1, max: 12 });
  fc.assert(
    fc.property(fc.array(tick), tick, (ticks, now) => {
      const items = ticks.sort((a, b) => a - b).map((own) => ({ tick: own }));
      expect(countUntil(items, now)).toBe(ticks.filter((own) => own <= now).length);
      expect(during(items, now)).toEqual(items.filter((item) => item.tick === now));
    }),
  );
});

test("the axis runs from the start to the end of the last tick", () => {
  expect([-1, 0, 3].map((tick) => shareOf(tick, 3))).toEqual([0, 0.25, 1]);
  expect([-2, 0.1, 0.2, 0.7, 2].map((share) => tickAtShare(share, 3))).toEqual([-1, -1, 0, 2, 3]);
  expect([shareOf(-1, -1), tickAtShare(0.5, -1)]).toEqual([0, -1]);
});

test("axis labels are round and whole", () => {
  expect(roundSteps(159, 8)).toEqual([0, 20, 40, 60, 80, 100, 120, 140]);
  expect(roundSteps(2200, 4)).toEqual([0, 1000, 2000]);
  expect(roundSteps(2, 8)).toEqual([0, 1, 2]);
  expect(roundSteps(-1, 8)).toEqual([]);
});

test("a short curve has every tick, and a long one keeps its spikes and its ends", () => {
  expect(curveOf(seriesOf((tick) => 2 * tick, 1)).flat()).toEqual([-1, -2, 0, 0, 1, 2]);
  const spikes = new Map([
    [77_777, 9],
    [77_778, -9],
  ]);
  const curve = curveOf(seriesOf((tick) => spikes.get(tick) ?? 0, 199_999));
  expect(curve.filter(([, value]) => value !== 0)).toEqual([...spikes]);
  expect([curve[0][0], curve.at(-1)[0]]).toEqual([-1, 199_999]);
  expect(curve.length).toBeLessThan(1000);
});

test("a band has the lowest, the mean and the highest, for as long as all are known", () => {
  const band = bandOf([seriesOf(() => 0, 5), seriesOf((tick) => 3 * tick, 1), seriesOf(() => 6, 5)]);
  const values = (edge) => band[edge].map(([, value]) => value);
  expect([values("low"), values("mean"), values("high")]).toEqual([
    [-3, 0, 0],
    [1, 2, 3],
    [6, 6, 6],
  ]);
});

test("spans too close to tell apart are joined, and the originals are left alone", () => {
  const spans = [
    { tick: 0, end: 2 },
    { tick: 3, end: 4 },
    { tick: 6, end: 7 },
  ];
  expect(joined(spans, 1)).toEqual([
    { tick: 0, end: 4 },
    { tick: 6, end: 7 },
  ]);
  expect(spans[0].end).toBe(2);
});

test("marks never overlap, and a rare one outlasts its common neighbours", () => {
  const common = Array.from({ length: 30 }, (_, tick) => ({ tick, mark: { shape: "square" } }));
  const kept = thinned([...common, { tick: 13, mark: { shape: "star" } }], ({ tick }) => tick / 8);
  expect(kept.map(({ tick, mark }) => `${tick} ${mark.shape}`)).toEqual([
    "0 square",
    "13 star",
    "21 square",
    "29 square",
  ]);
});

test("the default speed is among those offered, and plays any run within half a minute", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 200_000 }), (ticks) => {
      expect(speedsFor(ticks)).toContain(defaultSpeed(ticks));
      expect(ticks / defaultSpeed(ticks)).toBeLessThan(30);
    }),
  );
});
