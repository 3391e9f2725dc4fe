import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";

const GAME = `format = 1\nmodel = "world"\nvars.x = 0\nrules.tick = ["x += dice(1, 6)"]\nendings.home.when = "x >= 30"`;

test("--html writes the batch's charts, and changes no other output", async () => {
  const cwd = folder();
  const flags = ["run", "world/resort", "--runs", "200"];
  const [plain, drawn] = await Promise.all([
    cliJson([...flags, "--csv", "plain.csv"], cwd),
    cliJson([...flags, "--csv", "drawn.csv", "--html", "report.html"], cwd),
  ]);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  expect(drawn).toEqual(plain);
  expect(read("drawn.csv")).toBe(read("plain.csv"));

  const { document } = parseHTML(read("report.html"));
  const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  expect(texts("hgroup p")[0]).toBe(`200 runs · seed 1 · digest ${plain.digest.slice(0, 12)}`);
  expect(texts(".card:has(svg) > :first-child")).toEqual(
    expect.arrayContaining(["How runs end", "Ticks until each ending", "Incidents", "Cards", "cash over time"]),
  );
  const { count } = plain.endings.bankrupt;
  expect(texts("svg title")).toContainEqual(
    expect.stringContaining(`bankrupt: ${(count / 2).toFixed(1)}%, ${count} of 200`),
  );
  expect(texts(".scroll tbody th")).toEqual([...Object.keys(plain.metrics), ...Object.keys(plain.inputs)]);
  expect(texts("details thead th").slice(0, 2)).toEqual(["At least", "Share of runs"]);
  expect(read("report.html")).not.toMatch(/<script|src=|url\(|@import|https?:/);
  for (const colour of new Set(read("report.html").match(/(?<=var\()--[\w-]+/g)))
    expect(read("report.html")).toContain(`${colour}: light-dark(`);
});

test("a metric whose range no number can hold is still reported", async () => {
  const cwd = folder({ "game.toml": `${GAME}\nmetrics.vast = "uniform(-1, 1) * 1e308"` });
  expect(await cli(["run", "game.toml", "--runs", "200", "--html", "report.html"], cwd)).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain("Distribution of vast");
});

test.for([
  [["--html", "game.toml"], "cannot write game.toml: it is one of the scenario's own files"],
  [["--html", "no/report.html", "--csv", "runs.csv"], "cannot write no/report.html: no such file or directory"],
  [["--html", "both", "--csv", "./both"], "--csv and --html both name ./both; give each a file of its own"],
])("%j is refused before any run, and writes nothing", async ([flags, message]) => {
  const cwd = folder({ "game.toml": GAME });
  const outcome = await cli(["run", "game.toml", "--runs", "1e9", ...flags], cwd);
  expect(outcome).toEqual({ code: 2, stdout: "", stderr: `${message}\n` });
  expect(readdirSync(cwd)).toEqual(["game.toml"]);
});
