// For each preset, a digest from both builds of the core, and a playthrough in which a change shows as a diff.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PRESETS } from "../src/presets.ts";
import { cli } from "./support/cli.ts";
import { replay, run } from "./support/lab.ts";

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

const [FIRST_EVENTS, LAST_EVENTS] = [15, 5];

/** The start and the end of run 0. Its metrics show a change in the part that is left out. */
async function playthrough(name) {
  const { events, inputs, metrics } = await replay(name);
  const lines = events
    .filter(({ routine, cause }) => !routine && cause?.type !== "phase")
    .map(({ tick, type, id, option, text }) => {
      const said = type === "card" ? `Card ${id}${option ? `, answered ${option}` : ""}.` : text;
      return `${`${tick}`.padStart(5)}  ${said}`;
    });
  const omitted = lines.length - FIRST_EVENTS - LAST_EVENTS;
  if (omitted > 1) lines.splice(FIRST_EVENTS, omitted, `       (${omitted} more events)`);
  const listed = (values) => Object.entries(values).map(([key, value]) => `${key} = ${value && +value.toPrecision(6)}`);
  const parts = [listed(inputs), lines, listed(metrics)].filter((part) => part.length > 0);
  return `${parts.map((part) => part.join("\n")).join("\n\n")}\n`;
}

test.each(NAMES)("%s gives its pinned playthrough", async (name) => {
  await expect(await playthrough(name), ADVICE).toMatchFileSnapshot(`playthroughs/${name}.txt`);
});
