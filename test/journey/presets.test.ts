import { describe, expect, test } from "vitest";
import { listPresets } from "../../src/presets.ts";
import { cli, folder } from "../support/cli.ts";
import { mean } from "../support/fit.ts";
import { columns, journey, loaded, run } from "../support/lab.ts";
import { FAILURES, PAIRS, runBuilt, STRATEGIES } from "./support.ts";

const missed = ({ gates }) => gates.filter(({ passed }) => !passed);

describe("the gates", () => {
  const pacing = { miles: "1900..2100", days: "84..180", mpd: "10..20", travel_ratio: "0.9.." };
  const everywhere = { ...pacing, terminal_rate: "..0.12", bribe_success: "warn 0.7.." };
  const shares = Object.fromEntries(FAILURES.slice(0, 4).map((id) => [`${id}_share`, "warn ..0.5"]));
  const deep = { terminal_rate: "warn 0.08..0.18", reach: "warn 0.15..0.75", win: "warn 0.1..0.525" };
  const own = {
    "journey/classic-balanced": { reach: "0.3..0.5", win: "0.2..0.35", survival: "0.6..0.8", ...shares },
    "journey/classic-aggressive": { survival: "warn ..0.8" },
    "journey/classic-conservative": { win: "warn ..0.4" },
    "journey/classic-resource-manager": { win: "warn ..0.4" },
  };

  // The bands are repeated here so that a preset cannot pass by having one widened.
  test.each(PAIRS)("of %s are the intended bands, and all hold", async (pair) => {
    const result = await run(pair);
    const bands = result.gates.map(({ id, level, min, max }) => [
      id,
      `${level === "warn" ? "warn " : ""}${min ?? ""}..${max ?? ""}`,
    ]);
    expect(Object.fromEntries(bands)).toEqual({ ...everywhere, ...(own[pair] ?? deep) });
    expect(missed(result)).toEqual([]);
    expect(result.errors).toEqual([]);
  });

  test.each(PAIRS)("of %s hold at 10,000 runs, with the errors clear of the luck of 1,000", async (pair) => {
    const result = await runBuilt(pair, { runs: 10_000 });
    expect(missed(result)).toEqual([]);
    for (const { id, value, low, high, min, max } of result.gates.filter(({ level }) => level === "error")) {
      const errorOfThousand = ((high - low) / 2 / 1.96) * Math.sqrt(10);
      expect(Math.min(value - (min ?? -Infinity), (max ?? Infinity) - value) / errorOfThousand, id).toBeGreaterThan(3);
    }
  });

  test("of journey/classic-balanced hold on 20 seeds", async () => {
    for (let seed = 101; seed <= 120; seed++) {
      expect(missed(await runBuilt("journey/classic-balanced", { seed, runs: 1000 })), `seed ${seed}`).toEqual([]);
    }
  });

  test.each([177, 183])("of journey/classic-balanced hold with a limit of %d days, clear of noise", async (limit) => {
    const { gates } = await runBuilt(journey({ extends: ["journey/classic-balanced"], run: { max_ticks: limit } }), {
      runs: 10_000,
    });
    expect(gates.filter(({ passed, withinNoise }) => !passed || withinNoise)).toEqual([]);
  });

  test("on the failure mix have a value when no run fails", async () => {
    const { gates } = await run("journey/classic-balanced", { set: { "run.max_ticks": 1 }, runs: 10 });
    expect(gates.filter(({ id }) => id.endsWith("_share")).map(({ value }) => value)).toEqual([0, 0, 0, 0]);
  });
});

describe("the classic journey", () => {
  test("fails in all five ways, and mostly in its second half", async () => {
    const { ending, miles } = await columns("journey/classic-balanced");
    expect(new Set(ending)).toEqual(new Set([...FAILURES, "boss_win", "boss_loss", "timeout"]));
    const failedAt = miles.filter((_, run) => FAILURES.includes(ending[run]));
    expect(mean(failedAt.map((mile) => +(mile > 1100)))).toBeGreaterThan(0.9);
  });

  test("draws each of its 39 cards and starts each of its 6 orders and 4 seasons", async () => {
    const { cards, incidents } = (await loaded("journey/classic")).document;
    const ids = [...Object.keys(cards), ...Object.keys(incidents)];
    const metrics = Object.fromEntries(ids.map((id) => [`seen_${id}`, `times(${id}) > 0`]));
    const result = await run(journey({ extends: ["journey/classic-balanced"], metrics }));
    expect([cards, incidents].map((table) => Object.keys(table).length)).toEqual([39, 10]);
    expect(ids.filter((id) => result.metrics[`seen_${id}`].mean < 0.05)).toEqual([]);
  });

  test("is steadier in speed and safer than the deep one", async () => {
    const [classic, deep] = await Promise.all(["classic", "deep"].map((family) => run(`journey/${family}-balanced`)));
    expect(deep.metrics.mpd.sd).toBeGreaterThan(classic.metrics.mpd.sd);
    expect(deep.metrics.survived.mean).toBeLessThan(classic.metrics.survived.mean);
  });
});

describe("the strategies", () => {
  const arrivals = {
    arrival: { value: "ticks", when: "boss_reached" },
    passed_by: "miles >= route.miles and not boss_reached",
  };
  const results = async (family) => {
    const play = (strategy) =>
      runBuilt(journey({ extends: [`journey/${family}-${strategy}`], metrics: arrivals }), { runs: 10_000 });
    const all = [];
    for (const strategy of STRATEGIES) all.push([strategy, (await play(strategy)).metrics]);
    return Object.fromEntries(all);
  };

  test("differ on the classic road as their names say, and arrive over weeks", async () => {
    const { balanced, aggressive, conservative, "resource-manager": hoarder } = await results("classic");
    expect(balanced.arrival.p90 - balanced.arrival.p10).toBeGreaterThanOrEqual(20);
    expect(conservative.arrival.mean - aggressive.arrival.mean).toBeGreaterThanOrEqual(7);
    expect(conservative.mpd.mean).toBeLessThan(balanced.mpd.mean);
    expect(aggressive.crossing_failures.mean).toBeGreaterThan(balanced.crossing_failures.mean);
    for (const metric of ["survived", "boss_won"])
      expect(aggressive[metric].mean).toBeLessThan(balanced[metric].mean - 0.02);
    for (const careful of [conservative, hoarder])
      for (const metric of ["survived", "boss_reached"])
        expect(careful[metric].mean).toBeGreaterThan(balanced[metric].mean + 0.02);
    expect(hoarder.cash.mean).toBeGreaterThan(balanced.cash.mean);
    for (const { passed_by } of [balanced, aggressive, conservative, hoarder]) expect(passed_by.max).toBe(0);
  });

  test("keep the win rare, even with the best thresholds that a search found", async () => {
    const strategy = {
      ...{ blitz_above: 0.35, heated_above: 0.37, steady_above_wear: 6.8, meagre_below: 0, hearty_above: 0.63 },
      ...{
        rest_below_health: 0.37,
        rest_below_sanity: 0.55,
        forage_below: 1,
        bribe_reserve: 155,
        mechanic_from_wear: 20,
      },
    };
    const { metrics } = await runBuilt(journey({ extends: ["journey/classic-balanced"], strategy }), { runs: 10_000 });
    expect(metrics.boss_won.mean).toBeLessThan(0.4);
  });
});

test("there are four overlays, and every preset has a summary", async () => {
  const presets = (await listPresets()).filter(({ name }) => name.startsWith("journey/"));
  const overlays = presets.flatMap(({ name }) => name.split("/overlays/").slice(1));
  expect(overlays).toEqual(STRATEGIES.toSorted());
  expect(presets.filter(({ summary }) => !summary.endsWith("."))).toEqual([]);
});

test("the starter file passes a strict check", async () => {
  const cwd = folder();
  expect((await cli(["init", "journey", "--out", "mine.toml"], cwd)).code).toBe(0);
  expect(await cli(["check", "mine.toml", "--strict"], cwd)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Passed"),
  });
});
