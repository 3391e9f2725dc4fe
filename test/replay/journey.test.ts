import { expect, test } from "vitest";
import { spansByValue } from "../../web/workbench/replay/data/spans.ts";
import { parameterAt } from "../../web/workbench/replay/data/values.ts";
import { placeOf } from "../../web/workbench/replay/journey/land.ts";
import { skyOf } from "../../web/workbench/replay/journey/skies.ts";
import { BREAKDOWN, CAMP, markOf, trailOf } from "../../web/workbench/replay/journey/trail.ts";
import { journey } from "../support/lab.ts";
import { recordingOf } from "./support.ts";

// Ten miles a day. The ford costs a two-day detour at half speed, and the wall ends the run.
const ROAD = `
route.miles = 100
travel.mpd_base = 10
crossing = { detour = 0.5, terminal = 0.5, detour_min = 2, detour_max = 2 }
party.permits = 1

[crossings]
wall = { mile = 55, risk = 2 }
old_ford = { mile = 25, permit = true }
bridge = { mile = 80, name = { en = "the Bridge" } }
moon = { mile = 500 }
`;

test("the trail has the route's crossings in order, with what came of each", async () => {
  const trail = trailOf(await recordingOf(journey(ROAD)));
  expect(trail.crossings.map(({ name, mile, met }) => [name, mile, met?.tick, met && markOf(met).shape])).toEqual([
    ["old ford", 25, 2, "turn"],
    ["wall", 55, 6, "cross"],
    ["the Bridge", 80, undefined, undefined],
  ]);
  expect(trail).toMatchObject({ miles: 100, endgameMile: undefined, boss: undefined, stops: [] });
});

test("each day is in the lane of its kind", async () => {
  const lanes = spansByValue(await recordingOf(journey(ROAD)), "kind");
  const days = Object.fromEntries([...lanes].map(([kind, spans]) => [kind, spans.map(({ end }) => end)]));
  expect(days).toEqual({ travel: [0, 1, 4, 5], partial: [2, 3], non_travel: [6] });
});

test("the picture uses the numbers that the run had, whether drawn or changed", async () => {
  const source = journey(`
    route.miles = 100
    uncertain."route.miles" = "uniform(40, 41)"
    rules.tick = ["party.max_health -= 10"]
  `);
  const recording = await recordingOf(source);
  expect(Math.floor(trailOf(recording).miles)).toBe(40);
  expect([-1, 0, 2].map((tick) => parameterAt(recording, "party.max_health", tick))).toEqual([100, 90, 70]);
});

test("the stops on the trail are the breakdowns and camps that the metrics count", async () => {
  const recording = await recordingOf("journey/deep-balanced", { run: 6 });
  const count = (wanted) => trailOf(recording).stops.filter(({ mark }) => mark === wanted).length;
  const { vehicle_breakdowns, days_with_camp } = recording.trace.metrics;
  expect(vehicle_breakdowns * days_with_camp).toBeGreaterThan(0);
  expect([count(BREAKDOWN), count(CAMP)]).toEqual([vehicle_breakdowns, days_with_camp]);
});

test("the party stays in the picture, also past the route's end or on a route of no length", () => {
  const [start, half, end] = [0, 50, 100].map((mile) => placeOf(mile, 100, 400));
  expect(half).toBe((start + end) / 2);
  expect([placeOf(130, 100, 400), placeOf(0, 0, 400)]).toEqual([end, end]);
  expect(end).toBeLessThan(400);
});

test("a sky is chosen by the weather's id, or else by whether it harms", () => {
  const mild = { speed: 1, exposure: 0 };
  const ids = ["clear", "storm", "heat_wave", "cold_snap", "smoke", "snowstorm"];
  expect(ids.map((id) => skyOf(id, mild))).toEqual(["clear", "rain", "heat", "snow", "haze", "snow"]);
  expect([skyOf("orage", { ...mild, speed: 0.8 }), skyOf("", undefined)]).toEqual(["cloud", "clear"]);
});
