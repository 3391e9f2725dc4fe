import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectRate, mean } from "../support/fit.ts";
import { columns, journey, run } from "../support/lab.ts";
import { daily, daysTagged, drive, eventsOf, forAll, near, PAIRS, road, stopsOn } from "./support.ts";

const CAPPED = { miles: 0, stop_cap: 2, stop_window: 10 };

describe("the stop cap", () => {
  test("turns the third stop in ten days into a partial day", async () => {
    const trip = await drive(14, { endgame: CAPPED, rules: stopsOn([0, 3, 5, 9, 10, 12, 13]) });
    expect(daysTagged(trip, "stop_cap")).toEqual([5, 9, 12]);
    expect(daily(trip, "day_miles")).toEqual([0, 10, 10, 0, 10, 5, 10, 10, 10, 5, 0, 10, 5, 0]);
  });

  test("converts just the stops that would pass it, for any cap and window", () =>
    forAll(
      { stop_cap: fc.nat(4), stop_window: fc.integer({ min: 1, max: 64 }), stops: fc.subarray([...Array(90).keys()]) },
      async ({ stops, ...cap }) => {
        const kept = [];
        for (const day of stops) {
          if (kept.filter((earlier) => day - earlier < cap.stop_window).length < cap.stop_cap) kept.push(day);
        }
        const trip = await drive(90, { endgame: { miles: 0, ...cap }, rules: stopsOn(stops) });
        const kindOn = (day) => (kept.includes(day) ? "non_travel" : stops.includes(day) ? "partial" : "travel");
        expect(daily(trip, "kind")).toEqual(daily(trip, "tick").map(kindOn));
      },
    ));

  test("waits for the endgame, but counts the stops before it", async () => {
    const trip = await drive(6, { endgame: { ...CAPPED, miles: 10 }, rules: stopsOn([0, 1, 2, 4]) });
    expect(daily(trip, "day_miles")).toEqual([0, 0, 0, 10, 5, 10]);
  });

  test.each([
    ["boss_win", { route: { miles: 10 } }],
    ["crossing", { crossing: { terminal: 1 }, crossings: { gate: { mile: 15 } } }],
    ["vehicle", { parts: { axle: { price: 1 } }, rules: { late: ["breakdown.base = 1"] } }],
  ])("leaves alone the day that ends in %s, which also ends the endgame", async (ending, tables) => {
    const trip = await drive(5, { ...tables, endgame: { miles: 0, stop_cap: 0 } });
    expect(trip.ending).toBe(ending);
    expect(trip.frames).toMatchObject([{ endgame: 1 }, { kind: "non_travel", day_miles: 0, endgame: 0 }]);
  });
});

describe("the last stretch", () => {
  test.each([
    [22, 11],
    [10.5, 10.5],
  ])("is faster by its bias, before the clamp at %d", async (mpd_max, miles) => {
    const trip = await drive(3, { travel: { mpd_max }, endgame: { miles: 20, bias: 1.1 } });
    expect(daily(trip, "day_miles")).toEqual(near([10, 10, miles]));
  });

  test("takes 8 to 18 days for its last 150 miles in clear weather, in 95% of arrivals", async () => {
    const clocked = journey({
      extends: ["journey/classic-balanced"],
      run: { max_ticks: 300 },
      weather: { clear: { next: { storm: 0, heat_wave: 0, cold_snap: 0, smoke: 0 } } },
      incidents: { spring: { enabled: false } },
      vars: { days_before: 0 },
      rules: { late: ["days_before = tick + 1 if miles <= route.miles - 150"] },
      metrics: { last_days: { value: "ticks - 1 - days_before", when: "boss_reached" } },
    });
    const days = (await columns(clocked)).last_days.filter(Number.isFinite);
    expect(days.length).toBeGreaterThan(500);
    expect(mean(days.map((count) => +(count >= 8 && count <= 18)))).toBeGreaterThanOrEqual(0.95);
  });

  test("is free of the cards that cost a day", async () => {
    const counting = journey({
      extends: ["journey/classic-balanced"],
      vars: { early_delays: 0, late_delays: 0 },
      rules: { late: ["early_delays += delay if not endgame", "late_delays += delay if endgame"] },
    });
    const { metrics } = await run(counting);
    expect(metrics.early_delays.max).toBeGreaterThan(0);
    expect(metrics.late_delays.max).toBe(0);
  });

  test.each(PAIRS)("%s moves on at least nine days in ten, on average", async (pair) => {
    const { non_travel_days, ticks } = await columns(pair, { runs: 1000 });
    expect(mean(ticks.map((days, run) => 1 - non_travel_days[run] / days))).toBeGreaterThanOrEqual(0.9);
  });
});

describe("the boss", () => {
  const worn = {
    route: { miles: 20 },
    party: { health: 50, sanity: 20, supplies: 150, max_supplies: 200 },
    wear: { base: 2 },
  };
  const boss = { base: 0.1, health: 0.4, sanity: 0.5, supplies: 0.2, wear: 0.05 };

  test.each([
    ["the party's state", {}, 0.1 + 0.2 + 0.1 + 0.15 - 0.2],
    ["its floor", { min: 0.6 }, 0.6],
    ["its ceiling", { max: 0.15 }, 0.15],
  ])("is beaten with the chance given by %s", async (_, bounds, chance) => {
    const tables = { ...worn, boss: { ...boss, ...bounds } };
    expect(eventsOf(await drive(9, tables), "boss")).toMatchObject([{ tick: 2, chance: expect.closeTo(chance, 9) }]);
    const { endings } = await run(road(9, tables), { runs: 10_000 });
    expectRate(endings.boss_win.count, 10_000, chance);
    expect(endings.boss_win.count + endings.boss_loss.count).toBe(10_000);
  });

  test("takes a day of its own, and is not met by a party that is short of the end", async () => {
    expect(await drive(9, worn)).toMatchObject({ ending: "boss_win", metrics: { ticks: 3, non_travel_days: 1 } });
    const short = await drive(2, { route: { miles: 20.001 } });
    expect(short).toMatchObject({ ending: "timeout", metrics: { miles: 20, boss_reached: 0 } });
  });

  test.each([
    ["on the last allowed day", 2, {}],
    ["with no sanity left", 9, { upkeep: { sanity: 50 } }],
    ["with no health left", 9, { upkeep: { health: 50 } }],
  ])("is met that evening by a party that arrives %s", async (_, limit, tables) => {
    const played = await drive(limit, { route: { miles: 20 }, ...tables });
    const metrics = { ticks: 2, miles: 20, travel_days: 2, boss_reached: 1, boss_won: 1, survived: 1 };
    expect(played).toMatchObject({ ending: "boss_win", metrics });
    expect(eventsOf(played, "boss")).toMatchObject([{ tick: 1 }]);
  });

  test("gives that evening the fight that the next morning would have", async () => {
    const tables = { ...worn, boss, upkeep: { sanity: 5, supplies: 10 } };
    const [evening, morning] = [
      await columns(road(2, tables), { runs: 200 }),
      await columns(road(9, tables), { runs: 200 }),
    ];
    expect(evening.ending).toEqual(morning.ending);
    const chance = expect.closeTo(0.1 + 0.2 + 0.05 + 0.13 - 0.2, 9);
    expect(eventsOf(await drive(2, tables), "boss")).toMatchObject([{ chance }]);
  });

  test("is not met by a party that a scenario's own ending stops", async () => {
    const caught = await drive(9, { route: { miles: 20 }, endings: { caught: { when: "miles >= 20" } } });
    expect(caught).toMatchObject({ ending: "caught", metrics: { boss_reached: 0 } });
  });
});
