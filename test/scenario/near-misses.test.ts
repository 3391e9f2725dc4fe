import { expect, test } from "vitest";
import { parseSetting } from "../../src/scenario/layer.ts";
import { refusal, world } from "../support/lab.ts";

const PLACES = {
  toml: (value) => refusal(world(`params.p = ${value}`)),
  yaml: (value) => refusal({ name: "a.yaml", text: `format: 1\nmodel: world\nparams:\n  p: ${value}` }),
  "a YAML line": (value) => refusal({ name: "a.yaml", text: `format: 1\nmodel: world\nparams: { p: ${value} }` }),
  json: (value) => refusal({ name: "a.json", text: `{ "format": 1, "model": "world", "params": { "p": ${value} } }` }),
  "--set": (value) => refusal(world(""), { set: Object.fromEntries([parseSetting(`params.p=${value}`)]) }),
};

test.each([
  ["0,5", "decimals with a point"],
  ["1,500", "without commas"],
  ["1 500", "without commas or spaces"],
  ["1\u00a0500", "no-break space"],
  ["5%", "as a fraction"],
  ['"5%"', "as a fraction"],
  ['"0.5"', "without quotes"],
  ["“5”", "curly quotes"],
  ["−1", "plain minus"],
  ["\u200b1", "invisible character"],
  ["1/4", "as a decimal"],
  ["5k", "no unit"],
])("%j for a number is explained wherever it is written", async (value, cause) => {
  for (const [place, refuse] of Object.entries(PLACES))
    expect(await refuse(value), place).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ["[RUN]", 'did you mean "run"?'],
  ["run.runs\u00a0= 5", "no-break space"],
  ['"run\u00a0".runs = 5', "no-break space"],
  ['vars.x = "3 – 2"', "plain minus"],
  ['incidents.i.once = "True"', "lower case, without quotes"],
  ["tables.t = [[1, 0,5]]", "with a point"],
  ["run.runs = 5 // few", "a comment starts with #"],
  ["runs: 5", "key = value"],
  ["[vars]\nsanté = 1", "accents goes in quotes"],
  ['extends = [".\\base.toml"]', "path with /"],
  ['extends = [".\\cards.toml"]', "path with /"],
  ["<<<<<<< HEAD", "merge conflict"],
])("%j is explained", async (body, cause) => {
  expect(await refusal(world(body))).toEqual([expect.stringContaining(cause)]);
});

test("what a line's own text and comment hold is not blamed", async () => {
  const [message] = await refusal(world('name = "L’été : 0,5" x # “why”'));
  expect(message).not.toContain(";");
});
