import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseSetting } from "../../src/scenario/layer.ts";
import { folder } from "../support/cli.ts";
import { loaded, refusal, world } from "../support/lab.ts";

const HEADER = 'format = 1\nmodel = "world"\n';
const merged = async (...args) => (await loaded(...args)).document;
const overlay = (text) => ({ text });

test("extends go left to right, then the file, then overlays, then settings", async () => {
  const claims = (names, value) => `[params]\n${[...names].map((name) => `${name} = ${value}`).join("\n")}`;
  const dir = folder({
    "lib/first.toml": HEADER + claims("abcde", 1),
    "lib/second.toml": claims("bcde", 2),
    "lib/both.toml": 'extends = ["./first.toml", "../lib/second.toml"]',
    "my game/game.TOML": `extends = "../lib/both.toml"\n${claims("cde", 3)}`,
  });
  const { params } = await merged(join(dir, "my game/game.TOML"), {
    with: [overlay(claims("de", 4))],
    set: { "params.e": 5 },
  });
  expect(params).toEqual({ a: 1, b: 2, c: 3, d: 4, e: 5 });
});

test("tables merge leaf by leaf, and an array is replaced whole", async () => {
  const base = world({ vars: { x: 0 }, incidents: { i: { chance: 0.1, on_start: ["x = 1", "x = 2"] } } });
  const { incidents } = await merged(base, { with: [overlay('incidents.i.on_start = ["x = 3"]')] });
  expect(incidents.i).toEqual({ chance: 0.1, on_start: ["x = 3"] });
});

test("a bare number and a var's table form merge as its start", async () => {
  const base = world({ vars: { a: { start: 1, max: 9 }, b: 2 } });
  const { vars } = await merged(base, { set: { "vars.a": 5, "vars.b.min": 0 } });
  expect(vars).toEqual({ a: { start: 5, max: 9 }, b: { start: 2, min: 0 } });
});

test("a setting can reach into a list", async () => {
  const { tables } = await merged(
    world({
      tables: {
        loot: [
          [1, 2],
          [3, 4],
        ],
      },
    }),
    { set: { "tables.loot.1.0": 7 } },
  );
  expect(tables.loot).toEqual([
    [1, 2],
    [7, 4],
  ]);
});

test("a setting can reach one end of a range that is keyed by a path", async () => {
  const base = world({
    params: { p: 1 },
    tune: { "params.p": [0, 2] },
    decisions: { d: { sets: { "params.p": [0, 2] } } },
  });
  const { tune, decisions } = await merged(base, { set: { "tune.params.p.1": 5, "decisions.d.sets.params.p.0": 1 } });
  expect([tune, decisions.d.sets]).toEqual([{ "params.p": [0, 5] }, { "params.p": [1, 2] }]);
});

test("names that every JavaScript object has are ordinary ids", async () => {
  const { vars } = await merged(world("vars.constructor = 1\nmetrics.toString = 'constructor'"), {
    set: { "vars.valueOf": 2 },
  });
  expect(Object.entries(vars)).toEqual([
    ["constructor", 1],
    ["valueOf", 2],
  ]);
  expect(await refusal(world(""), { set: { "vars.__proto__.x": 1 } })).toEqual([expect.stringContaining("reserved")]);
});

describe("an uncertain draw", () => {
  const DRAWN = world(`params.a = 1
vars.hp = { start = 1, max = 9 }
tables.loot = [[1, 2]]
[uncertain]
params.a = "uniform(0, 1)"
"vars.hp" = "dice(1, 6)"
"tables.loot.0.1" = "dice(1, 6)"`);

  test.each([
    ["stays when the same layer gives the value", "", ["params.a", "tables.loot.0.1", "vars.hp"]],
    ["goes when a later layer sets its path", "params.a = 2", ["tables.loot.0.1", "vars.hp"]],
    ["goes under either spelling of a var's start", "vars.hp.start = 2", ["params.a", "tables.loot.0.1"]],
    ["stays when only a neighbour is set", "vars.hp.max = 20", ["params.a", "tables.loot.0.1", "vars.hp"]],
    ["goes when its list is replaced", "tables.loot = [[5, 5]]", ["params.a", "vars.hp"]],
  ])("%s", async (_, later, drawn) => {
    expect((await loaded(DRAWN, { with: [overlay(later)] })).compiled.columns.inputs).toEqual(drawn);
  });
});

test("dropping what was never inherited is a likely typo", async () => {
  for (const table of ["incidents", "endings"]) {
    const base = world({ [table]: { storm: { when: "false", chance: table === "incidents" ? 0.1 : undefined } } });
    expect(await refusal(base, { set: { [`${table}.strom.enabled`]: false } })).toEqual([
      expect.stringMatching(/nothing to drop.*"storm"/),
    ]);
  }
});

test.each([
  ["a.b=1.5", 1.5],
  ["a.b = 1_000", 1000],
  ["a.b=-.5", -0.5],
  ["a.b=true", true],
  ["a.b=[1, 2]", [1, 2]],
  ['a.b="7"', "7"],
  ["a.b=linear", "linear"],
  ["a.b=x == 1", "x == 1"],
  ["a.b=uniform(1, 2)", "uniform(1, 2)"],
  ["a.b=0,5", "0,5"],
  ["a.b=2024-01-01", "2024-01-01"],
  ["a.b=1 # one", "1 # one"],
  ["a.b=", ""],
])("--set %s", (setting, value) => expect(parseSetting(setting)).toEqual(["a.b", value]));
