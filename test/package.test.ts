// The packed tarball, installed outside the checkout with no network.
import { execSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cliJson, ROOT, startNode } from "./support/cli.ts";

const project = mkdtempSync(join(tmpdir(), "tickwright projet é "));
const installed = (path) => join(project, "node_modules/tickwright", path);
const tickwright = (...args) => startNode([installed("dist/node/cli.js"), ...args], project);
let packed = null;

beforeAll(() => {
  const npm = (command) => execSync(`npm ${command} --ignore-scripts --offline`, { cwd: project, stdio: "pipe" });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  [packed] = Object.values(JSON.parse(npm(`pack "${join(ROOT, ".")}" --json`)));
  npm(`install ./${packed.filename} --no-audit --no-fund`);
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

test("it holds the build, the manual and the presets, and depends on nothing", () => {
  const tops = new Set(packed.files.map(({ path }) => path.split("/")[0]));
  expect([...tops].sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "package.json",
    "scenarios",
  ]);
  expect(packed.size).toBeLessThan(6_000_000);
  const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
  expect(Object.keys(packages)).toEqual(["", "node_modules/tickwright"]);
});

test.each([
  ["node", ["zod", "commander", "htmlparser2", "assemblyscript"]],
  ["browser", ["zod", "comlink", "assemblyscript"]],
  ["web", ["preact", "@fontsource/special-elite", "assemblyscript"]],
])("dist/%s has the notices of what it bundles", (bundle, names) => {
  const notices = readFileSync(installed(`dist/${bundle}/THIRD-PARTY-NOTICES.md`), "utf8");
  for (const name of names) expect(notices).toMatch(new RegExp(`^## ${name} - .*\n\n[^#]{200}`, "m"));
});

test("a preset brings its sheet", async () => {
  const flags = ["run", "world/encounter", "--runs", "50"];
  const { stdout, stderr } = await tickwright(...flags, "--json").finished;
  expect(stdout && JSON.parse(stdout).digest, stderr).toBe((await cliJson(flags)).digest);
});

test("the command and the library give the checkout's digest, in workers", async () => {
  const flags = ["journey/classic-balanced", "--runs", "200"];
  const script = `import { loadScenario, run } from "tickwright";
    console.log(JSON.stringify(await run(await loadScenario("${flags[0]}"), { runs: 200, jobs: 2 })));`;
  const outcomes = await Promise.all([
    tickwright("run", ...flags, "--jobs", "2", "--json").finished,
    startNode(["--input-type=module", "--eval", script], project).finished,
  ]);
  const { digest } = await cliJson(["run", ...flags]);
  expect(outcomes.map(({ code, stdout, stderr }) => (code ? stderr : JSON.parse(stdout).digest))).toEqual([
    digest,
    digest,
  ]);
});

test("ui serves the workbench and the Desk, with all that they link to", async () => {
  const { child, finished } = tickwright("ui", "--port", "0");
  onTestFinished(() => child.kill("SIGINT") && finished);
  const [address] = await once(child.stdout, "data");
  for (const page of ["./", "desk/"].map((path) => new URL(path, address))) {
    const links = [...(await (await fetch(page)).text()).matchAll(/(?:src|href)="(.+?\.(?:js|css))"/g)];
    expect(links.length).toBeGreaterThan(1);
    for (const [, link] of links) expect((await fetch(new URL(link, page), { method: "HEAD" })).status).toBe(200);
  }
});

test("init points editors at the installed schema, by a path that moves with the project", async () => {
  mkdirSync(join(project, "games"));
  await tickwright("init", "world", "--out", "games/mine.toml").finished;
  const [, path] = /^#:schema (.*)\n/.exec(readFileSync(join(project, "games/mine.toml"), "utf8"));
  expect(path).toBe("../node_modules/tickwright/dist/schema.json");
  expect(JSON.parse(readFileSync(join(project, "games", path), "utf8")).title).toBe("Tickwright scenario");
});
