import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLayer } from "../../src/scenario/layer.ts";
import { grouped, LIMITS } from "../../src/scenario/limits.ts";
import { ROOT } from "../support/cli.ts";
import { lab, refusal, run, world } from "../support/lab.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** This key and value, in JSON's spelling, as each syntax has them. */
const inEachSyntax = (key, value) =>
  Object.entries({ "a.toml": `${key} = ${value}`, "a.json": `{ "${key}": ${value} }`, "a.yaml": `${key}: ${value}` });

test.each([
  ["nesting", (size) => ["a", "[".repeat(size) + "]".repeat(size)]],
  ["keyLength", (size) => ["k".repeat(size), 1]],
  ["textLength", (size) => ["a", `"${"x".repeat(size)}"`]],
])("each syntax reads a file at the limit of %s, and names the limit past it", async (limit, make) => {
  for (const [name, text] of inEachSyntax(...make(LIMITS[limit]))) await readLayer(name, text);
  for (const size of [LIMITS[limit] + 1, 200_000]) {
    // YAML has a limit of its own on the length of a key.
    const files = inEachSyntax(...make(size)).filter(([name]) => !(name === "a.yaml" && limit === "keyLength"));
    for (const [name, text] of files) await expect(readLayer(name, text), name).rejects.toThrow(grouped(LIMITS[limit]));
  }
});

test("a file may fill its limit of bytes, but a scenario may not extend many such", async () => {
  const text = 'format = 1\nmodel = "world"\n#'.padEnd(LIMITS.fileBytes, "x");
  const readFile = async () => text;
  expect((await lab.loadScenario("a.toml", { readFile })).model).toBe("world");
  expect(await refusal({ text: `${text}x` })).toEqual([expect.stringContaining("10,000,000 bytes")]);
  expect(await refusal(world({ extends: times(900, () => "./a.toml") }), { readFile })).toEqual([
    expect.stringContaining("extends.2: a scenario is limited to 30,000,000 bytes"),
  ]);
});

test("a chain of extends may be as long as the limit, and no longer", async () => {
  const chain = (length) => async (path) => {
    const link = Number.parseInt(path, 10);
    return link < length ? `extends = "./${link + 1}.toml"` : 'format = 1\nmodel = "world"';
  };
  expect((await lab.loadScenario("0.toml", { readFile: chain(LIMITS.layers) })).model).toBe("world");
  expect(await refusal("0.toml", { readFile: chain(Infinity) })).toEqual([expect.stringContaining("1,000 files")]);
});

test("a YAML anchor may be used hundreds of times", async () => {
  const copies = times(300, (index) => `  i${index}: ${index % 2 ? "*rare" : "{ <<: *rare, chance: 1 }"}`);
  const text = `format: 1\nmodel: world\nrun: { max_ticks: 1 }\nincidents:\n  rare: &rare { chance: 0, once: true }\n${copies.join("\n")}`;
  const { incidents } = await run({ name: "a.yaml", text }, { runs: 1 });
  expect(Object.values(incidents).filter(({ count }) => count === 1)).toHaveLength(150);
});

test("YAML aliases that multiply are refused by what they stand for", async () => {
  const levels = times(12, (level) => `a${level + 1}: &a${level + 1} [${times(9, () => `*a${level}`)}]`);
  expect(await refusal({ name: "a.yaml", text: ["a0: &a0 [1]", ...levels].join("\n") })).toEqual([
    "a.yaml: a file is limited to 1,000,000 values",
  ]);
});

test("a long list of problems is cut short, and says so", async () => {
  const problems = await refusal(world({ params: Object.fromEntries(times(500, (index) => [`p${index}`, "x"])) }));
  expect([problems.length, problems.at(-1)]).toEqual([201, "the list stops at 200 problems"]);
});

test("the manual states every limit", () => {
  const [, section] = readFileSync(join(ROOT, "docs/scenarios.md"), "utf8").split("## Limits");
  const stated = section.match(/\d+(,\d{3})*(\.\d+)?/g);
  expect(Object.entries(LIMITS).filter(([, limit]) => !stated.includes(grouped(limit)))).toEqual([]);
});

test("each of more incidents than one function holds is rolled, in every scope", async () => {
  const incidents = Object.fromEntries(
    times(600, (index) => [`i${index}`, { chance: 1, scope: index % 2 ? "k" : "world" }]),
  );
  const scenario = world({
    run: { max_ticks: 1 },
    kinds: { k: {} },
    entities: { e: { kind: "k", count: 3 } },
    incidents,
  });
  const counts = Object.values((await run(scenario, { runs: 1 })).incidents).map(({ count }) => count);
  expect(counts.sort()).toEqual(times(600, (index) => (index < 300 ? 1 : 3)));
});
