// A user's text stays text in whatever a command prints or writes.
import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParseRows } from "d3-dsv";
import { expect, test } from "vitest";
import { cli, cliJson, folder, start } from "../support/cli.ts";

const TEXT = '=1+1\u001b[2J\u009b\u0007\r\u202e\uffff",<&]]>';
const OBEYED = /[^\n -~\u00a0-\u2027\u2100-\ufffd]/;
const GAME = JSON.stringify({
  format: 1,
  model: "world",
  name: TEXT,
  run: { seed: TEXT, runs: 64, max_ticks: 2 },
  params: { p: 1, u: 1 },
  vars: { x: "p\u000b+ u" },
  incidents: { i: { chance: 1, text: TEXT } },
  uncertain: { "params.u": "uniform(0,\r1)" },
  gates: { [TEXT]: { value: "mean(x)", min: 2, max: 3 } },
  tune: { "params.p": [0, 3] },
});

test.each([
  ["check", "--junit", "out.xml"],
  ["replay", "--json", "--csv", "out.csv"],
  ["compare", "--change", "params.p=2", "--metric", "-x", "--csv", "out.csv"],
  ["sweep", "--vary", "params.p=0:4:3", "--csv", "out.csv"],
  ["sensitivity", "--metric", "-x\r+ 1", "--csv", "out.csv"],
  ["tune", "--out", "out.toml", "--csv", "out.csv"],
])("%s", async (command, ...flags) => {
  const dir = folder({ "=game.json": GAME });
  const { code, stdout, stderr } = await cli([command, "=game.json", ...flags], dir);
  expect(code, stderr).toBe(command === "check" ? 1 : 0);
  const written = flags.filter((flag) => flag.startsWith("out.")).map((name) => readFileSync(join(dir, name), "utf8"));
  for (const text of [stdout, stderr, ...written]) expect(text).not.toMatch(OBEYED);
  if (flags.includes("--json")) expect(JSON.parse(stdout).scenario.name).toBe(TEXT);
  if (!flags.includes("--csv")) return;
  const cells = csvParseRows(written.at(-1)).flat();
  expect(cells.filter((cell) => /^[-=+@\s]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
});

test("a flag's value is quoted back as text, with the cause", async () => {
  const { code, stderr } = await cli(["sweep", "world/starter", "--vary", "\u001b[2J=0,5:1"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/\\u001b\[2J.*decimals with a point/)]);
});

test("1_000 in a flag is the number that it is in a file", async () => {
  const { seed, runs } = await cliJson(["run", "world/starter", "--seed", "1_000", "--runs", "1_000"]);
  expect([seed, runs]).toEqual(["1000", 1000]);
});

test("a name too long for a file is refused before the work", async () => {
  const dir = folder();
  const { code, stderr } = await cli(["run", "world/starter", "--runs", "1e9", "--csv", "x".repeat(300)], dir);
  expect([code, stderr, readdirSync(dir)]).toEqual([2, expect.stringContaining("cannot write"), []]);
});

const onPosix = test.skipIf(process.platform === "win32");

onPosix("a closed pipe does not turn a failed check into a pass", async () => {
  const { child, finished } = start(["check", "game.json", "--junit", "/dev/stdout"], folder({ "game.json": GAME }));
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 1, stderr: "" });
});

onPosix("a CSV's reader may stop early, and the report still comes", async () => {
  const dir = folder();
  execFileSync("mkfifo", ["rows"], { cwd: dir });
  spawn("head", ["-1", "rows"], { cwd: dir, stdio: "ignore" });
  expect((await cliJson(["run", "world/starter", "--runs", "20000", "--csv", "rows"], dir)).runs).toBe(20_000);
});
