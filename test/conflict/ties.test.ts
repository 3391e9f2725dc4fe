// On maps full of ties, with no noise, luck must decide and never a name.
import { expect, test } from "vitest";
import { expectCounts, expectRate } from "../support/fit.ts";
import { BLUE, batch, force, holds, map, wants } from "./support.ts";

const RUNS = 6000;

/** Exactly one of the conditions holds after each run, and each is as likely as the next. */
async function expectEven(ticks, layers, conditions) {
  const metrics = conditions.map((condition, place) => `metrics.case_${place} = "${condition}"`);
  const result = await batch(ticks, [layers, metrics], { runs: RUNS });
  const counts = conditions.map((_, place) => Math.round(result.metrics[`case_${place}`].mean * RUNS));
  expect(counts.reduce((total, count) => total + count)).toBe(RUNS);
  expectCounts(
    counts,
    counts.map(() => 1 / counts.length),
  );
}

const blueIn = (regions) => regions.split(" ").map((id) => `${BLUE}.region == regions.${id}.index`);
const heldBy = (region, factions) =>
  factions.split(" ").map((id) => `regions.${region}.control == factions.${id}.index`);
const STAR = [map("a-hub-b c-hub-z"), holds("blue", "hub"), force("blue", "hub", 10)];

test("between equal goals", () => expectEven(1, [STAR, "factions.blue.doctrine = {}"], blueIn("a b c z")));

test("between equal goals, under the largest weights", () =>
  expectEven(1, [STAR, "factions.blue.doctrine.control = 1_000_000"], blueIn("a b c z")));

test("between roads whose costs differ only by rounding", () => {
  const costs = "regions = { a.move_cost = 0.1, b.move_cost = 0.2, y.move_cost = 0.15, z.move_cost = 0.15 }";
  const roads = [map("hub-a-b-goal hub-y-z-goal"), costs, force("blue", "hub", 10), wants("blue", "goal")];
  return expectEven(1, roads, blueIn("a y"));
});

test("between ways to flee", () => {
  const rout = [STAR, force("red", "hub", 10), `${BLUE}.morale = 0\nmovement.rout_below = 0.5`];
  return expectEven(1, rout, blueIn("a b c z"));
});

test("between equal enemies who meet head on", () => {
  const armies = [force("blue", "a", 10), force("red", "b", 10), wants("blue", "b"), wants("red", "a")];
  return expectEven(1, [map("a-b"), armies], blueIn("a b"));
});

test("between equal allies who take a region", () => {
  const armies = ["blue", "green", "red"].map((faction) => force(faction, "town", 10));
  const pact = 'factions = { blue.allies = ["green", "red"], green.allies = ["red"] }';
  return expectEven(1, [map("town"), armies, pact], heldBy("town", "blue green red"));
});

test("three equal powers on a ring each lose all their land as often as the others", async () => {
  const factions = ["blue", "green", "red"];
  const powers = factions.map((id) => [
    [holds(id, `${id}_home`), force(id, `${id}_home`, 100, 0.2), force(`${id}.reserve`, `${id}_home`, 100, 0.2)],
    `factions.${id}.doctrine = {}\nmetrics.${id} = "factions.${id}.regions == 0"`,
  ]);
  const ring = map("blue_home-x-green_home-y-red_home-z-blue_home");
  const { metrics } = await batch(30, [ring, powers], { runs: 3000 });
  const beaten = factions.map((id) => Math.round(metrics[id].mean * 3000));
  const average = beaten.reduce((total, count) => total + count) / 3;
  expect(average).toBeGreaterThan(100);
  for (const count of beaten) expectRate(count, 3000, average / 3000);
});
