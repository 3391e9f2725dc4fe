// Sheets in a draft: opened, moved by a slider, merged with the disk, shared and downloaded.
import { afterAll, beforeAll, expect, test } from "vitest";
import { PRESET_SHEETS, PRESETS } from "../../src/presets.ts";
import { bundleOf, mergedFile } from "../../web/workbench/draft/bundle.ts";
import { mergedWithDisk } from "../../web/workbench/draft/disk-merge.ts";
import { currentText, presetDraft, withText } from "../../web/workbench/draft/draft.ts";
import { draftOfFiles, joinFiles, readFiles } from "../../web/workbench/draft/files.ts";
import { packLink, unpackLink } from "../../web/workbench/draft/link.ts";
import { parametersOf, withParameter } from "../../web/workbench/draft/parameters.ts";
import { cursorAfter } from "../../web/workbench/editor/cursor.ts";
import { suggestionsAt } from "../../web/workbench/editor/suggestions.ts";
import { lab } from "../support/lab.ts";
import { fileDraft, loadDraft } from "./support.ts";

const GAME = `format = 1\nmodel = "world"\nname = "Raid"
[kinds.unit]
from = "./raiders.csv"
params = { crit = 0, cost = 0, side = { value = "foe", of = ["party", "foe"] } }
[tables.levels]\ncolumns = ["level", "xp"]\nrows = [[1, 0]]\n`;
const UNITS = "Raiders\nName;Crit;Cost;Side\nÉlan;5%;2,5;Party\nOrc;25%;1.200;\nImp;;3;\nRat;;4;\nBat;;5;\n";

/** A preset of the test's own, so that no retuning changes what is expected. */
const BUNDLED = [
  [PRESETS, "world/raid", GAME],
  [PRESET_SHEETS, "world/raiders.csv", UNITS],
];
beforeAll(() => BUNDLED.forEach(([texts, name, text]) => void texts.set(name, async () => text)));
afterAll(() => BUNDLED.forEach(([texts, name]) => void texts.delete(name)));

const OPENED = fileDraft({ "game.toml": GAME, "raiders.csv": UNITS });
const hashOf = async (draft) => (await loadDraft(draft)).hash;

test("a sheet is put where its scenario names it, and is never taken for the scenario or an overlay", async () => {
  const game = GAME.replace("./", "./data/");
  expect(await draftOfFiles({ "raiders.csv": UNITS, "spare.csv": UNITS.repeat(9), "game.toml": game })).toEqual({
    ...presetDraft("game.toml"),
    files: { "game.toml": game, "data/raiders.csv": UNITS, "spare.csv": UNITS.repeat(9) },
  });
});

test("a sheet alone is an edit of the one of its name, and a workbook is refused with the fix", async () => {
  const { draft } = await joinFiles(OPENED, { "raiders.csv": "Name\nElf", "levels.csv": "a,b" });
  expect([draft.edits, draft.files["levels.csv"]]).toEqual([{ "raiders.csv": "Name\nElf" }, "a,b"]);
  const workbooks = [new File([""], "a.xlsx"), new File(["PK\x03\x04"], "b.csv")];
  await expect(readFiles(workbooks)).rejects.toThrow(/a.xlsx: it is a workbook.*\nb.csv: it is a workbook/);
});

test.each([
  ["entities.orc.params.crit", 0.07, "Orc;25%;", "Orc;7%;"],
  ["entities.orc.params.cost", 1.125, "1.200", "1,1250"],
  ["entities.elan.params.cost", 3, "2,5", "3,0"],
  ["entities.elan.params.side", 1, "Party", "foe"],
])("the slider of %s rewrites its cell as the sheet writes numbers", async (path, value, before, after) => {
  const moved = await withParameter(OPENED, parametersOf(await loadDraft(OPENED)).get(path), value);
  expect(moved.edits).toEqual({ "raiders.csv": UNITS.replace(before, after) });
  expect(parametersOf(await loadDraft(moved)).get(path).value).toBe(value);
});

test("rows edited in the page and on disk are both kept, and where they clash the disk wins", async () => {
  const edited = withText({ ...OPENED, disk: "id" }, "raiders.csv", UNITS.replace("2,5", "9,5"));
  const onDisk = (before, after) =>
    mergedWithDisk(edited, { ...OPENED.files, "raiders.csv": UNITS.replace(before, after) });
  const apart = await onDisk("Bat", "Owl");
  expect(currentText(apart.draft, "raiders.csv")).toBe(UNITS.replace("2,5", "9,5").replace("Bat", "Owl"));
  const clash = await onDisk("2,5", "7,5");
  expect([clash.draft.edits, clash.replaced]).toEqual([{}, ["your edits in raiders.csv"]]);
});

const PRESET = presetDraft("world/raid");
const DRAFTS = {
  "an opened sheet": withText(OPENED, "raiders.csv", UNITS.replace("Orc", "Ogre")),
  "a preset's sheet": PRESET,
  "a preset's edited sheet": withText(PRESET, "world/raiders.csv", UNITS.replace("Orc", "Ogre")),
  "a preset's edited sheet under a file with one of its own": {
    ...fileDraft({
      "mine.toml": 'extends = "world/raid"\nkinds.pet.from = "./raiders.csv"',
      "raiders.csv": "Name\nCat",
    }),
    edits: { "world/raiders.csv": UNITS.replace("Orc", "Ogre") },
  },
};

test.each(Object.keys(DRAFTS))("%s comes back from a link, a download and the merged file", async (name) => {
  const draft = DRAFTS[name];
  const { hash, names } = await loadDraft(draft);
  expect(await hashOf((await unpackLink(await packLink(draft, names, hash), draft)).draft)).toBe(hash);

  const { entry, files } = await bundleOf(draft, names);
  expect((await lab.loadScenario(entry, { readFile: async (path) => files.get(path) })).hash).toBe(hash);
  expect((await lab.loadScenario({ text: await (await mergedFile(draft)).text() })).hash).toBe(hash);
});

test("the library reads a preset's sheet from the package, and no file's", async () => {
  expect((await lab.loadScenario("world/raid")).hash).toBe(await hashOf(OPENED));
  await expect(lab.loadScenario({ name: "world/mine.toml", text: GAME })).rejects.toThrow(
    "cannot read world/raiders.csv",
  );
});

test.each([
  ['[kinds.unit]\nfrom = "', "./raiders.csv"],
  ["[kinds.unit]\nig", "ignore"],
  ['[metrics]\nm = "lookup(lev', "levels.xp"],
  ["[entities.", "orc"],
])("after %j, completion offers %s", async (before, label) => {
  const loaded = await loadDraft(OPENED);
  const knowledge = { file: "game.toml", files: ["raiders.csv"], loaded, schema: loaded.model.schema };
  expect(suggestionsAt(cursorAfter(before, "toml"), before, knowledge).options.map((one) => one.label)).toContain(
    label,
  );
});
