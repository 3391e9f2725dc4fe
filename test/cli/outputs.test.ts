// No output flag replaces a scenario, and `-` is stdout.
import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isTunedOverlay, isUneditedImport, withChecksum } from "../../src/node/authorship.ts";
import { withOutput } from "../../src/node/output.ts";
import { cli, folder } from "../support/cli.ts";

const GAME = `format = 1
model = "world"
run = { max_ticks = 1, runs = 64 }
params = { price = 1.5 }
tune = { "params.price" = [0, 9] }
gates.dear = { value = "mean(price)", min = 4, max = 6 }
`;
const contents = (dir) => readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]);

test("a report is refused every way to a scenario, before it is produced", async () => {
  const files = { "a.toml": GAME, "B.YML": "{ broken", "c.json": "{}", "base.inc": GAME, "units.csv": "name,hp" };
  const dir = folder(files);
  symlinkSync("B.YML", join(dir, "soft.csv"));
  linkSync(join(dir, "a.toml"), join(dir, "hard.csv"));
  linkSync(join(dir, "units.csv"), join(dir, "read.csv"));
  const before = contents(dir);
  for (const name of [...readdirSync(dir), "./././a.toml", "mistyped.toml"]) {
    const written = withOutput(`${dir}/${name}`, [join(dir, "units.csv")], () => expect.unreachable());
    await expect(written, name).rejects.toThrow(/^cannot write .*scenario/);
  }
  expect(contents(dir)).toEqual(before);
});

test("a report replaces an earlier one", async () => {
  const dir = folder({ "a.csv": "run,ending\n0,won\n", "b.xml": "<testsuites/>", empty: "" });
  for (const name of readdirSync(dir)) await withOutput(join(dir, name), [], (write) => write("new"));
  expect(contents(dir).map(([, text]) => text)).toEqual(["new", "new", "new"]);
});

test.for([
  ["check --junit a.toml b.toml", "cannot write a.toml: it is a scenario"],
  ["tune a.toml --out b.toml", "cannot write b.toml: this command did not write it"],
  ["run a.toml --csv - --html -", "--csv and --html both write to stdout"],
  ["check a.toml --junit - --json", "--json and --junit both write to stdout"],
])("%s is refused", async ([command, message]) => {
  const dir = folder({ "a.toml": GAME, "b.toml": GAME });
  expect(await cli(command.split(" "), dir)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(contents(dir).map(([, text]) => text)).toEqual([GAME, GAME]);
});

test.for([
  ["run a.toml --runs 2 --csv -", /^run,ending,ticks\n0,timeout,1\n1,timeout,1\n$/, "timeout"],
  ["check a.toml --junit -", /^<\?xml[\s\S]*<\/testsuites>\s*$/, "ERROR dear"],
  ["init world --out -", /^#:schema /, ""],
])("%s gives stdout to the file alone", async ([command, file, report]) => {
  const dir = folder({ "a.toml": GAME });
  const { stdout, stderr } = await cli(command.split(" "), dir);
  expect(stdout).toMatch(file);
  expect(stderr).toContain(report);
  expect(readdirSync(dir)).toEqual(["a.toml"]);
});

test("tune replaces its own overlay, until a key is added to it", async () => {
  const dir = folder({ "a.toml": GAME });
  const { stdout: overlay } = await cli(["tune", "a.toml", "--out", "-"], dir);
  writeFileSync(join(dir, "fix.toml"), overlay.replaceAll("\n", "\r\n"));
  expect((await cli(["tune", "a.toml", "--out", "fix.toml"], dir)).code).toBe(0);
  expect(readFileSync(join(dir, "fix.toml"), "utf8")).toBe(overlay);
  expect(isTunedOverlay(`${overlay}rent = 3\n`)).toBe(false);
});

test("an import is known by its checksum, until any of it is edited", () => {
  const written = withChecksum(GAME);
  const texts = [written, written.replace("1.5", "2.5"), `${written}rent = 3\n`, GAME];
  expect(texts.map(isUneditedImport)).toEqual([true, false, false, false]);
});
