import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder, start } from "../support/cli.ts";

const GAME = `format = 1
model = "world"
name = "<b>Toss"
run = { max_ticks = 1, runs = 200 }
params = { p = 0.5, turns = 1 }
vars.x = 0
rules.tick = ["repeat turns", "x += uniform(0, 1)", "end"]
endings.won.when = "x < p"
`;

test.each([
  [["compare", "--change", "params.p=0.7"], "params.p 0.5 → 0.7"],
  [["sweep", "--vary", "params.p=[0.2, 0.9]"], "Runs that end in won"],
  [["sensitivity", "--metric", "won", "--vary-all", "50%", "--only", "params.p"], "What drives won"],
])("%j writes its charts as one page", async ([command, ...flags], text) => {
  const { code, stdout } = await cli([command, "game.toml", ...flags, "--html", "-"], folder({ "game.toml": GAME }));
  expect(code).toBe(0);
  for (const part of ["<!doctype html>", "<svg", "&lt;b&gt;Toss", text]) expect(stdout).toContain(part);
  expect(stdout).not.toMatch(/<script|<b>/);
});

test("an interrupted sweep leaves its finished points beside the file, until one finishes", async () => {
  const cwd = folder({ "game.toml": GAME, "out.csv": "earlier" });
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const sweep = (vary) => ["sweep", "game.toml", "--vary", vary, "--csv", "out.csv", "--jobs", "1"];
  const { child, finished } = start([...sweep("params.p=0:9.999:10000"), "--runs", "20000"], cwd);
  await expect.poll(() => existsSync(join(cwd, "out.csv.partial"))).toBe(true);
  child.kill("SIGINT");
  expect(await finished).toMatchObject({ code: 130, stderr: expect.stringContaining("is in out.csv.partial") });
  expect(read("out.csv")).toBe("earlier");

  const partial = read("out.csv.partial");
  await cli([...sweep("params.p=[0, 0.001]"), "--runs", "20000"], cwd);
  expect(partial.startsWith(read("out.csv"))).toBe(true);
  expect(readdirSync(cwd).sort()).toEqual(["game.toml", "out.csv"]);
});
