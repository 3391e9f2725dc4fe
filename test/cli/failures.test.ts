import { spawnSync } from "node:child_process";
import { on } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder, ROOT, start } from "../support/cli.ts";

const JOURNEY = "journey/classic-balanced";
const FILES = {
  "ok.toml": `extends = ["${JOURNEY}"]`,
  "typo.toml": `extends = ["${JOURNEY}"]\n[travel]\nmpd_bsae = 3`,
  "loop.toml": 'extends = ["./loop.toml"]',
  "old.csv": "kept",
};

function expectUntouched(dir) {
  expect(Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]))).toEqual(
    FILES,
  );
}

test.each([
  [["run", "typo.toml", "--csv", "old.csv"], 'typo.toml:3:1: travel.mpd_bsae: unknown key; did you mean "mpd_base"?'],
  [["validate", "typo.toml", "ok.toml", "loop.toml"], /mpd_bsae.*\nloop\.toml:1:12: .*cycle/],
  [
    ["run", JOURNEY, "--set", "breakdown.base=7"],
    "--set breakdown.base=7: breakdown.base: expected a number from 0 to 1",
  ],
  [["run", JOURNEY, "--set", "route.weather=sunny"], 'unknown weather "sunny"'],
  [["run", JOURNEY, "--set", "metrics.m=miles +"], "metrics.m: expected a value, found the end"],
  [["run", JOURNEY, "--set", "travel"], "expected path=value"],
  [["run", "journey/classic-balance"], `did you mean "${JOURNEY}"?`],
  [["run", "absent.toml"], "cannot read absent.toml: no such file"],
  [["run", JOURNEY, "--runs", "1,000"], "--runs"],
  [["run", JOURNEY, "--jobs", "0"], "--jobs"],
  [["run", JOURNEY, "--rusn", "5"], "Did you mean --runs?"],
  [["rnu"], "Did you mean run?"],
  [["run", JOURNEY, "--runs", "1e9", "--csv", "no/where.csv"], "cannot write no/where.csv: no such file"],
  [["run", JOURNEY, "--csv", "."], "cannot write .: it is a directory"],
  [["run", "ok.toml", "--csv", "ok.toml"], "one of the scenario's own files"],
  [["check", JOURNEY, "--junit", "old.csv/gates.xml"], "cannot write old.csv/gates.xml"],
  [["replay", JOURNEY, "--where", "mils > 1", "--csv", "new.csv"], 'did you mean "miles"?'],
  [["replay", JOURNEY, "--where", "miles < 0", "--csv", "old.csv"], "none of the 1,000 runs"],
  [["replay", JOURNEY, "--where", "miles > 0", "--run", "1"], "give --run or --where, not both"],
  [["run", JOURNEY, "--csv", "--json"], "Its value is missing"],
  [
    ["run", JOURNEY, "--with", "a.toml", "--set", 'extends=["./b.toml", "./c.toml"]'],
    /read a\.toml.*\n.*read b\.toml.*\n.*read c\.toml/,
  ],
  [["run", JOURNEY, "--set", "run.seed=1.5"], "a whole number, or text in quotes"],
  [["init", "world", "--out", "new.json"], "must end in .toml"],
  [["init", "wrold"], 'did you mean "world"?'],
  [["init", "world", "--out", "ok.toml"], "already exists"],
])("%j exits 2, names the cause and writes nothing", async (args, cause) => {
  const dir = folder(FILES);
  const { code, stdout, stderr } = await cli(args, dir);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([code, stdout]).toEqual([2, ""]);
  expectUntouched(dir);
});

const SLOW_RUNS = ["--set", 'rules.tick=["repeat 1000000", "wear = uniform(0, 1)", "end"]'];

// A process on Windows cannot be sent SIGINT.
test.skipIf(process.platform === "win32").each([
  ["in this thread", ["--jobs", "1"], /\d+% \(.* of 1,000,000,000 runs\)/],
  ["in workers", ["--jobs", "2"], /\d+% \(.* of 1,000,000,000 runs\)/],
  ["of runs that take seconds each", ["--jobs", "1", ...SLOW_RUNS], /working/],
])("a long batch %s shows progress, and Ctrl-C stops it without leaving a file", async (_, flags, progress) => {
  const dir = folder(FILES);
  const { child, finished } = start(["run", JOURNEY, "--runs", "1e9", "--csv", "old.csv", ...flags], dir);
  // On a busy machine the first line may come before any chunk is done.
  for await (const [line] of on(child.stderr, "data", { close: ["end"] })) if (progress.test(line)) break;
  child.kill("SIGINT");
  expect(await finished).toMatchObject({ code: 130, stdout: "", stderr: expect.stringMatching(progress) });
  expectUntouched(dir);
});

test("a reader that closes its pipe ends the command quietly", async () => {
  const { child, finished } = start(["replay", JOURNEY, "--json"]);
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 0, stderr: "" });
});

test("a closed stderr leaves the exit code as it was", async () => {
  const { child, finished } = start(["run", "absent.toml"]);
  child.stderr.destroy();
  expect((await finished).code).toBe(2);
});

test.skipIf(process.platform === "win32")(
  "a CSV sent to /dev/stdout adds to the file that stdout is redirected to",
  () => {
    const log = join(folder({ "log.txt": "earlier\n" }), "log.txt");
    const descriptor = openSync(log, "a");
    spawnSync(
      process.execPath,
      [join(ROOT, "dist/node/cli.js"), "run", JOURNEY, "--runs", "1", "--csv", "/dev/stdout"],
      { stdio: ["ignore", descriptor] },
    );
    closeSync(descriptor);
    expect(readFileSync(log, "utf8")).toMatch(/^earlier\nrun,ending,.*\n0,.*\nClassic journey/);
  },
);
