// A signal stops a command in the middle of one long step, where no listener can run.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder, start } from "../support/cli.ts";

/** One tick of this takes far longer than a test may. */
const ENDLESS_TICK = `format = 1
model = "world"
vars = { x = 1 }
rules = { tick = ["repeat 1000000", "repeat 100", "x = exp(log(x))", "end", "end"] }
`;

// A process on Windows cannot be sent a signal.
describe.skipIf(process.platform === "win32")("a signal", () => {
  /** The scenario comes through a pipe, so that the test knows when the command has it. */
  async function startOn(text, args) {
    const dir = folder();
    execFileSync("mkfifo", [join(dir, args[1])]);
    const started = start(args, dir);
    onTestFinished(() => void started.child.kill("SIGKILL"));
    await writeFile(join(dir, args[1]), text);
    await setTimeout(500);
    return { ...started, dir };
  }

  test("stops the parsing of a large file, before its mistake is reached", async () => {
    const text = `rows:\n${"- [1, 2]\n".repeat(300_000)}broken: [`;
    const { child, finished } = await startOn(text, ["validate", "large.yaml"]);
    child.kill("SIGINT");
    expect(await finished).toEqual({ code: 130, stdout: "", stderr: "Interrupted.\n" });
  });

  test("stops a replay inside a tick, and leaves no file", async () => {
    const { child, finished, dir } = await startOn(ENDLESS_TICK, ["replay", "game.toml", "--csv", "out.csv"]);
    child.kill("SIGINT");
    expect(await finished).toMatchObject({ code: 130, stdout: "" });
    expect(readdirSync(dir)).toEqual(["game.toml"]);
  });

  test("to terminate does so too", async () => {
    const { child } = await startOn(ENDLESS_TICK, ["replay", "game.toml"]);
    child.kill("SIGTERM");
    const [code, signal] = await once(child, "exit");
    expect([143, "SIGTERM"]).toContain(code ?? signal);
  });
});
