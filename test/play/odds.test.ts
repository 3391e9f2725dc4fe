import { describe, expect, test } from "vitest";
import { storiesOf } from "../../src/analysis/replay/odds/moves.ts";
import { chanceText, moveText, oddsCsv } from "../../src/analysis/replay/odds-report.ts";
import { replayReport } from "../../src/analysis/replay/report.ts";
import { loaded, replay, run, world } from "../support/lab.ts";
import { plain, ruin } from "./support.ts";

/** Four standard errors of a rate. */
const reach = (rate, n) => 4 * Math.sqrt((rate * (1 - rate)) / n);

test("along a gambler's ruin, the chance of riches is the stake over ten", async () => {
  const { odds, frames, start } = await replay(ruin(), { where: "ticks > 60", odds: true, forks: 1000 });
  const stakes = [start, ...frames].map(({ stake }) => stake / 10);
  for (const { tick, endings } of odds.checkpoints)
    expect(Math.abs(endings.rich.rate - stakes[tick])).toBeLessThanOrEqual(reach(stakes[tick], 1000));
  const ticks = odds.checkpoints.map(({ tick }) => tick);
  expect([ticks[0], ticks.at(-1), ticks.length > 25, ticks.length <= 50]).toEqual([0, frames.length, true, true]);
});

test.each([
  [world('run.max_ticks = 2\nvars.n = 0\nrules.start = ["n = dice(1, 4)"]\nendings.won.when = "n == 4"'), {}],
  ["journey/classic-balanced", {}],
  ["conflict/starter", {}],
  ["nation/starter", { "term.days": 8 }],
])("with no uncertain inputs, the odds at tick 0 are the batch's rates (%#)", async (source, set) => {
  const played = await replay(source, { set, odds: true, forks: 200 });
  // Whatever this run drew is then a constant of the batch.
  const { endings } = await run(source, { set: { ...set, ...played.inputs }, runs: 400 });
  for (const [id, chance] of Object.entries(played.odds.checkpoints[0].endings))
    expect(chance.low <= endings[id].high && chance.high >= endings[id].low, id).toBe(true);
});

/** One toss at tick 137 settles it, and the run goes on to tick 399. */
const FATE = world(`
  run.max_ticks = 400
  vars = { lucky = 0, rain = 0 }
  incidents.omen = { when = "tick == 137", chance = 1, on_start = ["lucky = chance(0.5)"], text = "An omen." }
  incidents.shower = { chance = 0.2, on_start = ["rain += 1"] }
  endings.won.when = "ticks == 400 and lucky"`);

test("a turning point is narrowed to its tick, and told with its cause", async () => {
  const played = await replay(FATE, { where: "ended(won)", odds: true, forks: 200 });
  const [turn, ...others] = played.odds.turningPoints;
  expect([turn, others]).toMatchObject([{ from: 137, to: 138, ending: "won", b: 1 }, []]);
  expect(turn.events.map((index) => played.events[index].text)).toContain("An omen.");
  expect(replayReport(played, { paint: plain, tickName: "tick" })).toMatch(
    /An omen\.[^T]*Turning point: won rises from [45]/,
  );
  expect(oddsCsv(played)).toContain("\n400,,won,1,1,1\n");
});

/** The ambush of tick 5 settles it. Meanwhile a cough ends, a flag turns and a coin is found. */
const AMBUSH = world(`
  run.max_ticks = 9
  vars = { hp = { start = 100, max = 100 }, coins = 50, side = { start = 0, record = false } }
  rules.tick = ["hp -= 1", "hp -= 60 if tick == 5 and chance(0.5)", "coins += 1", "side = 1 - side"]
  incidents.cough = { when = "tick == 3", chance = 1, duration = 2, on_tick = ["hp -= 1"] }
  endings.lost.when = "ticks == 9 and hp < 50"`);

test.each([undefined, "coins"])("a turning point lists the largest change and its cause (why: %s)", async (why) => {
  const played = await replay(AMBUSH, { where: "ended(lost)", odds: true, forks: 100, why });
  expect(played.events).toContainEqual(expect.objectContaining({ tick: 5, type: "incident.resolved" }));
  const [before, after] = [4, 5].map((tick) => played.frames[tick].hp);
  const changes = [{ name: "hp", from: before, to: after, causes: [{ key: "rules.tick.1", amount: -60 }] }];
  expect(played.odds.turningPoints).toMatchObject([{ from: 5, changes, events: [] }]);
  expect(replayReport(played, { paint: plain, tickName: "tick" })).toContain(
    `- hp ${before} → ${after}\n      -60 by rules.tick: hp -= 60 if`,
  );
});

test("a small fighter's death outranks a large one's scratch, and the end of a timed effect", async () => {
  const source = world(`
    run.max_ticks = 6
    params.zeal = 1
    kinds.unit.vars.hp = 1
    entities = { boss = { kind = "unit", vars.hp = 1000 }, page = { kind = "unit", vars.hp = 20 } }
    rules.tick = ["zeal *= 9 for 2 if tick == 1", "entities.boss.hp -= 30", "entities.page.hp = 0 if tick == 3 and chance(0.5)"]
    endings.lost.when = "ticks == 6 and entities.page.hp == 0"`);
  const { odds } = await replay(source, { where: "ended(lost)", odds: true, forks: 100 });
  expect(odds.turningPoints[0].changes.map(({ name }) => name)).toEqual(["entities.page.hp", "entities.boss.hp"]);
});

test("a region that changes hands is told by name, and a tick in which nothing changed says so", async () => {
  const source = "conflict/skirmish";
  const played = await replay(source, {});
  const { document } = await loaded(source);
  const { tick, region, faction } = played.events.find(({ type }) => type === "capture");
  expect(storiesOf(played, played, document)(tick, tick + 1).changes).toContainEqual(
    expect.objectContaining({ name: `regions.${region}.control`, to: faction }),
  );

  const spared = world(`
    run.max_ticks = 3
    vars.hp = 1
    rules.tick = ["hp = 0 if tick == 1 and chance(0.5)"]
    endings.lost.when = "hp == 0"`);
  const quiet = await replay(spared, { where: "ended(timeout)", odds: true, forks: 100 });
  expect(replayReport(quiet, { paint: plain, tickName: "tick" })).toContain("  - No value changed");
});

test("a replay prints the digits that tell close figures apart", async () => {
  const source = world(`
    run.max_ticks = 1
    vars = { rate = 1.00001, year = 2024.51, tiny = 0.000123456 }
    rules.tick = ["rate += 0.00002", "year += 0.02", "tiny *= 2"]`);
  const report = replayReport(await replay(source), { paint: plain, tickName: "tick" });
  const changes = ["rate 1.00001 -> 1.00003", "year 2024.51 -> 2024.53", "tiny 0.0001235 -> 0.0002469"];
  for (const text of [...changes, "rate 1.00003", "year 2,024.53"]) expect(report).toContain(text);
  expect(moveText({ name: "rate", from: 1.00001, to: 1.00003 })).toBe("rate 1.00001 → 1.00003");
  expect(chanceText({ rate: 0.00123, low: 0.00116, high: 0.0013 })).toBe("0.123%");
});

test("the forks keep the run's inputs, and report their own failures", async () => {
  const source = world(`
    run.max_ticks = 3
    params.gift = 0
    uncertain."params.gift" = "chance(0.5)"
    vars.n = 0
    rules.tick = ["n += 1 / chance(0.9)"]
    endings.won.when = "ticks == 3 and gift"`);
  const { odds } = await replay(source, { where: "ended(won)", odds: true });
  expect(odds.checkpoints[0].endings.timeout.count).toBe(0);
  const failed = odds.checkpoints.reduce((sum, { endings }) => sum + endings.error.count, 0);
  expect(odds.errors).toMatchObject([{ count: failed, message: "division by zero", key: "rules.tick.0" }]);
});

test("progress rises to its total, and a signal stops it", async () => {
  const seen = [];
  await replay(FATE, { odds: true, change: { lucky: 1 }, forks: 20, onProgress: (progress) => seen.push(progress) });
  expect(seen.every(({ done }, index) => index === 0 || done > seen[index - 1].done)).toBe(true);
  expect(seen.at(-1).done).toBe(seen[0].runs);
  const controller = new AbortController();
  const options = { odds: true, forks: 1e5, signal: controller.signal, onProgress: () => controller.abort() };
  await expect(replay(FATE, options)).rejects.toThrow("aborted");
});

describe("a change", () => {
  test("to the coin gives the odds of an unfair gambler's ruin, from the stake at that tick", async () => {
    const options = { where: "ticks > 9", at: 7, change: { "params.p": 0.6 }, forks: 3000 };
    const { whatIf, frames } = await replay(ruin(), options);
    const [fair, unfair] = [frames[6].stake / 10, (1 - (2 / 3) ** frames[6].stake) / (1 - (2 / 3) ** 10)];
    expect(Math.abs(whatIf.endings.rich.a - fair)).toBeLessThan(reach(fair, 3000));
    expect(Math.abs(whatIf.endings.rich.b - unfair)).toBeLessThan(reach(unfair, 3000));
  });

  test("of nothing moves nothing, and leaves the run and its odds as they were", async () => {
    const options = { run: 3, odds: true, forks: 30 };
    const { whatIf, ...rest } = await replay(ruin(), { ...options, at: 2, change: { p: 0.5 } });
    expect(rest).toEqual(await replay(ruin(), options));
    expect(whatIf.endings.rich).toMatchObject({ difference: 0, b: rest.odds.checkpoints[2].endings.rich.rate });
  });

  test.each([
    [FATE, 0, { "incidents.omen.chance": 0 }, "won", 0],
    [FATE, 138, { lucky: 1 }, "won", 1],
    [ruin(), 0, { stake: 20 }, "rich", 1],
    [world('params.n = 0\nvars.m = "n"\nendings.won.when = "m"'), 0, { n: 1 }, "won", 1],
    [world('tables.t = [[1, 0]]\nendings.won.when = "lookup(t, 1)"'), 9, { "tables.t.0.1": 1 }, "won", 1],
  ])("reaches any number (%#)", async (source, at, change, ending, chance) => {
    expect((await replay(source, { at, change, forks: 20 })).whatIf.endings[ending].b).toBe(chance);
  });

  test.each([
    [AMBUSH, { hp: 500, coins: 500 }, { hp: 100 }],
    ["journey/classic", { health: 500, supplies: 20.5, cash: -5 }, { health: 100, cash: 0 }],
    ["conflict/starter", { "factions.blue.forces.foot.morale": 7 }, { "factions.blue.forces.foot.morale": 1 }],
  ])("that a bound cuts off says so (%#)", async (source, change, cutOff) => {
    const played = await replay(source, { at: 2, change, forks: 2 });
    expect(played.whatIf.cutOff).toEqual(cutOff);
    for (const [path, value] of Object.entries(cutOff))
      expect(replayReport(played, { paint: plain, tickName: "tick" })).toContain(`A bound holds ${path} at ${value},`);
  });

  test("to a key that the scenario leaves out says so", async () => {
    const change = { "incidents.storm.chance": 1 };
    await expect(replay(world("[incidents.storm]"), { change })).rejects.toThrow("leaves this key out");
  });

  test.each([
    [{ change: { "travel.mpd_bse": 9 } }, 'did you mean "travel.mpd_base"?'],
    [{ change: { mpd_base: 9 } }, 'did you mean "travel.mpd_base"?'],
    [{ change: { "travel.zzzz": 9 } }, "the nearest are travel."],
    [{ change: { "travel.mpd_base": -1 } }, "not -1"],
    [{ change: { "travel.mpd_min": 99 } }, "mpd_max"],
    [{ change: { ticks: 3 } }, "change ticks: "],
    [{ change: {} }, "at least one path"],
    [{ change: { "travel.mpd_base": 13 }, at: 9999 }, "no tick 9999"],
    [{ at: 3 }, "needs a change"],
    [{ forks: 3 }, "only with odds or a change"],
  ])("%j is refused", async (options, cause) => {
    await expect(replay("journey/classic-balanced", options)).rejects.toThrow(cause);
  });
});
