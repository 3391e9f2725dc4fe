// A signal stops a command in the middle of one long step, where no listener can run.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder, ROOT, startNode } from "../support/cli.ts";

/** One tick of this takes far longer than a test may. */
const ENDLESS_TICK = `format = 1
model = "world"
vars = { x = 1 }
rules = { tick = ["repeat 1000000", "repeat 100", "x = exp(log(x))", "end", "end"] }
`;

// These are loaded into the command, and signal it from inside the step, so no test has to guess when that is.
const whileParsing = (signal) => `
  import { syncBuiltinESMExports } from "node:module";
  import vm from "node:vm";
  const { runInContext } = vm;
  vm.runInContext = (code, context, options) => {
    context.raise = () => process.kill(process.pid, "${signal}");
    return runInContext("raise(); " + code, context, options);
  };
  syncBuiltinESMExports();`;
const insideTick = (signal) => `
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...args) {
    const { exports } = new Instance(...args);
    const tickTraced = () => process.kill(process.pid, "${signal}") && exports.tickTraced();
    return { exports: { ...exports, tickTraced } };
  };`;

// A process on Windows cannot be sent a signal.
describe.skipIf(process.platform === "win32")("a signal", () => {
  function startOn(text, args, preload) {
    const dir = folder({ [args[1]]: text });
    const url = `data:text/javascript,${encodeURIComponent(preload)}`;
    const started = startNode(["--import", url, join(ROOT, "dist/node/cli.js"), ...args], dir);
    onTestFinished(() => void started.child.kill("SIGKILL"));
    return { ...started, dir };
  }

  test("stops the parsing of a large file, before its mistake is reached", async () => {
    const text = `rows:\n${"- [1, 2]\n".repeat(300_000)}broken: [`;
    const { finished } = startOn(text, ["validate", "large.yaml"], whileParsing("SIGINT"));
    expect(await finished).toEqual({ code: 130, stdout: "", stderr: "Interrupted.\n" });
  });

  test("stops a replay inside a tick, and leaves no file", async () => {
    const { finished, dir } = startOn(ENDLESS_TICK, ["replay", "game.toml", "--csv", "out.csv"], insideTick("SIGINT"));
    expect(await finished).toMatchObject({ code: 130, stdout: "" });
    expect(readdirSync(dir)).toEqual(["game.toml"]);
  });

  test("to terminate does so too", async () => {
    const { child } = startOn(ENDLESS_TICK, ["replay", "game.toml"], insideTick("SIGTERM"));
    const [code, signal] = await once(child, "exit");
    expect([143, "SIGTERM"]).toContain(code ?? signal);
  });
});
