import { describe, expect, test } from "vitest";
import { expectCounts, expectMean, expectRate, sum } from "../support/fit.ts";
import { columns, run } from "../support/lab.ts";
import {
  AT_PACE,
  between,
  daily,
  daysTagged,
  drive,
  eventsOf,
  forAll,
  ledger,
  near,
  road,
  stopsOn,
} from "./support.ts";

/** A vehicle that breaks on the first day and never again. */
const BREAKS_ONCE = {
  breakdown: { base: 1 },
  parts: { axle: { price: 20 } },
  rules: { late: ["breakdown.base = 0"] },
};

describe("wear", () => {
  test("rises with the pace's and the weather's multipliers", () =>
    forAll(
      { mild: between(0.5, 2), extra: between(0.01, 1) },
      async ({ mild, extra }) => {
        const pace = { heated: { wear: 1.2 }, blitz: { wear: 1.5 } };
        for (const wear of [mild, mild + extra]) {
          const tables = { pace, wear: { base: 0.1 }, weather: { grit: { wear } } };
          const trips = await Promise.all(Object.values(AT_PACE).map((strategy) => drive(10, { ...tables, strategy })));
          expect(trips.map(({ metrics }) => metrics.wear)).toEqual(near([wear, 1.2 * wear, 1.5 * wear]));
        }
      },
      10,
    ));

  test("grows faster past the comfortable distance", async () => {
    const trip = await drive(5, { wear: { base: 1, fatigue: 0.5, comfort_miles: 20, fatigue_miles: 10 } });
    expect(daily(trip, "wear")).toEqual([1, 2, 3, 4.5, 6.5]);
  });

  test("does not grow, and nothing breaks, while the party waits", async () => {
    const trip = await drive(3, { wear: { base: 1 }, breakdown: { base: 1 }, rules: stopsOn([1]) });
    expect(daily(trip, "wear")).toEqual([1, 1, 2]);
    expect(daysTagged(trip, "breakdown")).toEqual([0, 2]);
  });
});

describe("breakdowns", () => {
  test.each([0.005, 0.2])("come at the base chance of %d, within 3 sigma over 100,000 days", async (base) => {
    const { vehicle_breakdowns } = await columns(road(100, { breakdown: { base } }), { runs: 1000 });
    expectRate(sum(vehicle_breakdowns), 100_000, base, 3);
  });

  test("have a chance that follows wear, pace, weather and orders, up to 1", async () => {
    const trip = await drive(120, {
      strategy: AT_PACE.blitz,
      pace: { blitz: { wear: 1.5 } },
      weather: { grit: { wear: 1.2 } },
      orders: { wear: 1.1 },
      wear: { base: 0.1 },
      breakdown: { base: 0.05, wear_factor: 0.5 },
    });
    const strain = 1.5 * 1.2 * 1.1;
    const chanceOn = ({ tick }) => Math.min(1, 0.05 * (1 + 0.5 * 0.1 * strain * (tick + 1)) * strain);
    const breakdowns = eventsOf(trip, "breakdown");
    expect(breakdowns.map(({ chance }) => chance)).toEqual(near(breakdowns.map(chanceOn)));
    expect(breakdowns[0].chance).toBeLessThan(1);
    expect(breakdowns.at(-1).chance).toBe(1);
  });

  test("fall on each part by its weight", async () => {
    const parts = { tyre: { weight: 6 }, pump: { weight: 3 }, belt: { weight: 1 }, horn: { weight: 0 } };
    const broken = eventsOf(await drive(4000, { parts, breakdown: { base: 0.5 } }), "breakdown");
    const [tyre, pump, belt, horn] = Object.keys(parts).map((id) => broken.filter(({ part }) => part === id).length);
    expectCounts([tyre, pump, belt], [0.6, 0.3, 0.1]);
    expect(horn).toBe(0);
  });
});

describe("a field repair", () => {
  test.each([
    ["a spare", 1, [0, "spares", -1]],
    ["the part's price with its markup", 0, [0, "cash", -30]],
  ])("makes a partial day, and costs supplies and %s", async (_, spares, debit) => {
    const trip = await drive(2, { ...BREAKS_ONCE, party: { cash: 50, spares }, repair: { supplies: 3, markup: 1.5 } });
    expect(trip.frames).toMatchObject([
      { kind: "partial", day_miles: 5, tags: "breakdown field_repair" },
      { kind: "travel", day_miles: 10, tags: "" },
    ]);
    expect(ledger(trip, "repair")).toEqual([[0, "supplies", -3], debit]);
    expect(trip.metrics).toMatchObject({ vehicle_breakdowns: 1, days_with_repair: 1 });
  });

  test("that fails is paid for again each day, until the cash runs out and the vehicle is lost", async () => {
    const trip = await drive(9, { ...BREAKS_ONCE, party: { cash: 59 }, repair: { success: 0 } });
    expect(daily(trip, "cash")).toEqual([39, 19, 19]);
    expect(daily(trip, "kind")).toEqual(["partial", "partial", "non_travel"]);
    expect(trip).toMatchObject({ ending: "vehicle", metrics: { vehicle_breakdowns: 1, survived: 0 } });
  });

  test("takes 1 / success days on average", async () => {
    const { metrics } = await run(road(60, { ...BREAKS_ONCE, party: { spares: 60 }, repair: { success: 0.4 } }));
    expectMean(metrics.days_with_repair, 2.5);
  });

  test("needs its supplies, even with a spare at hand", async () => {
    const trip = await drive(2, { ...BREAKS_ONCE, party: { spares: 1, supplies: 2 }, repair: { supplies: 3 } });
    expect(trip.ending).toBe("vehicle");
  });
});

describe("the mechanic", () => {
  const garage = { ...BREAKS_ONCE, wear: { base: 4 }, mechanic: { fee: 15, wear_relief: 0.25 } };

  test("takes a whole day, the fee and the part's price, and removes some wear", async () => {
    const trip = await drive(1, { ...garage, party: { cash: 35, spares: 1 } });
    expect(trip.frames).toMatchObject([{ kind: "non_travel", miles: 0, tags: "breakdown mechanic", spares: 1 }]);
    expect(ledger(trip, "mechanic")).toEqual([
      [0, "cash", -35],
      [0, "wear", -1],
    ]);
  });

  test.each([
    ["is chosen from the strategy's wear", 4, { cash: 99, spares: 1 }, "mechanic"],
    ["is passed over below it", 4.5, { cash: 99, spares: 1 }, "spare"],
    ["is passed over if too dear", 4, { cash: 34, spares: 1 }, "spare"],
    ["is the fallback when a field repair cannot be paid", 4.5, { cash: 35 }, "mechanic"],
    ["does not work for nothing", 4, { cash: 34 }, "unpaid"],
  ])("%s", async (_, mechanic_from_wear, party, method) => {
    const trip = await drive(1, { ...garage, party, strategy: { mechanic_from_wear }, repair: { markup: 2 } });
    expect(eventsOf(trip, "repair")).toMatchObject([{ method }]);
  });

  test("succeeds at a separate rate", async () => {
    const tables = { ...BREAKS_ONCE, party: { cash: 9999 }, repair: { success: 0.1 }, mechanic: { success: 0.8 } };
    expectMean((await run(road(30, tables))).metrics.days_with_repair, 1.25);
  });
});

// At 10 miles a day, or 5 with a breakdown every day, each of these reaches its endgame at the start of a known day.
describe("endgame grace", () => {
  const failing = { wear: { base: 1 }, breakdown: { base: 1 } };

  test.each([
    [20, 2],
    [20.001, 3],
  ])("from mile %d begins on day %d", async (miles, day) => {
    const trip = await drive(5, { endgame: { miles } });
    expect(daily(trip, "endgame")).toEqual([0, 1, 2, 3, 4].map((tick) => +(tick >= day)));
    expect(eventsOf(trip, "endgame")).toMatchObject([{ tick: day }]);
  });

  test("by suppression scales the breakdown chance from that day on", async () => {
    const trip = await drive(2004, { ...failing, endgame: { miles: 20, wear_mode: "suppress", suppression: 0.75 } });
    const breakdowns = eventsOf(trip, "breakdown");
    expect(breakdowns.map(({ chance }) => chance)).toEqual(breakdowns.map(({ tick }) => (tick < 4 ? 1 : 0.25)));
    expectRate(breakdowns.length - 4, 2000, 0.25);
    expect(trip.metrics.wear).toBe(2004);
  });

  test("by shaving scales wear after each partial day, and no other", async () => {
    const endgame = { miles: 10, wear_mode: "shave", shave: 0.5 };
    const trip = await drive(6, { ...failing, endgame, rules: { late: ["breakdown.base = 0 if tick == 3"] } });
    expect(daily(trip, "wear")).toEqual([1, 2, 1.5, 1.25, 2.25, 3.25]);
  });

  test("by reset clears wear at the first breakdown, once", async () => {
    const trip = await drive(6, { ...failing, endgame: { miles: 10, wear_mode: "reset" } });
    expect(daily(trip, "wear")).toEqual([1, 2, 0, 1, 2, 3]);
    expect(ledger(trip, "grace")).toEqual([[2, "wear", -3]]);
  });

  test("is not given without a mode", async () => {
    const trip = await drive(4, { ...failing, endgame: { miles: 0, suppression: 1, shave: 0 } });
    expect(daily(trip, "wear")).toEqual([1, 2, 3, 4]);
    expect(trip.metrics.vehicle_breakdowns).toBe(4);
  });
});
