import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";

const JOURNEY = "journey/classic-balanced";
const GAME = `format = 1
model = "world"
name = "A <b>\\u001b[31m game & more"
run.max_ticks = 30
params.luck = 0.5
vars = { gold = 0, zero = 0 }
rules.tick = ["gold += normal(luck, 1)", "zero = -0 * 1"]
incidents = { rain.chance = 0.1, flood = { chance = 0.1, when = "false" } }
endings.rich.when = "gold > 15"
metrics.pace = { value = "gold / ticks", when = "ended(rich)" }
uncertain."params.luck" = "uniform(0, 1)"
gates.long = { value = "mean(ticks)", min = 1 }
gates."<odd> & rare" = { value = "rate(run < 271)", min = 0.3, max = 0.5, level = "warn" }
`;
const game = () => folder({ "game.toml": GAME });
const csvAt = (dir, name) => csvParse(readFileSync(join(dir, name), "utf8"));

test("1, 2 and 3 workers give the same result, to the last digit and the last CSV byte", async () => {
  const dir = folder();
  const results = [];
  for (const jobs of ["1", "2", "3"]) {
    results.push([
      await cliJson(["run", JOURNEY, "--runs", "5001", "--jobs", jobs, "--csv", "runs.csv"], dir),
      readFileSync(join(dir, "runs.csv"), "utf8"),
    ]);
  }
  expect(results[0][1].trimEnd().split("\n")).toHaveLength(5002);
  expect(results[1]).toEqual(results[0]);
  expect(results[2]).toEqual(results[0]);
});

test.each([JOURNEY, "game.toml"])("a replay of %s equals its row of the batch's CSV", async (scenario) => {
  const dir = game();
  await cli(["run", scenario, "--seed", "9", "--jobs", "2", "--csv", "runs.csv"], dir);
  const rows = csvAt(dir, "runs.csv");
  for (const index of [0, 64, 999]) {
    const { run, ending, metrics, inputs } = await cliJson(
      ["replay", scenario, "--seed", "9", "--run", `${index}`, "--csv", "ticks.csv"],
      dir,
    );
    const replayed = Object.entries({ run, ending, ...metrics, ...inputs }).map(([name, value]) => [
      name,
      `${value ?? ""}`,
    ]);
    expect(replayed).toEqual(Object.entries(rows[index]));
    expect(csvAt(dir, "ticks.csv")).toHaveLength(metrics.ticks);
  }
});

test("the digest can be rebuilt from the CSV", async () => {
  const dir = game();
  const { digest, metrics } = await cliJson(["run", "game.toml", "--runs", "150", "--csv", "runs.csv"], dir);
  const rows = csvAt(dir, "runs.csv");
  expect(rows.columns).toEqual(["run", "ending", "gold", "pace", "ticks", "zero", "params.luck"]);

  const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
  const bytesOf = (value) =>
    value === "" ? Buffer.from("000000000000f87f", "hex") : Buffer.from(Float64Array.of(+value).buffer);
  const rowBytes = (row) =>
    [sha256(row.ending).readUIntBE(0, 6), ...Object.keys(metrics).map((name) => row[name])].map(bytesOf);
  const leaves = [0, 64, 128].map((first) => sha256(Buffer.concat(rows.slice(first, first + 64).flatMap(rowBytes))));
  expect(sha256(Buffer.concat(leaves)).toString("hex")).toBe(digest);
});

test("the JSON result names its origins and gives full statistics", async () => {
  const result = await cliJson(["run", "game.toml", "--seed", "42"], game());
  expect(result).toMatchObject({
    format: 1,
    engine: expect.stringMatching(/^\d+\.\d+\.\d+$/),
    seed: "42",
    runs: 1000,
    scenario: { model: "world" },
  });
  expect(Object.keys(result.endings.rich)).toEqual(["count", "rate", "low", "high", "ticks"]);
  expect(Object.keys(result.metrics.gold)).toEqual([
    "n",
    "mean",
    "low",
    "high",
    "sd",
    "min",
    "p10",
    "p25",
    "p50",
    "p75",
    "p90",
    "max",
  ]);
});

test("the report shows rates, bands, a histogram, frequencies, warnings and runs to replay", async () => {
  const dir = game();
  const { endings, examples, metrics } = await cliJson(["run", "game.toml"], dir);
  const { code, stdout } = await cli(["run", "game.toml"], dir);
  const percent = (rate) => `${(100 * rate).toFixed(1)}%`;
  expect(code).toBe(0);
  expect(stdout).toMatch(
    new RegExp(
      `rich +${endings.rich.count} +${percent(endings.rich.rate)} +${percent(endings.rich.low)} to ${percent(endings.rich.high)} +${endings.rich.ticks.p10} `,
    ),
  );
  expect(stdout).toMatch(/^rich +[▁-█ ]+█/m);
  expect(stdout).toMatch(/never occurred:\n {2}flood/);
  expect(stdout).toContain(`${endings.timeout.count} of 1,000 runs timed out`);
  expect(stdout).not.toContain("\u001b");

  expect([examples.shortest.ticks, examples.median.ticks, examples.longest.ticks]).toEqual([
    metrics.ticks.min,
    metrics.ticks.p50,
    metrics.ticks.max,
  ]);
  for (const [label, { run, ticks }] of Object.entries(examples)) {
    expect(stdout).toMatch(new RegExp(`${label} +run ${run} `));
    expect((await cliJson(["replay", "game.toml", "--run", `${run}`], dir)).metrics.ticks).toBe(ticks);
  }
});

test("a failed warning fails check only under --strict, and shows in every format", async () => {
  const dir = game();
  const lenient = await cli(["check", "game.toml"], dir);
  expect(lenient.code).toBe(0);
  expect(lenient.stdout).toContain("WARN <odd> & rare = 0.271, expected 0.3..0.5 (95% interval 0.244..0.299)");
  expect((await cliJson(["check", "game.toml"], dir)).gates[0]).toMatchObject({
    scenario: "game.toml",
    level: "warn",
    value: 0.271,
    min: 0.3,
    max: 0.5,
    passed: false,
  });

  expect((await cli(["check", "game.toml", "--strict", "--junit", "gates.xml"], dir)).code).toBe(1);
  const xml = readFileSync(join(dir, "gates.xml"), "utf8");
  expect(xml).toContain('tests="2" failures="1"');
  expect(xml).toContain('<testcase name="&lt;odd&gt; &amp; rare"');
  expect(xml).not.toContain("\u001b");
});

test("a near miss is printed with the digits that show it", async () => {
  const { code, stdout } = await cli(["check", "game.toml", "--set", "gates.long.value=0.99996"], game());
  expect([code, stdout]).toEqual([1, expect.stringContaining("ERROR long = 0.99996, expected 1..")]);
});

test.each(["run", "check", "replay"])(
  "%s exits 1 when a run ends in error, naming the formula, tick and run",
  async (command) => {
    const { code, stdout } = await cli([command, "game.toml", "--set", 'rules.late=["gold = 1 / (tick - 2)"]'], game());
    expect(code).toBe(1);
    expect(stdout).toMatch(/un 0 .*at tick 2:\n.*rules\.late\.0: division by zero\n +gold = 1 \/ \(tick - 2\)/);
  },
);

test("show says where each value came from, and both its forms load as the same scenario", async () => {
  const args = ["show", "mine.toml", "--set", "travel.jitter=0.2"];
  const source = folder({ "mine.toml": `extends = ["${JOURNEY}"]\n\ntravel.mpd_base = 13.5\nmechanic = {}` });
  const [text, json] = [(await cli(args, source)).stdout, (await cli([...args, "--json"], source)).stdout];
  expect(text).toMatch(/^travel\.mpd_base = 13\.5 +# mine\.toml:3$/m);
  expect(text).toMatch(/^travel\.jitter = 0\.2 +# --set travel\.jitter=0\.2$/m);
  expect(text).toMatch(/^travel\.mpd_min = 8 +# journey\/classic:\d+$/m);
  expect(text).toMatch(/^run\.runs = 1000 +# default$/m);

  const { digest, scenario } = await cliJson(["run", ...args.slice(1)], source);
  const copies = folder({ "shown.toml": text, "shown.json": json });
  for (const name of ["shown.toml", "shown.json"])
    expect(await cliJson(["run", name], copies)).toMatchObject({ digest, scenario });
});

test("every listed preset is valid and has a summary", async () => {
  const presets = await cliJson(["list"]);
  expect(presets.filter(({ summary }) => summary === "")).toEqual([]);
  expect(await cliJson(["validate", ...presets.map(({ name }) => name)])).toEqual({
    valid: true,
    errors: [],
    warnings: [],
  });
});

test.each(["journey", "world"])("init %s gives a scenario whose gates hold", async (model) => {
  const dir = folder();
  expect((await cli(["init", model, "--out", "mine.toml"], dir)).code).toBe(0);
  expect(readFileSync(join(dir, "mine.toml"), "utf8")).toBe((await cli(["init", model])).stdout);
  expect((await cliJson(["check", "mine.toml", "--strict"], dir)).scenarios[0].model).toBe(model);
});
