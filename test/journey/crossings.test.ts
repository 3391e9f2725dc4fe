import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { uniformAt } from "../support/chacha.ts";
import { expectCounts, expectRate, sum } from "../support/fit.ts";
import { columns, run } from "../support/lab.ts";
import {
  between,
  daily,
  drive,
  eventsOf,
  expectWithin,
  forAll,
  ledger,
  road,
  runBuilt,
  STRATEGIES,
} from "./support.ts";

const ODDS = { detour: 0.3, terminal: 0.2, detour_min: 1, detour_max: 4 };
const FORD = { crossing: ODDS, crossings: { ford: { mile: 5, permit: true } } };
const BRIBE = { cost: 10, terminal_cut: 0.5, detour_cut: 0.25, diminishing: 1 };

/** The days that a roll costs, or "terminal", when the bands lie in the order pass, detour, terminal. */
function outcomeOf(roll, detour, terminal) {
  const pass = 1 - detour - terminal;
  if (roll < pass) return 0;
  return roll < pass + detour ? 1 + Math.floor((4 * (roll - pass)) / detour) : "terminal";
}

/** The counts of passes, detours and terminal outcomes, where each run has one crossing. */
async function outcomes(tables, runs) {
  const { metrics, endings } = await run(road(1, tables), { runs });
  const detours = Math.round(metrics.detours.mean * runs);
  return { counts: [runs - detours - endings.crossing.count, detours, endings.crossing.count], metrics };
}

describe("one draw", () => {
  test.each([
    ["plain odds", {}, 0.3, 0.2],
    ["a riskier place", { crossings: { ford: { mile: 5, risk: 2 } } }, 0.3, 0.4],
    ["a bribe", { party: { cash: 10 }, bribe: BRIBE }, 0.225, 0.1],
    ["a permit", { party: { permits: 1 } }, 0.3 / 0.8, 0],
    ["a bribe and then a permit", { party: { cash: 10, permits: 1 }, bribe: BRIBE }, 0.225 / 0.9, 0],
  ])("settles the outcome and the detour's length, with %s", async (_, tables, detour, terminal) => {
    const runs = await columns(road(8, { ...FORD, ...tables }), { runs: 1000, seed: "ford" });
    const found = runs.ending.map((ending, run) =>
      ending === "crossing" ? "terminal" : runs.partial_travel_days[run],
    );
    expect(found).toEqual(
      found.map((_, run) => outcomeOf(uniformAt("ford", "crossing:ford", run, 0), detour, terminal)),
    );
    expect(new Set(found).size).toBe(terminal > 0 ? 6 : 5);
    expect(new Set(runs.crossings)).toEqual(new Set([1]));
  });
});

describe("a permit", () => {
  test("rules out the terminal outcome, whatever the odds and the seed", () =>
    forAll({ terminal: between(0, 1), share: between(0, 1), seed: fc.nat() }, async ({ terminal, share, seed }) => {
      const crossing = { terminal, detour: share * (1 - terminal) };
      const { metrics } = await run(road(3, { ...FORD, crossing, party: { permits: 1 } }), { runs: 200, seed });
      expect([metrics.crossing_failures.max, metrics.permit_uses.min]).toEqual([0, 1]);
    }));

  test("is kept where it is not honoured, and spent where it is", async () => {
    const crossings = { a: { mile: 5, risk: 0 }, b: { mile: 15, permit: true }, c: { mile: 25, permit: true } };
    const trip = await drive(5, { crossings, crossing: { terminal: 1 }, party: { permits: 1 } });
    expect(daily(trip, "tags")).toEqual(["crossing_pass", "crossing_pass permit", "crossing_terminal"]);
    expect(ledger(trip, "permit")).toEqual([[1, "permits", -1]]);
  });
});

describe("a bribe", () => {
  test("moves its cuts into the pass band, over 100,000 crossings", async () => {
    const honest = await outcomes(FORD, 100_000);
    const bribing = await outcomes({ ...FORD, party: { cash: 10 }, bribe: BRIBE }, 100_000);
    expectCounts(honest.counts, [0.5, 0.3, 0.2]);
    expectCounts(bribing.counts, [0.675, 0.225, 0.1]);
    expect(bribing.metrics.bribe_successes.mean).toBeCloseTo(bribing.counts[0] / 100_000, 9);
  });

  test("is weaker for each one before it", async () => {
    const crossings = { a: { mile: 5 }, b: { mile: 15 }, c: { mile: 25 } };
    const tables = { crossings, crossing: { terminal: 0.4 }, party: { cash: 30 }, bribe: BRIBE };
    const runs = await columns(road(3, tables), { runs: 30_000 });
    for (const earlier of [0, 1, 2]) {
      const arrived = runs.crossings.filter((count) => count > earlier).length;
      const refused = sum(runs.crossing_failures.filter((_, run) => runs.crossings[run] === earlier + 1));
      expectRate(refused, arrived, 0.4 * (1 - 0.5 / (1 + earlier)));
    }
  });

  test.each([
    [40, [[0, "cash", -10]]],
    [39, []],
  ])("is paid only if the reserve of 30 remains: with %d", async (cash, debits) => {
    const trip = await drive(1, { ...FORD, party: { cash }, bribe: BRIBE, strategy: { bribe_reserve: 30 } });
    expect(ledger(trip, "bribe")).toEqual(debits);
    expect(trip.metrics.bribe_attempts).toBe(debits.length);
  });
});

describe("the days of a crossing", () => {
  const crossings = { ford: { mile: 15 } };

  test.each([
    ["partial", [10, 5, 5, 5, 10]],
    ["non_travel", [10, 0, 0, 0, 10]],
  ])("a detour of %s days begins at once, and clears the crossing", async (detour_day, miles) => {
    const trip = await drive(5, { crossings, crossing: { detour: 1, detour_min: 3, detour_max: 3, detour_day } });
    expect(daily(trip, "day_miles")).toEqual(miles);
    expect(daily(trip, "tags")).toEqual(["", "crossing_detour detour", "detour", "detour", ""]);
  });

  test("a terminal outcome ends the run short of the crossing", async () => {
    const trip = await drive(5, { crossings, crossing: { terminal: 1 } });
    expect(daily(trip, "kind")).toEqual(["travel", "non_travel"]);
    expect(trip).toMatchObject({ ending: "crossing", metrics: { miles: 10, crossing_failures: 1, survived: 0 } });
  });

  test("crossings come one a day in the order of the road, and all before the boss", async () => {
    const trip = await drive(9, {
      route: { miles: 10 },
      crossings: { a: { mile: 9 }, b: { mile: 2 }, c: { mile: 10 } },
    });
    expect(eventsOf(trip, "crossing").map(({ tick, crossing }) => `${tick} ${crossing}`)).toEqual([
      "0 b",
      "1 a",
      "2 c",
    ]);
    expect(eventsOf(trip, "boss")).toMatchObject([{ tick: 3 }]);
  });
});

describe.each([
  ["classic", 0.01, 0.12],
  ["deep", 0.12, 0.16],
])("on the %s road", (family, low, high) => {
  test.each(STRATEGIES)(`${low} to ${high} of the %s player's crossings are terminal`, async (strategy) => {
    const { metrics } = await runBuilt(`journey/${family}-${strategy}`, { runs: 5000 });
    expectWithin(metrics.crossing_failures.mean / metrics.crossings.mean, low, high);
  });
});
