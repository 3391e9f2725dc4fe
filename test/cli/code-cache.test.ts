// The bytecode that a command leaves for the next never changes what that one does.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ENGINE_VERSION } from "../../src/version.ts";
import { folder, ROOT } from "../support/cli.ts";

function installed() {
  const [home, temporary] = [folder({ "package.json": '{ "type": "module" }' }), folder()];
  const isNeeded = (path) => !/\.c?js$/.test(path) || /(cli\.js|(commands|start|runtime)\.cjs)$/.test(path);
  cpSync(join(ROOT, "dist/node"), home, { recursive: true, filter: isNeeded });
  const version = (more = {}) => {
    const env = { NODE_COMPILE_CACHE: temporary, ...more };
    return promisify(execFile)(process.execPath, [join(home, "cli.js"), "--version"], { env });
  };
  const cache = () =>
    join(
      temporary,
      readdirSync(temporary).find((name) => name.startsWith("tickwright")),
    );
  const files = () => readdirSync(cache()).map((name) => join(cache(), name));
  return { home, version, cache, files, stamps: () => files().map((file) => statSync(file).ino) };
}

const PRINTED = { stdout: `${ENGINE_VERSION}\n`, stderr: "" };

test("commands at once leave one cache, which the next uses, and which is made again if it is damaged or stale", async () => {
  const { home, version, files, stamps } = installed();
  expect(await Promise.all([version(), version(), version()])).toEqual([PRINTED, PRINTED, PRINTED]);
  expect(files().filter((file) => !file.endsWith(".cjs"))).toEqual([]);
  const first = stamps();
  expect(first.length).toBeGreaterThan(0);
  expect(await version()).toEqual(PRINTED);
  expect(stamps()).toEqual(first);

  for (const file of files()) writeFileSync(file, readFileSync(file).fill(7, 200));
  expect(await version()).toEqual(PRINTED);
  expect(stamps()).not.toEqual(first);

  // Of the same length, which is all that V8 itself compares.
  const [bundle, other] = [join(home, "start.cjs"), ENGINE_VERSION.replace(/\d/g, "9")];
  writeFileSync(bundle, readFileSync(bundle, "utf8").replaceAll(ENGINE_VERSION, other));
  expect((await version()).stdout).toBe(`${other}\n`);
});

test("with nowhere to keep a cache, or told to keep none, a command works", async () => {
  const { home, version, cache } = installed();
  expect(await version({ NODE_COMPILE_CACHE: join(home, "cli.js") })).toEqual(PRINTED);
  expect(await version({ NODE_DISABLE_COMPILE_CACHE: "1" })).toEqual(PRINTED);
  expect(cache).toThrow();
});

test.skipIf(process.platform === "win32")("a folder that others can write to is not used", async () => {
  const { version, cache, files } = installed();
  await version();
  chmodSync(cache(), 0o777);
  for (const file of files()) writeFileSync(file, "");
  expect(await version()).toEqual(PRINTED);
  expect(files().filter((file) => statSync(file).size > 0)).toEqual([]);
});
