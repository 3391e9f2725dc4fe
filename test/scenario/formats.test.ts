import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { refusal, run } from "../support/lab.ts";

const TOML = `format = 1
model = "world"
[run]
seed = 12345678901234567890
runs = 50
max_ticks = 1_000
[vars]
"santé" = 0
[rules]
tick = ["santé += dice(1, 6)"]
`;
const JSON_TEXT = `{
\t"format": 1, "model": "world",
\t"run": { "seed": "12345678901234567890", "runs": 50, "max_ticks": 1e3 },
\t"vars": { "santé": 0 },
\t"rules": { "tick": ["santé += dice(1, 6)"] }
}`;
const YAML = `format: 1
model: world
run: { seed: 12345678901234567890, runs: 50, max_ticks: 1000 }
vars:
  santé: 0
rules:
  tick:
    - santé += dice(1, 6)
`;

const pathOf = (name, contents) => join(folder({ [name]: contents }), name);

test.each([
  ["game.json", JSON_TEXT],
  ["game.yaml", YAML],
  ["GAME.YML", YAML],
  ["bom.toml", `\ufeff${TOML}`],
  ["bom.json", `\ufeff${JSON_TEXT}`],
  ["crlf.toml", TOML.replaceAll("\n", "\r\n")],
  ["crlf.yaml", YAML.replaceAll("\n", "\r\n")],
  ["décomposé à la main.toml", TOML.normalize("NFD")],
  ["powershell.toml", Buffer.from(`\ufeff${TOML.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian.json", Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le").swap16()],
  ["escaped.json", JSON_TEXT.replaceAll("é", "e\\u0301")],
  ["bare-seed.json", JSON_TEXT.replace(/"(\d+)"/, "$1")],
  ["grouped.yaml", YAML.replace("1000", "1_000").replace("12345678901234567890", "12_345_678_901_234_567_890")],
  ["merged.yaml", YAML.replace("runs: 50,", "runs: 50, <<: [{ runs: 7 }, { seed: 1 }],")],
])("%s gives the same runs as plain TOML", async (name, contents) => {
  const [plain, other] = [await run({ text: TOML }), await run(pathOf(name, contents))];
  expect([other.seed, other.digest, other.scenario.hash]).toEqual([
    "12345678901234567890",
    plain.digest,
    plain.scenario.hash,
  ]);
});

test.each([
  ["a.toml", TOML.replace("runs", "rnus").replace("dice", "dise"), ["5:1", "10:19"]],
  ["a.json", JSON_TEXT.replace("runs", "rnus").replace("dice", "dise"), ["3:43", "5:32"]],
  ["a.yaml", YAML.replace("runs", "rnus").replace("dice", "dise"), ["3:36", "8:16"]],
])("%s reports all its errors at once, each at its line and column", async (name, text, [key, formula]) => {
  expect(await refusal({ name, text })).toEqual([
    `${name}:${key}: run.rnus: unknown key; did you mean "runs"?`,
    `${name}:${formula}: rules.tick.0: unknown function "dise"; did you mean "dice"?`,
  ]);
});

test.each([
  ["a.toml", "a = 1\nb = 0,5", /^a\.toml:2:\d+: .*decimals with a point/],
  ["a.toml", "a = 1\nb = 5%", /^a\.toml:2:\d+: .*as a fraction/],
  ["a.toml", "a = 1\nb = “x”", /^a\.toml:2:\d+: .*curly quotes/],
  ["a.toml", "a = 1\nwhen = gold > 3", /^a\.toml:2:\d+: .*go in quotes/],
  ["a.toml", "a = 1\na = 2", /^a\.toml:2:1: .*already defined/],
  ["a.toml", "[vars]\n[run]\n[vars]", /^a\.toml:3:\d+: .*under the first \[vars\]/],
  ["a.json", '{\n "a": 1\n "b": 2 }', /^a\.json:3:2: comma expected/],
  ["a.json", '{ "a": 1,\n "a": 2 }', /^a\.json:2:2: .*given twice/],
  ["a.json", "[1]", /a table of keys and values/],
  ["a.json", "[".repeat(100_000), /nest only 64 deep/],
  ["a.yaml", "a: 1\na: 2", /^a\.yaml:2:1: .*given twice/],
  ["a.yaml", "a: &loop\n  b: *loop", /^a\.yaml:2:6: no anchor "loop" is complete/],
  ["a.yaml", "a: 1\n---\nb: 2", /^a\.yaml:2:1: a file holds one scenario/],
  ["a.json", '{ "é": 1, "e\\u0301": 2 }', /given twice/],
  ["a.toml", "", /model: is missing/],
])("unreadable %s: %j", async (name, text, message) => {
  expect(await refusal({ name, text })).toEqual([expect.stringMatching(message)]);
});

test.each(["latin1", "utf16le"])("a file in %s with no mark is refused, not misread", async (encoding) => {
  const text = encoding === "latin1" ? TOML : TOML.replaceAll("é", "e");
  expect(await refusal(pathOf("a.toml", Buffer.from(text, encoding)))).toEqual([
    expect.stringContaining("save it as UTF-8"),
  ]);
});

test("an extended file is found however its name's accents are composed", async () => {
  const dir = folder({ "a.toml": 'extends = "./été.toml"', ["été.toml".normalize("NFD")]: TOML });
  expect((await run(join(dir, "a.toml"))).runs).toBe(50);
});

test("a YAML key keeps its spelling, even one that would be a value elsewhere", async () => {
  const text = "format: 1\nmodel: world\nvars: { True: 1, TRUE: 2, Null: 3 }\nmetrics:\n  False: True + TRUE + Null\n";
  expect((await run({ name: "a.yaml", text }, { runs: 1 })).metrics.False.mean).toBe(6);
  expect(await refusal({ name: "a.yaml", text: text.replace("+ Null", "+ nul") })).toEqual([
    expect.stringContaining("a.yaml:5:24: metrics.False"),
  ]);
});
