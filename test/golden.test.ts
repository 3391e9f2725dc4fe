// One digest for each preset, from both builds of the core.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PRESETS } from "../src/presets.ts";
import { cli } from "./support/cli.ts";
import { run } from "./support/lab.ts";

const RUNS = 200;
/** The other nation presets are parts of the republic, or overlays on it. */
const NAMES = [...PRESETS.keys()].filter((name) => !/^nation\/(?!republic|starter)/.test(name));
const ADVICE = "If results were meant to change, raise the version in package.json and run `npm run golden`";

test("every preset gives its pinned digest", async () => {
  const digests = { engine: JSON.parse(readFileSync("package.json", "utf8")).version };
  // One command plays them all. So few runs may miss a gate, so its verdict is left aside.
  const { stdout } = await cli(["check", ...NAMES, "--runs", `${RUNS}`, "--json"]);
  const { scenarios } = JSON.parse(stdout);
  expect(scenarios.flatMap(({ errors }) => errors)).toEqual([]);
  for (const [index, name] of NAMES.entries()) {
    digests[name] = scenarios[index].digest;
    expect((await run(name, { runs: RUNS })).digest, `${name} with the core's assertions on`).toBe(digests[name]);
  }
  await expect(`${JSON.stringify(digests, null, 2)}\n`, ADVICE).toMatchFileSnapshot("golden.json");
});
