import { readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cliJson, folder } from "../support/cli.ts";
import { expectContinuous, sum } from "../support/fit.ts";
import { replay } from "../support/lab.ts";
import { between, daily, drive, eventsOf, forAll, near, PAIRS, stopsOn } from "./support.ts";

describe("the day's record", () => {
  test("each day has one record, and the records sum to the distance", () =>
    forAll({ pair: fc.constantFrom(...PAIRS), run: fc.nat(9999) }, async ({ pair, run }) => {
      const trip = await replay(pair, { run });
      const days = eventsOf(trip, "day");
      expect(days.map(({ tick }) => tick)).toEqual([...Array(trip.metrics.ticks).keys()]);
      const miles = days.map((day) => day.miles);
      expect(daily(trip, "miles")).toEqual(miles.map((_, day) => sum(miles.slice(0, day + 1))));
      expect(trip.metrics.miles).toBe(sum(miles));
      expect(days.filter((day) => day.kind === "non_travel" && day.miles !== 0)).toEqual([]);
    }));

  test("a partial day covers exactly its ratio of a full day", () =>
    forAll({ ratio: between(0.25, 0.75), mpd: between(8, 22) }, async ({ ratio, mpd }) => {
      const trip = await drive(1, { travel: { mpd_base: mpd, partial_ratio: ratio }, breakdown: { base: 1 } });
      expect(trip.frames).toMatchObject([{ kind: "partial", day_miles: ratio * mpd }]);
    }));

  test("any sequence of days gives back its own travel ratio", () =>
    forAll(
      {
        kinds: fc.array(fc.constantFrom("travel", "partial", "non_travel"), {
          minLength: 1,
          maxLength: 40,
          size: "max",
        }),
      },
      async ({ kinds }) => {
        const daysOf = (kind) => [...kinds.keys()].filter((day) => kinds[day] === kind);
        const [full, partial, stopped] = ["travel", "partial", "non_travel"].map(daysOf);
        // A certain breakdown with a free repair makes a partial day.
        const breaksOn = (day) => `breakdown.base = ${+(kinds[day] === "partial")}`;
        const { start, late } = stopsOn(stopped);
        const rules = {
          start: [...start, breaksOn(0)],
          late: [...late, ...kinds.map((_, day) => `${breaksOn(day + 1)} if tick == ${day}`)],
        };
        const trip = await drive(kinds.length, { rules });
        expect(daily(trip, "kind")).toEqual(kinds);
        expect(trip.metrics).toMatchObject({
          travel_days: full.length,
          partial_travel_days: partial.length,
          non_travel_days: stopped.length,
          travel_ratio: (full.length + partial.length) / kinds.length,
          miles: 10 * full.length + 5 * partial.length,
        });
      },
    ));

  test("records and metrics come back from JSON and CSV with no drift", async () => {
    const cwd = folder();
    const printed = await cliJson(["replay", "journey/deep-balanced", "--run", "3", "--csv", "days.csv"], cwd);
    const { frames, metrics } = await replay("journey/deep-balanced", { run: 3 });
    expect(printed.frames).toEqual(frames);
    expect(printed.metrics).toEqual(metrics);

    const rows = csvParse(readFileSync(join(cwd, "days.csv"), "utf8"));
    expect(rows.map((row) => [+row.tick, row.kind, +row.day_miles, row.tags])).toEqual(
      frames.map((frame) => [frame.tick, frame.kind, frame.day_miles, frame.tags]),
    );
    expect(sum(rows.map((row) => +row.day_miles))).toBe(metrics.miles);
    expect(rows.filter((row) => row.kind !== "non_travel").length / rows.length).toBe(metrics.travel_ratio);
  });
});

describe("miles a day", () => {
  test("are the product of pace, weather, orders, fitness and cargo", async () => {
    const trip = await drive(1, {
      travel: { health_drag: 0.2, sanity_drag: 0.4, cargo_drag: 0.1 },
      party: { health: 50, sanity: 25, supplies: 30 },
      strategy: { heated_above: 0 },
      pace: { heated: { speed: 1.2 } },
      weather: { fog: { speed: 0.8 } },
      orders: { speed: 1.1 },
    });
    expect(daily(trip, "day_miles")).toEqual(near([10 * 1.2 * 0.8 * 1.1 * 0.9 * 0.7 * 0.97]));
  });

  test.each([
    [0.1, 8],
    [5, 22],
  ])("are clamped: at %d times the speed they are %d", async (speed, miles) => {
    const trip = await drive(1, { travel: { mpd_min: 8, mpd_max: 22 }, orders: { speed } });
    expect(daily(trip, "day_miles")).toEqual([miles]);
  });

  test("vary evenly within the jitter", async () => {
    const trip = await drive(2000, { travel: { jitter: 0.2 } });
    expectContinuous(daily(trip, "day_miles"), (miles) => (miles - 8) / 4);
  });
});
