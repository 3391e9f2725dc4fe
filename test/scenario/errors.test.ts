import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { journey, refusal, world } from "../support/lab.ts";

test.each([
  ["[Params]", '3:2: Params: unknown key; did you mean "params"?'],
  ["run.maxTicks = 5", '3:5: run.maxTicks: unknown key; did you mean "max_ticks"?'],
  ["price = 5\n[params]\nprice = 4", '3:1: price: unknown key here; did you mean "params.price"?'],
  ["zzzz = 5", "3:1: zzzz: unknown key; the nearest are format, model, name, run, params"],
  ["runs = 5", "3:1: runs: unknown key here; it belongs under [run]"],
  ['[run]\nname = "x"', "4:1: run.name: unknown key here; it belongs at the top, above the first [table]"],
  ["run.runs = 0", "3:12: run.runs: expected a whole number from 1 to 1,000,000,000, found 0"],
  ["run.runs = 1.5", "3:12: run.runs: expected a whole number from 1 to 1,000,000,000, found 1.5"],
  [
    "incidents.i.chance = 7",
    "3:22: incidents.i.chance: expected a number from 0 to 1, or a formula in quotes, found 7; 7% is written 0.07",
  ],
  [
    'params.p = "5%"',
    '3:12: params.p: expected a number, found the text "5%"; write a percentage as a fraction, such as 0.05 for 5%',
  ],
  ['params.p = "3"', '3:12: params.p: expected a number, found the text "3"; write a number without quotes'],
  ["params.p = nan", "3:12: params.p: expected a number, found NaN"],
  ["rules.tick = 1", "3:14: rules.tick: expected a script in quotes, or a list in [brackets], found 1"],
  ["vars.x = { strat = 1 }", '3:12: vars.x.strat: unknown key; did you mean "start"?'],
  ["vars.x = { min = 5, max = 1 }", "3:18: vars.x.min: vars.x.min (5) must not be above vars.x.max (1)"],
  ["vars.tick = 1", '3:6: vars.tick: "tick" is a reserved word'],
  [
    "[incidents.big-storm]",
    "3:12: incidents.big-storm: an id is letters, digits and underscores, and does not start with a digit",
  ],
  ["[endings.won]\npriority = 1", "3:10: endings.won.when: is missing; expected a formula in quotes"],
  [
    'decks.d = { every = 1, order = "rotaton" }',
    '3:32: decks.d.order: unknown choice "rotaton"; did you mean "rotation"?',
  ],
  ["tables.t = [[1, 2], [1, 3]]", "3:21: tables.t.1: row 0 already has the key 1"],
  [
    "tables.t = [[1, 2, 3]]",
    "3:13: tables.t.0: expected a list of 2 numbers, found a list of 3; if one is a decimal, write it with a point; for more columns, give [tables.t] the keys columns and rows",
  ],
  ["travel.mpd_base = 3", "3:1: travel: unknown key here; it belongs to the journey model"],
])("%j", async (body, message) => {
  expect(await refusal(world(body))).toEqual([`test.toml:${message}`]);
});

test("a contradiction is blamed on whichever side was set last", async () => {
  const base = journey("[travel]\nmpd_min = 8\nmpd_max = 22");
  expect(await refusal(base, { with: [{ name: "slow.toml", text: "\ntravel.mpd_max = 5" }] })).toEqual([
    "slow.toml:2:18: travel.mpd_max: travel.mpd_min (8) must not be above travel.mpd_max (5)",
  ]);
  expect(await refusal(base, { set: { "travel.mpd_min": 30 } })).toEqual([
    expect.stringMatching(/^set travel\.mpd_min: travel\.mpd_min: /),
  ]);
});

test("an error in an extended file is placed in that file", async () => {
  const dir = folder({
    "a.toml": 'extends = ["./sub/b.toml"]',
    "sub/b.toml": 'format = 1\nmodel = "world"\nvars.x = []',
  });
  expect(await refusal(join(dir, "a.toml"))).toEqual([expect.stringContaining("sub/b.toml:3:10: vars.x: ")]);
});

test.each([
  [{ "b.toml": '\nextends = ["./a.toml"]' }, /b\.toml:2:12: extends\.0: .*cycle: .*a\.toml -> .*b\.toml -> .*a\.toml$/],
  [{}, /a\.toml:1:12: extends\.0: cannot read .*b\.toml: no such file/],
  [{ "b.toml": 'extends = ["c.toml"]' }, /b\.toml:1:12: .*starts with \.\//],
  [{ "b.toml": 'extends = ["journey/clasic"]' }, /did you mean "journey\/classic"/],
  [{ "b.toml": "format = 2" }, /b\.toml:1:10: format: format 2 is newer/],
  [{ "b.toml": 'extends = ["journey/classic"]\nmodel = "world"' }, /b\.toml:2:9: model: this is a world scenario, but/],
])("a bad extends: %j", async (files, message) => {
  expect(await refusal(join(folder({ "a.toml": 'extends = ["./b.toml"]', ...files }), "a.toml"))).toEqual([
    expect.stringMatching(message),
  ]);
});

test("files that double at each step are refused before they multiply", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`${n}.toml`, `extends = ["./${n + 1}.toml", "./${n + 1}.toml"]`]),
  );
  expect(await refusal(join(folder({ ...files, "40.toml": "" }), "0.toml"))).toEqual([
    expect.stringContaining("at most 1,000 files"),
  ]);
});

test("a message holds no control characters from the file", async () => {
  expect(await refusal(world('"\\u001b[2Jx" = 1'))).toEqual([expect.stringContaining("\\u001b[2Jx: unknown key")]);
});
