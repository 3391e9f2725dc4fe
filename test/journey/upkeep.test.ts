import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectCounts, expectMean, expectRate } from "../support/fit.ts";
import { columns, run } from "../support/lab.ts";
import { AT_PACE, between, daily, daysTagged, drive, forAll, ledger, road, stopsOn } from "./support.ts";

/** So large that a day's cost shows to five digits. */
const VAST = { supplies: 1e6, max_supplies: 1e6, sanity: 1e6, max_sanity: 1e6 };

describe("a day's costs", () => {
  const multiplied = {
    party: VAST,
    upkeep: { supplies: 1000, sanity: 1000, health: 2 },
    strategy: { ...AT_PACE.blitz, hearty_above: 0 },
    pace: { blitz: { supplies: 1.5, sanity: 2 } },
    diet: { hearty: { supplies: 1.2, sanity: 0.7 } },
    weather: { sleet: { supplies: 1.1, sanity: 1.3, exposure: 3 } },
    orders: { supplies: 1.25 },
  };

  test("are the base times pace, diet, weather and orders", async () => {
    const trip = await drive(1, multiplied);
    expect(ledger(trip, "upkeep")).toEqual([
      [0, "supplies", -2475],
      [0, "sanity", -1820],
      [0, "health", -2],
    ]);
    expect(ledger(trip, "exposure")).toEqual([[0, "health", -3]]);
  });

  test("are those of a steady pace on a day without travel", async () => {
    const { metrics } = await drive(1, { ...multiplied, rules: stopsOn([0]) });
    expect(metrics).toMatchObject({ supplies: 1e6 - 1650, sanity: 1e6 - 910 });
  });

  test("take whole units, and carry the remainder", () =>
    forAll({ hundredths: fc.integer({ min: 1, max: 300 }) }, async ({ hundredths }) => {
      const trip = await drive(100, { upkeep: { supplies: hundredths / 100 } });
      const left = (day) => Math.max(0, 100 - Math.floor((hundredths * (day + 1)) / 100));
      expect(daily(trip, "supplies")).toEqual(daily(trip, "tick").map(left));
    }));

  test("share their remainder with what formulas write", async () => {
    const trip = await drive(4, { upkeep: { sanity: 0.25 }, rules: { late: ["sanity -= 0.25"] } });
    expect(daily(trip, "sanity")).toEqual([100, 99, 99, 98]);
  });

  test("include hunger from the day that supplies run out", async () => {
    const trip = await drive(3, {
      party: { supplies: 2 },
      upkeep: { supplies: 1, hunger_health: 5, hunger_sanity: 3 },
    });
    expect([daily(trip, "health"), daily(trip, "sanity")]).toEqual([
      [100, 95, 90],
      [100, 97, 94],
    ]);
  });

  test("keep weather and orders together within their bounds", () =>
    forAll(
      { weather: between(0, 3), orders: between(0, 3), factor_min: between(0.2, 1), factor_max: between(1, 2) },
      async ({ weather, orders, ...bounds }) => {
        const { metrics } = await drive(1, {
          party: VAST,
          upkeep: { supplies: 1e5, sanity: 1e5, ...bounds },
          weather: { odd: { supplies: weather, sanity: weather } },
          incidents: { decree: { while_active: [`orders.supplies *= ${orders}`] } },
          rules: { start: ["start decree"] },
        });
        const bounded = (factor) => Math.min(Math.max(factor, bounds.factor_min), bounds.factor_max);
        expect((1e6 - metrics.supplies) / 1e5).toBeCloseTo(bounded(weather * orders), 4);
        expect((1e6 - metrics.sanity) / 1e5).toBeCloseTo(bounded(weather), 4);
      },
      30,
    ));

  test("leave every pool whole and in range, and speed in bounds, on the deep road", async () => {
    const watch = {
      name: "watch.toml",
      text: `
        [vars]
        faults = 0
        [rules]
        late = [
          "faults += day.travel and (day.miles < 8 or day.miles > 22)",
          "faults += min(health, sanity, supplies, cash) < 0 or max(health, sanity) > 100 or supplies > party.max_supplies",
          "faults += health % 1 + sanity % 1 + supplies % 1 + cash % 1",
        ]`,
    };
    const { metrics } = await run("journey/deep-aggressive", { with: [watch] });
    expect(metrics.faults).toMatchObject({ n: 1000, max: 0 });
  });
});

describe("camp", () => {
  const camp = { rest_health: 8, rest_sanity: 6, rest_supplies: 3, forage_min: 4, forage_max: 7 };
  const strategy = { rest_below_health: 0.5, rest_below_sanity: 0.5, forage_below: 0.5 };

  test("a rest takes the day, trades supplies for health and sanity, and halts the daily decay", async () => {
    const trip = await drive(2, { camp, strategy, party: { health: 45, sanity: 97 }, upkeep: { health: 1 } });
    expect(ledger(trip, "rest")).toEqual([
      [0, "health", 8],
      [0, "sanity", 3],
      [0, "supplies", -3],
    ]);
    expect(trip.frames).toMatchObject([
      { kind: "non_travel", tags: "rest", day_miles: 0, health: 53 },
      { kind: "travel", health: 52 },
    ]);
  });

  test("foraging takes the day, and finds each amount equally often", async () => {
    const tables = { camp, strategy, party: { supplies: 10 } };
    expect((await drive(1, tables)).frames).toMatchObject([{ kind: "non_travel", tags: "forage", day_miles: 0 }]);
    const { supplies } = await columns(road(1, tables), { runs: 4000 });
    expect(new Set(supplies)).toEqual(new Set([14, 15, 16, 17]));
    expectCounts(
      [14, 15, 16, 17].map((total) => supplies.filter((one) => one === total).length),
      Array(4).fill(0.25),
    );
  });

  test.each([
    [3, "rest"],
    [2, "forage"],
  ])("a weary party with %d supplies chooses to %s", async (supplies, tags) => {
    expect((await drive(1, { camp, strategy, party: { sanity: 10, supplies } })).frames).toMatchObject([{ tags }]);
  });

  test("camps keep their gap", async () => {
    const trip = await drive(10, { camp: { gap: 3 }, strategy, party: { health: 10 } });
    expect(daysTagged(trip, "rest")).toEqual([0, 4, 8]);
    expect(trip.metrics.days_with_camp).toBe(3);
  });
});

describe("the weather", () => {
  // Flows balance between neighbours: 0.1 × fair = 0.3 × rain and 0.2 × rain = 0.4 × snow, so the shares are 6 : 2 : 1.
  const chain = {
    route: { weather: "snow" },
    weather: { fair: { next: { rain: 0.1 } }, rain: { next: { fair: 0.3, snow: 0.2 } }, snow: { next: { rain: 0.4 } } },
  };

  test("settles into the stationary distribution of its chain", async () => {
    const metrics = { sky: "weather.rain + 2 * weather.snow" };
    const { sky } = await columns(road(80, { ...chain, metrics }), { runs: 9000 });
    expectCounts(
      [0, 1, 2].map((state) => sky.filter((one) => one === state).length),
      [6 / 9, 2 / 9, 1 / 9],
    );
  });

  test("starts as the route says, and first turns on the second day", async () => {
    const tables = { ...chain, vars: { snowy_days: 0 }, rules: { tick: ["snowy_days += weather.snow"] } };
    const { snowy_days } = await columns(road(2, tables), { runs: 4000 });
    expect(snowy_days).not.toContain(0);
    expectRate(snowy_days.filter((days) => days === 2).length, 4000, 0.6);
  });

  test("lasts 1 / chance days on average", async () => {
    const endings = { thaw: { when: "not weather.snow" } };
    expectMean((await run(road(99, { ...chain, endings }), { runs: 4000 })).metrics.ticks, 1 + 1 / 0.4);
  });
});
