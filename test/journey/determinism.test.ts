import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { uniformAt } from "../support/chacha.ts";
import { cli, folder } from "../support/cli.ts";
import { columns, replay, run } from "../support/lab.ts";
import { daily, drive, eventsOf, forAll, PAIRS, road, stopsOn } from "./support.ts";

const UNSETTLED = {
  route: { weather: "dry" },
  travel: { jitter: 0.2 },
  weather: { dry: { next: { wet: 0.1 } }, wet: { speed: 0.7, next: { dry: 0.4 } } },
  breakdown: { base: 0.02 },
  repair: { success: 0.7 },
};

test("one seed gives one timeline over 10,000 days", async () => {
  const timeline = async (seed) => JSON.stringify((await drive(10_000, UNSETTLED, { seed })).frames);
  const first = await timeline(7);
  expect(JSON.parse(first)).toHaveLength(10_000);
  expect(await timeline("7")).toBe(first);
  expect(await timeline(8)).not.toBe(first);
});

test("each crossing rolls the first word of its own stream, whatever came before it", () =>
  forAll({ seed: fc.nat(), run: fc.nat(9999), stops: fc.uniqueArray(fc.nat(30)) }, async ({ seed, run, stops }) => {
    const crossings = { ford: { mile: 50 }, bridge: { mile: 120 }, gate: { mile: 121 } };
    const tables = { ...UNSETTLED, crossings, crossing: { detour: 0.5, detour_max: 4 }, rules: stopsOn(stops) };
    const trip = await drive(80, tables, { seed, run });
    expect(eventsOf(trip, "crossing").map(({ crossing, roll }) => [crossing, roll])).toEqual(
      Object.keys(crossings).map((id) => [id, uniformAt(seed, `crossing:${id}`, run, 0)]),
    );
    expect(trip.metrics.crossings).toBe(3);
  }));

test("a rotation deck deals every card once before any twice, and in a repeatable order", () =>
  forAll(
    { seed: fc.nat(), weights: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 2 }) },
    async ({ seed, weights }) => {
      const cards = Object.fromEntries(weights.map((weight, index) => [`card_${index}`, { deck: "road", weight }]));
      const ids = Object.keys(cards).sort();
      const deal = () => drive(3 * ids.length, { decks: { road: { every: 1, order: "rotation" } }, cards }, { seed });
      const trip = await deal();
      const dealt = eventsOf(trip, "card").map(({ id }) => id);
      const rounds = [0, 1, 2].map((round) => dealt.slice(round * ids.length, (round + 1) * ids.length).sort());
      expect(rounds).toEqual([ids, ids, ids]);
      expect(trip.metrics).toMatchObject({ unique_encounters: ids.length, rotation_events: 2 });
      expect((await deal()).events).toEqual(trip.events);
    },
  ));

test("any seed plays without an error, and again to the same digest", () =>
  forAll(
    { pair: fc.constantFrom(...PAIRS), seed: fc.oneof(fc.nat(), fc.string({ minLength: 1, unit: "grapheme" })) },
    async ({ pair, seed }) => {
      const first = await run(pair, { seed, runs: 50 });
      expect([first.endings.error.count, first.endings.draw.count]).toEqual([0, 0]);
      expect((await run(pair, { seed, runs: 50 })).digest).toBe(first.digest);
    },
  ));

test("a change to breakdowns leaves the weather and the road's luck as they were", async () => {
  const [calm, rough] = await Promise.all([0, 0.5].map((base) => drive(300, { ...UNSETTLED, breakdown: { base } })));
  const fullDays = (trip) => eventsOf(trip, "day").map(({ mpd }) => mpd);
  expect(rough.metrics.miles).toBeLessThan(calm.metrics.miles);
  expect(daily(rough, "weather")).toEqual(daily(calm, "weather"));
  expect(fullDays(rough)).toEqual(fullDays(calm));
});

test("the order of a scenario's keys changes nothing", async () => {
  const weather = Object.fromEntries(Object.entries(UNSETTLED.weather).reverse());
  const [written, reversed] = await Promise.all(
    [UNSETTLED, { ...UNSETTLED, weather }].map((one) => run(road(50, one))),
  );
  expect(reversed.digest).toBe(written.digest);
});

test("a replay is the same run as its row of the batch", async () => {
  const { ending, ...metrics } = await columns("journey/deep-aggressive", { runs: 40 });
  for (const index of [0, 17, 39]) {
    const trip = await replay("journey/deep-aggressive", { run: index });
    expect(trip.ending).toBe(ending[index]);
    expect(trip.metrics).toEqual(Object.fromEntries(Object.entries(metrics).map(([name, all]) => [name, all[index]])));
  }
});

test("one seed writes the same CSV byte for byte, on one thread or two", async () => {
  const cwd = folder();
  const csv = async (jobs) => {
    await cli(["run", "journey/classic-balanced", "--jobs", jobs, "--csv", `${jobs}.csv`], cwd);
    return readFileSync(join(cwd, `${jobs}.csv`), "utf8");
  };
  const single = await csv("1");
  expect(single.trimEnd().split("\n")).toHaveLength(1001);
  expect(await csv("2")).toBe(single);
});
