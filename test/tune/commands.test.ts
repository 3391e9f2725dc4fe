import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { RELEASED } from "../release/support.ts";
import { cli, cliJson, folder } from "../support/cli.ts";
import { noisyToy } from "./support.ts";

const game = (gates) => folder({ "game.json": noisyToy({ p: [0.1, 0, 0.7], q: [1, 0, 2] }, gates).text });
const read = (cwd, name) => readFileSync(join(cwd, name), "utf8");

test("tune restores the journey's gates after three of its numbers move by 15%", async () => {
  const moved = "travel.mpd_base = 12.07\nupkeep.sanity = 0.4505\nboss.base = 0.6555\n";
  // The journey as released, so that the budget of runs measures the search and not the preset.
  const released = Object.entries(RELEASED).map(([name, text]) => [
    `${name.replaceAll("/", "-")}.toml`,
    text.replace(/"(journey\/[\w/-]+)"/g, (_, other) => `"./${other.replaceAll("/", "-")}.toml"`),
  ]);
  const cwd = folder({
    ...Object.fromEntries(released),
    "moved.toml": `extends = ["./journey-classic-balanced.toml"]\n${moved}`,
  });
  const { gates, runsPlayed } = await cliJson(["tune", "moved.toml", "--out", "fix.toml"], cwd);
  expect(gates.find(({ id }) => id === "reach").before).toBeLessThan(0.1);
  expect(gates.filter(({ onTarget }) => !onTarget)).toEqual([]);
  expect(runsPlayed).toBeLessThan(200_000);
  expect((await cli(["check", "moved.toml", "--with", "fix.toml", "--strict", "--seed", "other"], cwd)).code).toBe(0);
});

test("its answer does not depend on the number of threads", async () => {
  const cwd = game({ rate: ["rate(u < p * q)", 0.4, 0.6], mean: ["mean(z + q)", 1, 2] });
  const [one, three] = await Promise.all(["1", "3"].map((jobs) => cliJson(["tune", "game.json", "--jobs", jobs], cwd)));
  expect(one.changes).toHaveLength(2);
  expect(three).toEqual(one);
});

test("it exits 1 naming the gate that it could not meet, and still writes its best", async () => {
  const cwd = game({ "=far": ["rate(u < p)", 0.9, 1], near: ["mean(q)", 0, 2] });
  const { code, stdout } = await cli(["tune", "game.json", "--out", "best.toml", "--csv", "best.csv"], cwd);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ERROR =far = 0\.\d+, expected 0\.9\.\.1 .*^Failed: could not meet =far\.$/ms);
  expect(read(cwd, "best.toml")).toContain("p = 0.7 # was 0.1");
  expect([...csvParse(read(cwd, "best.csv"))]).toMatchObject([
    { kind: "change", name: "params.p", before: "0.1", after: "0.7" },
    { kind: "gate", name: "'=far", min: "0.9", passed: "false" },
    { kind: "gate", name: "near", after: "1", passed: "true", on_target: "true" },
  ]);
});

test.each([
  [["tune", "game.json", "--out", "out.toml"], "there are no gates"],
  [["tune", "game.json", "--out", "out.json"], "must end in .toml"],
  [["run", "game.json", "--precision", "5", "--csv", "out.toml"], "such as 0.005 or 0.5%"],
])("%j exits 2 and writes nothing", async (args, message) => {
  const cwd = game({});
  expect(await cli(args, cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(cwd, "out.toml"))).toBe(false);
});

test("run --precision says what stopped it, and writes just the runs that count", async () => {
  const cwd = folder({
    "coin.toml": 'format = 1\nmodel = "world"\nrun.max_ticks = 1\nendings.won.when = "chance(0.2)"',
  });
  const flags = ["--precision", "1%", "--csv", "runs.csv", "--html", "runs.html", "--jobs", "2"];
  const { stdout } = await cli(["run", "coin.toml", ...flags], cwd);
  const rows = csvParse(read(cwd, "runs.csv")).length.toLocaleString("en");
  expect(stdout).toContain(`Precision reached after ${rows} runs: every ending's rate is known to ±0.01.`);
  expect(read(cwd, "runs.html")).toContain(`${rows} runs`);

  const capped = await cli(["run", "coin.toml", "--precision", "0.01", "--runs", "100"], cwd);
  expect(capped).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("the cap on runs stopped the batch at 100"),
  });
});

test("check marks a verdict within noise in its text and its JUnit, and still passes", async () => {
  const cwd = game({ close: ["rate(u < 0.5)", 0.46], clear: ["rate(u < 0.5)", 0.2] });
  const { code, stdout } = await cli(["check", "game.json", "--junit", "gates.xml"], cwd);
  expect(code).toBe(0);
  expect(stdout.split("\n").filter((line) => line.includes("sampling noise"))).toEqual([
    expect.stringMatching(/^ok close = /),
    expect.stringMatching(/^1 verdict is /),
  ]);
  expect(
    read(cwd, "gates.xml")
      .split("<testcase")
      .map((part) => part.includes('name="withinNoise"')),
  ).toEqual([false, false, true]);
});
