import fc from "fast-check";
import { stringify as toml } from "smol-toml";
import { expect, test } from "vitest";
import { stringify as yaml } from "yaml";
import { leaves } from "../../src/scenario/data.ts";
import { changesBetween, dataOf, patchBetween, rebased } from "../../web/workbench/draft/rebase.ts";

const WRITERS = { "a.toml": toml, "a.yaml": yaml, "a.json": (data) => JSON.stringify(data, null, 2) };

// Few keys and values, so that a hunk's context often fits the wrong table.
const leaf = fc.constantFrom(1, 2, true, "x # y", [1, 2], [["a", 1]]);
const table = fc.dictionary(fc.constantFrom("p", "q", "r"), leaf, { minKeys: 1, noNullPrototype: true });
const tables = (...keys) => fc.dictionary(fc.constantFrom(...keys), table, { minKeys: 1, noNullPrototype: true });
const flat = (data) => Object.fromEntries(leaves(data).map(([path, value]) => [path.join("."), value]));

test.for(Object.keys(WRITERS))("in %s, edits of different tables are both kept", async (name) => {
  const [ours, theirs] = [tables("a", "b"), tables("c", "d")];
  const write = (...parts) => `${WRITERS[name](JSON.parse(JSON.stringify(Object.assign({}, ...parts))))}\n`;
  const holds = async (ourBase, ourEdit, theirBase, theirEdit) => {
    const patch = patchBetween(write(ourBase, theirBase), write(ourEdit, theirBase));
    const { text, failed } = await rebased(name, write(theirEdit, ourBase), patch, changesBetween(ourBase, ourEdit));
    expect([flat(await dataOf(name, text)), failed]).toEqual([flat({ ...ourEdit, ...theirEdit }), []]);
  };
  await fc.assert(fc.asyncProperty(ours, ours, theirs, theirs, holds), { seed: 1, numRuns: 60 });
});

test.for([
  ["vars.hp = { start = 5, max = 9 }\n", { path: ["vars", "hp"], value: 7 }, "vars.hp = { start = 7, max = 9 }\n"],
  ["vars.hp = 5\n", { path: ["vars", "hp", "start"], value: 7 }, "vars.hp = 7\n"],
  ["hp = { start = 5, max = 9 } # mine\n", { path: ["hp", "max"] }, "hp = { start = 5 } # mine\n"],
  ["a.b = 1\nc = 2\n", { path: ["a", "b"] }, "c = 2\n"],
])("in %j, %j finds its place", async ([before, change, after]) => {
  expect(await rebased("a.toml", before, patchBetween("", ""), [change])).toEqual({ text: after, failed: [] });
});
