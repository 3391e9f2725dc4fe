// Tables with columns, written out or from a sheet, and what they cost a run.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Column } from "../../src/generated/layout.ts";
import { columns, lab, loaded, refusal, run, world } from "../support/lab.ts";
import { loadWith, refusalWith, stateBytes } from "./support.ts";

const LEVELS = "Level,XP,Max HP,Title\n1,0,10,Novice\n2,300,18.5,Adept\n4,2700,30,Master\n";
const RULES = `
run.max_ticks = 2
params.level = 2
metrics.xp = "lookup(levels.xp, level, -1)"
metrics.hp = "interpolate(tables.levels.max_hp, 3)"
`;
const FROM = `${RULES}tables.levels = { from = "./levels.csv", ignore = ["title"] }\n`;
const WRITTEN = `${RULES}tables.levels = { columns = ["level", "xp", "max_hp"], rows = [[1, 0, 10], [2, 300, 18.5], [4, 2700, 30]] }\n`;

const levels = (more = "", options = {}, sheet = LEVELS) => loadWith(FROM + more, { "levels.csv": sheet }, options);
const meansOf = async (scenario) => {
  const { metrics } = await lab.run(await scenario, { runs: 2 });
  return [metrics.xp.mean, metrics.hp.mean];
};

test("a table from a sheet is the table written out, however it was saved", async () => {
  expect(await meansOf(levels())).toEqual([300, 24.25]);
  const { hash } = await lab.loadScenario(world(WRITTEN));
  const saved = "Levels;v 2\n\n;LEVEL;xp;;max hp;title\n;1;0;;10;\n;;;;;a note\n;2;300;;18,5;\n;4;2.700;;30;\n";
  expect([(await levels()).hash, (await levels("", {}, saved)).hash]).toEqual([hash, hash]);
});

test("a cell can be set, swept, tuned and drawn", async () => {
  const cell = "tables.levels.rows.1.1";
  expect(await meansOf(levels("", { set: { [cell]: 7 } }))).toEqual([7, 24.25]);

  const { points } = await lab.sweep(await levels(), { vary: [`${cell}=100:200:3`], metrics: ["xp"], runs: 2 });
  expect(points.map(({ metrics }) => metrics.xp.mean)).toEqual([100, 150, 200]);

  const tunable = `tune."${cell}" = [0, 1000]\ngates.xp = { value = "mean(xp)", min = 500, max = 520 }`;
  const { changes } = await lab.tune(await levels(tunable), { runs: 10 });
  expect(changes).toEqual([expect.objectContaining({ path: cell, to: expect.closeTo(510, -1.4) })]);

  const drawn = await columns(world(`${WRITTEN}uncertain."${cell}" = "uniform(0, 1)"`), { runs: 50 });
  expect(drawn.xp).toEqual(drawn[cell]);
  expect(new Set(drawn.xp).size).toBe(50);
});

test("a draw of a cell makes what reads its column random, and no other", async () => {
  const { compiled } = await loaded(world(`${WRITTEN}uncertain."tables.levels.rows.1.1" = "chance(0.000001)"`));
  expect(compiled.columns.metrics.map((name, at) => [name, compiled.isRandom(Column.FirstMetric + at)])).toEqual([
    ["hp", false],
    ["ticks", false],
    ["xp", true],
  ]);
});

test("a key that is moved out of order is still found", async () => {
  const key = "tables.levels.rows.0.0";
  const set = { "params.level": 9 };
  const { points } = await lab.sweep(await levels("", { set }), { vary: [`${key}=8:9:2`], metrics: ["xp"], runs: 2 });
  expect(points.map(({ metrics }) => metrics.xp.mean)).toEqual([-1, 0]);
  for (const moved of [`uncertain."${key}" = "9"`, `rules.start = ["${key} = 9"]`])
    expect((await meansOf(levels(moved, { set })))[0]).toBe(0);
});

test("sorted or not, a search finds what a scan of the rows does", async () => {
  const keys = fc.uniqueArray(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 24 });
  const property = fc.asyncProperty(keys, fc.boolean(), async (given, isSorted) => {
    const rising = given.toSorted((a, b) => a - b);
    const rows = (isSorted ? rising : given).map((key) => [key, key * key]);
    const metrics = { found: "lookup(t, x, -1)", between: "interpolate(t, x)" };
    const scenario = world({
      run: { max_ticks: 1 },
      vars: { x: "dice(1, 90) / 2 - 23" },
      tables: { t: rows },
      metrics,
    });
    const { x, found, between } = await columns(scenario, { runs: 100 });
    expect(found).toEqual(x.map((key) => (given.includes(key) ? key * key : -1)));
    const chord = (key) => {
      const [low, high] = [rising.findLast((one) => one <= key), rising.find((one) => one > key)];
      return low === undefined || high === undefined ? (low ?? high) ** 2 : (low + high) * key - low * high;
    };
    expect(between).toEqual(x.map((key) => expect.closeTo(chord(key), 9)));
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
});

test("only a column that a run can change is copied for each run", async () => {
  const rows = Array.from({ length: 1000 }, (_, key) => [key, key, key]);
  const tables = { wide: { columns: ["a", "b", "c"], rows }, pairs: rows.map((row) => row.slice(1)) };
  const metrics = { m: "lookup(wide.c, 1) + lookup(pairs, 1)" };
  const bare = await stateBytes({ metrics: { m: "1" } });
  expect(await stateBytes({ tables, metrics })).toBe(bare);
  const drawn = await stateBytes({ tables, metrics, uncertain: { "tables.wide.rows.5.2": "1" } });
  expect(drawn - bare).toBeGreaterThanOrEqual(8000);
  expect(drawn - bare).toBeLessThan(8100);
});

test("a cell that a run writes starts each run afresh", async () => {
  const { metrics } = await run(world(`${WRITTEN}rules.tick = ["tables.levels.rows.1.1 += 1"]`), { runs: 5 });
  expect([metrics.xp.min, metrics.xp.max]).toEqual([302, 302]);
});

const PLAYED = 'vars.seen = 0\nrules.late = ["seen = lookup(levels.xp, 2)"]\n';

test("a projection that sets a cell leaves the game and the next projection alone", async () => {
  const game = await lab.play(await levels(PLAYED));
  const seen = (set) => lab.project(game, { set, ticks: 1, read: ["seen"] }).values.seen.at(-1);
  expect([seen({ "tables.levels.rows.1.1": 5 }), seen({})]).toEqual([5, 300]);
  expect([seen({ "tables.levels.rows.0.0": 2 }), seen({})]).toEqual([0, 300]);
});

test("a save keeps a changed cell even where the scenario no longer changes it, and follows an edited sheet", async () => {
  const game = await lab.play(await levels(`${PLAYED}rules.start = ["tables.levels.rows.1.1 = 44"]`));
  const restored = await lab.play(await levels(PLAYED, {}, LEVELS.replace("2700", "9")), { save: game.save() });
  restored.step();
  expect([restored.read("seen"), restored.read("tables.levels.rows.2.1")]).toEqual([44, 9]);
  expect(restored.save().values["tables.levels.rows.1.1"]).toBe(44);
});

test("a what-if may change a cell", async () => {
  const scenario = await levels('endings.rich.when = "lookup(levels.xp, 2) > 500"');
  const { whatIf } = await lab.replay(scenario, {
    run: 0,
    at: 1,
    change: { "tables.levels.rows.1.1": 900 },
    forks: 10,
  });
  expect(whatIf.endings.rich).toMatchObject({ a: 0, b: 1 });
});

test.each([
  ["Level,XP,Max HP\n1,,3\n2,1,1", "levels.csv:2:2: row 2, column B (XP): this is blank"],
  ["Level,XP,Max HP\n1,2,3\n1,2,3", "levels.csv:3:1: row 3, column A (Level): row 2 has the key 1 too"],
  [
    "Level,XP,Max HP,Rank\n1,2,3,low\n2,3,4,high",
    'row 2, column D (Rank): expected a number, found "low"; to skip the column, put ignore = ["Rank"]',
  ],
  [
    "Level,XP,Max HP\none,2,3\n2,3,4",
    'row 2, column A (Level): expected a number, found "one"; a table\'s keys are numbers',
  ],
  ["Level,XP,Max HP\n1,#DIV/0!,3\n2,3,4", 'levels.csv:2:2: row 2, column B (XP): "#DIV/0!" is an error'],
  ["1,2,3\n2,3,4", "levels.csv:1:1: row 1, column A: these are values; above them, add a row of headings"],
  ["Level,XP,Max HP,xp\n1,2,3,4", "levels.csv:1:4: row 1, column D: column B is called xp too"],
  [
    "Level,XP,Max HP\n1,2,3\n2,3 pts,4",
    'row 3, column B (XP): expected a number, found "3 pts"; write the number alone',
  ],
  ["Level,XP,Max HP", "a table needs at least one row"],
  ["Level,Exp,Max HP\n1,2,3", 'metrics.xp: unknown column of levels "xp"'],
])("a slip in a table's sheet is named with its cell: %#", async (sheet, message) => {
  expect(await refusalWith(FROM, { "levels.csv": sheet })).toEqual([expect.stringContaining(message)]);
});

test.each([
  [{ "metrics.xp": "lookup(levels, 1)" }, '"levels" has several columns; name one, as in levels.xp'],
  [{ "metrics.xp": "levels.xp + 1" }, "read it by a key, as in lookup(levels.xp, KEY)"],
  [{ "tables.levels.rows.1": [2, 3] }, "tables.levels.rows.1: expected 3 numbers, for level, xp, max_hp, found 2"],
  [{ "tables.levels.rows.1.xp": 3 }, "a cell's path is tables.levels.rows.ROW.COLUMN"],
  [{ "tables.levels.1.1": 3 }, "a cell's path is tables.levels.rows.ROW.COLUMN"],
  [{ "uncertain.tables.levels.rows.1.xp": "1" }, "no such cell; a cell's path is"],
  [{ "tables.levels.columns.2": "max hp" }, "an id is letters, digits and underscores"],
  [{ "tables.more": "./more.csv" }, 'to read a sheet, write { from = "./more.csv" }'],
  [{ "tables.more.file": "./more.csv" }, 'a sheet is named by from = "./more.csv"'],
  [{ "tables.more": [[1, 2, 3]] }, "for more columns, give [tables.more] the keys columns and rows"],
])("%j teaches the fix", async (set, message) => {
  expect(await refusal(world(WRITTEN), { set })).toContainEqual(expect.stringContaining(message));
});

test("a path into a copy is explained as a sweep explains it", async () => {
  const scenario = world('kinds.k.params.x = 1\nentities.p = { kind = "k", count = 2 }');
  expect(await refusal(scenario, { set: { "entities.p_0.params.x": 2 } })).toEqual([
    "set entities.p_0.params.x: entities.p_0: copies share their values, so name entities.p; a start formula can set each apart",
  ]);
});
