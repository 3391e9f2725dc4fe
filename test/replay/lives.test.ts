import { expect, test } from "vitest";
import { mapValues, pieceCounts } from "../../src/analysis/replay/map-values.ts";
import { replayReport } from "../../src/analysis/replay/report.ts";
import { bandOf } from "../../web/workbench/replay/data/curves.ts";
import { record } from "../../web/workbench/replay/data/recording.ts";
import { measuresOf, seriesOf } from "../../web/workbench/replay/data/values.ts";
import { loaded, replay, world } from "../support/lab.ts";

/** A walker enters each tick, steps along a row of three squares, and leaves from the last. */
const LANE = world({
  run: { max_ticks: 4 },
  kinds: {
    square: { vars: { worn: 0 } },
    walker: {
      capacity: 5,
      vars: { at: { of: "square" } },
      tick: "at += 1\nsquare[at].worn += 1\nremove if at == 2",
    },
  },
  entities: { square: { kind: "square", count: 3 } },
  links: { lane: { of: "square", grid: [3, 1] } },
  piles: { bag: { of: "square", start: 1, hidden: true } },
  rules: { tick: "spawn walker" },
});

test("a map follows its values and the pieces on it", async () => {
  const { links, events } = await replay(LANE);
  const [map] = links;
  const [worn, walkers] = [mapValues(map, "worn", events), pieceCounts(map, map.pieces[0], events)];
  expect([-1, 1, 3].map((tick) => worn.at(tick).join(""))).toEqual(["000", "010", "032"]);
  expect([-1, 0, 3].map((tick) => walkers.at(tick).join(""))).toEqual(["000", "100", "110"]);
});

test("a chart of newcomers counts those that exist, changed or not", async () => {
  const recording = record(await loaded(LANE), "1", 0, await replay(LANE));
  const { names } = measuresOf(recording).find(({ label }) => label === "walker.at");
  const { mean } = bandOf(names.map((name) => seriesOf(recording, name)));
  expect(mean.map((point) => point.join(":"))).toEqual(["0:0", "1:0.5", "2:0.5", "3:0.5"]);
});

test("the terminal marks a hidden pile, and draws the map of the value that is asked about", async () => {
  const paint = new Proxy({}, { get: () => (text) => text });
  const told = async (why) =>
    replayReport(await replay(LANE, { why }), { paint, tickName: "tick", why, lists: new Map() });
  expect(await told()).toContain("bag (hidden) holds 3: square_0, square_1, square_2");
  expect(await told("worn")).toContain("Tick 3\n  ··██▓▓");
});
