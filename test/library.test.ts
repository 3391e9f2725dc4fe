// The built library, imported by its package name as a user would.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliJson, ROOT, startNode } from "./support/cli.ts";

/** Runs a program that must end by itself, and returns what it printed. */
async function program(body) {
  const source = `import * as tickwright from "tickwright";
    const { loadScenario, run, replay, InputError } = tickwright;
    const journey = await loadScenario("journey/classic-balanced");
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { code, stdout, stderr } = await startNode(["--input-type=module", "--eval", source]).finished;
  expect([code, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

test("it exports these names and no others", async () => {
  expect(await program("return Object.keys(tickwright)")).toEqual([
    "InputError",
    "advise",
    "check",
    "compare",
    "deck",
    "inLanguage",
    "ladder",
    "listPresets",
    "loadScenario",
    "play",
    "project",
    "replay",
    "run",
    "sensitivity",
    "solve",
    "sweep",
    "tune",
  ]);
});

test("run and replay return what the commands print", async () => {
  const flags = ["journey/classic-balanced", "--seed", "5"];
  expect(await program("return [await run(journey, { seed: 5 }), await replay(journey, { seed: 5, run: 3 })]")).toEqual(
    [await cliJson(["run", ...flags]), await cliJson(["replay", ...flags, "--run", "3"])],
  );
});

test("batches can overlap in workers, which then let the process end", async () => {
  const digests = await program(`
    const play = async (jobs) => (await run(journey, { runs: 2000, jobs })).digest;
    return [...(await Promise.all([1, 2, 3].map(play))), await play(2)];`);
  expect(new Set(digests).size).toBe(1);
});

test.each([1, 2])("with %i jobs, progress rises, a signal aborts, and the next batch is sound", async (jobs) => {
  const { seen, reason, runs } = await program(`
    const [controller, seen] = [new AbortController(), []];
    const onProgress = ({ done }) => seen.push(done) === 3 && controller.abort();
    const reason = await run(journey, { runs: 1e9, jobs: ${jobs}, signal: controller.signal, onProgress }).catch((error) => error.name);
    return { seen, reason, runs: (await run(journey, { jobs: ${jobs} })).runs };`);
  expect([reason, runs, seen.length]).toEqual(["AbortError", 1000, 3]);
  expect(seen[0] < seen[1] && seen[1] < seen[2]).toBe(true);
});

test("bad scenarios and bad options reject with their problems", async () => {
  const problems = await program(`
    const refused = (promise) => promise.catch((error) => error instanceof InputError && error.problems);
    return Promise.all([loadScenario({ name: "a.toml", text: "model = 'wrold'" }), run(journey, { runs: -1, sead: 2 })].map(refused));`);
  expect(problems).toEqual([
    [{ file: "a.toml", line: 1, column: 9, key: "model", message: 'unknown model "wrold"; did you mean "world"?' }],
    [
      { key: "runs", message: expect.stringContaining("from 1 to") },
      { key: "sead", message: expect.stringContaining('"seed"') },
    ],
  ]);
});

test("the example of play runs, and odds do not depend on the workers", async () => {
  const [, example] = /```js\nimport.*?\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/play.md"), "utf8"));
  const { said, odds } = await program(`
    const [{ play }, said] = [tickwright, []];
    const console = { log: (line) => said.push(line) };
    ${example}
    const options = { odds: true, forks: 20, at: 9, change: { "travel.mpd_base": 15 } };
    return { said, odds: await Promise.all([1, 2].map((jobs) => replay(journey, { ...options, jobs }))) };`);
  expect([said.length > 5, said.at(-1)]).toEqual([true, expect.stringMatching(/^Day 1\d\d: opinion \d/)]);
  expect([odds[1], odds[1].odds.forks]).toEqual([odds[0], 20]);
});
