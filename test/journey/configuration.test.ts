import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { journeySchema } from "../../src/models/journey/schema.ts";
import { valueAt } from "../../src/scenario/data.ts";
import { rangeAt } from "../../src/scenario/shape.ts";
import { cli, cliJson, folder, ROOT } from "../support/cli.ts";
import { journey, loaded, refusal, replay, run } from "../support/lab.ts";
import { keyPaths, TABLES, tablesOf } from "./support.ts";

describe("loading", () => {
  test("reads one scenario from TOML, JSON and YAML", async () => {
    const sources = [
      journey('extends = ["journey/deep"]\ntravel.mpd_base = 13'),
      journey({ extends: ["journey/deep"], travel: { mpd_base: 13 } }),
      { name: "test.yaml", text: "extends: [journey/deep]\ntravel:\n  mpd_base: 13\n" },
    ];
    const [toml, json, yaml] = await Promise.all(sources.map(async (source) => (await loaded(source)).document));
    expect(toml.travel).toMatchObject({ mpd_base: 13, mpd_min: 8 });
    expect([json, yaml]).toEqual([toml, toml]);
  });

  test("reads back what show --json prints, to the same runs", async () => {
    const shown = await cliJson(["show", "journey/deep-conservative"]);
    const saved = await run({ name: "saved.json", text: JSON.stringify(shown) });
    const original = await run("journey/deep-conservative");
    expect([saved.digest, saved.scenario, saved.gates]).toEqual([original.digest, original.scenario, original.gates]);
  });

  test("refuses a newer format", async () => {
    const cwd = folder({ "next.toml": 'format = 2\nextends = ["journey/classic"]\n' });
    const { code, stderr } = await cli(["run", "next.toml"], cwd);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^next\.toml:1:10: format: format 2 is newer than/);
  });

  test("fills what is missing with a road on which nothing happens", async () => {
    // 2,000 miles at 14 a day take 143 days, and the boss takes one more.
    expect(await replay(journey({}))).toMatchObject({
      ending: "boss_win",
      metrics: { ticks: 144, miles: 143 * 14, travel_days: 143, health: 100, sanity: 100, supplies: 100, wear: 0 },
    });
  });

  test.each([
    [{ travel: { mpd_min: 20, mpd_max: 10 } }, "travel.mpd_min (20) must not be above travel.mpd_max (10)"],
    [{ travel: { mpd_max: 10 } }, "travel.mpd_base (14) must not be above travel.mpd_max (10)"],
    [{ party: { supplies: 150 } }, "party.supplies (150) must not be above party.max_supplies (100)"],
    [{ strategy: { meagre_below: 0.6, hearty_above: 0.5 } }, "must not be above strategy.hearty_above"],
    [{ crossing: { detour_min: 3, detour_max: 2 } }, "must not be above crossing.detour_max"],
    [{ crossing: { detour: 0.7, terminal: 0.4 } }, "crossing.detour + crossing.terminal comes to 1.1"],
    [{ upkeep: { factor_min: 2, factor_max: 1 } }, "must not be above upkeep.factor_max"],
    [{ camp: { forage_min: 5 } }, "must not be above camp.forage_max"],
    [{ boss: { min: 0.9, max: 0.1 } }, "must not be above boss.max"],
    [{ route: { weather: "a" }, weather: { a: { next: { b: 0.6, c: 0.6 } }, b: {}, c: {} } }, "comes to 1.2"],
    [{ weather: { fair: { next: { fiar: 0.1 } } } }, "weather.fair.next.fiar"],
    [{ weather: { fair: {}, foul: {} } }, "route.weather: is missing"],
  ])("refuses the contradiction in %j", async (tables, message) => {
    expect(await refusal(journey(tables))).toEqual([expect.stringContaining(message)]);
  });

  test("warns of a crossing beyond the end of the route", async () => {
    const { warnings } = await loaded(journey({ crossings: { far: { mile: 2001 } } }));
    expect(warnings).toMatchObject([{ message: expect.stringContaining("beyond the end of the route") }]);
  });

  test.each(["miles += 100", "boss_won = 1", "endgame = 1", "party.health = 5"])(
    "refuses to write %s",
    async (statement) => {
      expect(await refusal(journey({ rules: { tick: [statement] } }))).toEqual([expect.stringContaining("rules.tick")]);
    },
  );
});

describe("every key", () => {
  const ENTRIES = { weather: "storm", "weather.storm.next": "clear", parts: "tyre", crossings: "ferry" };

  // The balanced player, made to use every pace and diet and to meet every bound.
  const BUSY = {
    "strategy.blitz_above": 0.8,
    "strategy.hearty_above": 0.8,
    "strategy.steady_above_wear": 3,
    "strategy.rest_below_health": 0.4,
    "travel.mpd_min": 12,
    "travel.mpd_max": 17,
    "upkeep.factor_min": 1.05,
    "upkeep.factor_max": 1.3,
    "endgame.stop_cap": 1,
  };

  // What a key or a table needs besides, to come into play.
  const NEEDS = {
    "endgame.shave": { "endgame.wear_mode": "shave" },
    boss: { "route.miles": 600, "boss.base": 0.1, "boss.sanity": 0.25, "boss.min": 0.4 },
  };

  test("that holds a number changes some result", async () => {
    const { document } = await loaded("journey/classic-balanced", { set: BUSY });
    const busy = journey(tablesOf(document));
    /** The digest, or null if these settings contradict each other. */
    const digestWith = (set) =>
      run(busy, { set, runs: 150 }).then(
        ({ digest }) => digest,
        (error) => (error.problems ? null : Promise.reject(error)),
      );
    const usual = await digestWith({});
    // The control: a key that is out of use must leave the digest alone.
    expect(await digestWith({ "endgame.shave": 0.5 })).toBe(usual);

    async function matters(path) {
      const { low, high, whole } = rangeAt(journeySchema, path);
      const key = path.join(".");
      const needs = NEEDS[key] ?? NEEDS[path[0]];
      const before = needs ? await digestWith(needs) : usual;
      const value = needs?.[key] ?? valueAt(document, path);
      for (const moved of [value / 2, value * 0.9, value * 1.5, value + 1]) {
        const legal = Math.min(Math.max(whole ? Math.round(moved) : moved, low), high);
        if (![before, null].includes(await digestWith({ ...needs, [key]: legal }))) return true;
      }
      return false;
    }

    const numeric = TABLES.flatMap((table) => keyPaths([table], (path) => ENTRIES[path.join(".")])).filter(
      (path) => path.at(-1) !== "name" && rangeAt(journeySchema, path),
    );
    expect(numeric.length).toBeGreaterThan(90);
    const ignored = [];
    for (const path of numeric) if (!(await matters(path))) ignored.push(path.join("."));
    expect(ignored).toEqual([]);
  });

  test("is in the manual under its own table, with its default", async () => {
    const page = readFileSync(join(ROOT, "docs/journey.md"), "utf8").replace(/ +/g, " ");
    const entry = { ID: {} };
    const optional = { mechanic: {}, bribe: {}, endgame: {}, camp: {} };
    const named = { weather: entry, parts: entry, crossings: { ID: { mile: 0 } } };
    const defaults = journeySchema.parse({ format: 1, model: "journey", ...optional, ...named });
    const rowOf = (path) => {
      const key = path.join(".").replace(/^(pace|diet)\.\w+/, "$1.ID");
      const value = key === "crossings.ID.mile" ? "required" : (valueAt(defaults, path) ?? "none");
      return `| \`${key}\` | ${value.toLocaleString("en")} |`;
    };
    const rows = TABLES.flatMap((table) => keyPaths([table], () => "ID")).map(rowOf);
    expect(rows.filter((row) => !page.includes(row))).toEqual([]);

    const { metrics } = await replay(journey({}));
    expect(Object.keys(metrics).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  });
});
