import { expect, test } from "vitest";
import { mergedWithDisk } from "../../web/workbench/draft/disk-merge.ts";
import { currentText } from "../../web/workbench/draft/draft.ts";

const BASE = "[params]\na = 1\nb = 2\n";
const draftWith = (edited) => ({
  main: "a.toml",
  overlays: [],
  files: { "a.toml": BASE },
  edits: { "a.toml": edited },
  disk: "id",
});

async function merged(page, disk) {
  const { draft, pageVersion, replaced } = await mergedWithDisk(draftWith(page), { "a.toml": disk });
  return [currentText(draft, "a.toml"), ...(replaced.length > 0 ? [replaced, currentText(pageVersion, "a.toml")] : [])];
}

test.for([
  ["neighbouring keys", "[params]\na = 5\nb = 2\n", "[params]\na = 1\nb = 7 # x\n", "[params]\na = 5\nb = 7 # x\n"],
  ["a removed key", "[params]\nb = 2\n", "[params]\na = 1\nb = 7\n", "[params]\nb = 7\n"],
  ["one new table", `${BASE}[vars]\nx = 1\n`, `${BASE}[vars]\ny = 2\n`, `${BASE}[vars]\nx = 1\ny = 2\n`],
  ["the same change", "[params]\na = 5\nb = 2\n", "params = { a = 5, b = 2 }\n", "params = { a = 5, b = 2 }\n"],
  ["half-typed text", `${BASE}c =\n`, `# Top.\n${BASE}`, `# Top.\n${BASE}c =\n`],
])("both edits are kept: %s", async ([_, page, disk, expected]) => {
  expect(await merged(page, disk)).toEqual([expected]);
});

test("edits wait for a file that is emptied while it is written", async () => {
  await expect(merged("[params]\na = 5\nb = 2\n", "")).rejects.toThrow("a.toml: it is empty");
});

test("the disk wins only the key that both changed", async () => {
  expect(await merged("[params]\na = 5\nb = 6\n", "[params]\na = 9\nb = 2\nc = 3\n")).toEqual([
    "[params]\na = 9\nb = 6\nc = 3\n",
    ["your params.a in a.toml"],
    "[params]\na = 5\nb = 6\nc = 3\n",
  ]);
});

test("a comment that finds no place is kept in the page's version", async () => {
  const page = "[params]\na = 5 # why\nb = 2\n";
  expect(await merged(page, "params = { a = 1, b = 7 }\n")).toEqual([
    "params = { a = 5, b = 7 }\n",
    ["some of your edits in a.toml"],
    page,
  ]);
});
