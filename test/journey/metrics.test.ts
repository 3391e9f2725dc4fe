import { readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { uniformAt } from "../support/chacha.ts";
import { cli, cliJson, folder } from "../support/cli.ts";
import { mean, sum } from "../support/fit.ts";
import { replay } from "../support/lab.ts";
import { daily, daysTagged, drive, eventsOf, FAILURES, PAIRS, road, stopsOn } from "./support.ts";

describe("metrics", () => {
  test("match a journey worked out by hand", async () => {
    const trip = await drive(20, {
      route: { miles: 45, milestone_miles: 30, milestone_day: 6 },
      party: { cash: 25, permits: 1 },
      crossing: { detour: 1, detour_min: 2, detour_max: 2 },
      crossings: { ford: { mile: 15, permit: true }, gate: { mile: 35 } },
      bribe: { cost: 10 },
      decks: { road: { every: 2, order: "rotation" } },
      cards: { heron: { deck: "road" }, kite: { deck: "road" } },
      rules: { late: ["delay += tick == 2", "breakdown.base = tick == 3", "crossing.detour = 0 if tick == 3"] },
    });
    expect(daily(trip, "day_miles")).toEqual([10, 5, 5, 0, 5, 10, 10, 0]);
    expect(trip.metrics).toEqual({
      ...{ ticks: 8, days_survived: 8, travel_days: 3, partial_travel_days: 3, non_travel_days: 2, travel_ratio: 0.75 },
      ...{ miles: 45, mpd: 45 / 8, reached_2k_by_150: 1, boss_reached: 1, boss_won: 1, survived: 1 },
      ...{ crossings: 2, detours: 1, crossing_failures: 0, permit_uses: 1, bribe_attempts: 2, bribe_successes: 1 },
      ...{ vehicle_breakdowns: 1, days_with_repair: 1, days_with_camp: 0 },
      ...{ unique_encounters: 2, unique_per_20_days: 5, rotation_events: 1 },
      ...{ health: 100, sanity: 100, supplies: 100, cash: 5, wear: 0 },
    });
  });

  test.each(PAIRS)("of %s can be counted again from its records", async (pair) => {
    const trip = await replay(pair, { where: "detours > 0 and vehicle_breakdowns > 0" });
    const tagged = (...tags) => sum(tags.map((tag) => daysTagged(trip, tag).length));
    expect(trip.metrics).toMatchObject({
      mpd: sum(daily(trip, "day_miles")) / trip.frames.length,
      reached_2k_by_150: +trip.frames.slice(0, 150).some(({ miles }) => miles >= 2000),
      crossings: tagged("crossing_pass", "crossing_detour", "crossing_terminal"),
      detours: tagged("crossing_detour"),
      crossing_failures: tagged("crossing_terminal"),
      permit_uses: tagged("permit"),
      bribe_attempts: tagged("bribe"),
      vehicle_breakdowns: tagged("breakdown"),
      days_with_repair: tagged("field_repair", "mechanic"),
      days_with_camp: tagged("rest", "forage"),
      boss_reached: tagged("boss"),
      unique_encounters: new Set(eventsOf(trip, "card").map(({ id }) => id)).size,
    });
  });

  test.each([
    [[], 1],
    [[70], 0],
  ])("2,000 miles by day 150 allows exactly 150 days: with stops %j", async (stops, reached) => {
    const trip = await drive(160, { travel: { mpd_base: 13.34 }, rules: stopsOn(stops) });
    expect(trip.metrics.reached_2k_by_150).toBe(reached);
  });

  test("in the report are those of the CSV's 100 rows", async () => {
    const cwd = folder();
    const report = await cliJson(["run", "journey/classic-balanced", "--runs", "100", "--csv", "runs.csv"], cwd);
    const rows = csvParse(readFileSync(join(cwd, "runs.csv"), "utf8"));
    const values = (name) => rows.map((row) => +row[name]);
    const ended = (id) => rows.filter(({ ending }) => ending === id).length;
    expect(rows).toHaveLength(100);
    for (const name of rows.columns.slice(2)) expect(report.metrics[name].mean).toBeCloseTo(mean(values(name)), 6);
    for (const [id, { count }] of Object.entries(report.endings)) expect(count).toBe(ended(id));

    const gates = {
      ...{ miles: "miles", days: "ticks", mpd: "mpd", travel_ratio: "travel_ratio" },
      ...{ reach: "boss_reached", win: "boss_won", survival: "survived" },
    };
    const judged = (id) => report.gates.find((gate) => gate.id === id).value;
    for (const [id, name] of Object.entries(gates)) expect(judged(id)).toBeCloseTo(mean(values(name)), 6);
    for (const id of FAILURES.slice(0, 4))
      expect(judged(`${id}_share`)).toBeCloseTo(ended(id) / sum(FAILURES.map(ended)), 6);
  });
});

describe("endings", () => {
  const frost = { frost: { exposure: 50 } };

  test.each([
    ["timeout", 1, {}],
    ["boss_win", 1, { route: { miles: 10 } }],
    ["boss_loss", 1, { route: { miles: 10 }, boss: { base: 0 } }],
    ["sanity", 0, { upkeep: { sanity: 50 } }],
    ["other", 0, { upkeep: { health: 50 } }],
    ["exposure", 0, { weather: frost }],
  ])("%s has survived = %d", async (ending, survived, tables) => {
    expect(await drive(2, tables)).toMatchObject({ ending, metrics: { survived, ticks: 2 } });
  });

  test.each([
    ["exposure", { weather: frost, upkeep: { sanity: 50 } }],
    ["sanity", { upkeep: { health: 50, sanity: 50 } }],
  ])("two failures on one day end in %s, not in a draw", async (ending, tables) => {
    expect((await drive(5, tables)).ending).toBe(ending);
  });

  test("a card can end the run on the day that it is drawn", async () => {
    const tables = { decks: { road: { every: 3 } }, cards: { wolves: { deck: "road", effects: ["health = 0"] } } };
    expect(await drive(9, tables)).toMatchObject({ ending: "other", metrics: { ticks: 3, survived: 0 } });
  });
});

describe("a missed gate", () => {
  // The crossing lets through the 271 lowest of 1,000 rolls. The Wilson interval of that rate is 0.2444 to 0.2994.
  const rolls = Float64Array.from({ length: 1000 }, (_, run) => uniformAt(1, "crossing:gate", run, 0)).sort();

  async function check(level, ...flags) {
    const { text } = road(3, {
      route: { miles: 20 },
      crossing: { terminal: 1 - (rolls[270] + rolls[271]) / 2 },
      crossings: { gate: { mile: 5 } },
      gates: { reach: { value: "rate(boss_reached)", min: 0.3, max: 0.5, level } },
    });
    const { code, stdout } = await cli(["check", "short.json", ...flags], folder({ "short.json": text }));
    return [code, stdout.split("\n")[1]];
  }

  test("prints ERROR with its value, band and interval, and fails the check", async () => {
    expect(await check("error")).toEqual([1, "ERROR reach = 0.271, expected 0.3..0.5 (95% interval 0.244..0.299)"]);
  });

  test("prints WARN at that level, and fails only a strict check", async () => {
    const line = "WARN reach = 0.271, expected 0.3..0.5 (95% interval 0.244..0.299)";
    expect(await check("warn")).toEqual([0, line]);
    expect(await check("warn", "--strict")).toEqual([1, line]);
  });
});
