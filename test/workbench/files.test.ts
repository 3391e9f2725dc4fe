import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { bundleFile, bundleOf, mergedFile } from "../../web/workbench/draft/bundle.ts";
import { presetDraft } from "../../web/workbench/draft/draft.ts";
import { draftOfFiles, readFiles, withOverlayFiles } from "../../web/workbench/draft/files.ts";
import { cliJson, folder } from "../support/cli.ts";
import { editedDraft, FIRST, fileDraft, loadDraft } from "./support.ts";

const PICKED = {
  "base.json": '{ "format": 1, "model": "world", "params": { "a": 1, "b": 1, "c": 1 } }',
  "spare.toml": "params.c = 4",
  "game.toml": 'extends = ["./parts/rules.yaml"]\nparams.a = 3 # mine',
  "rules.yaml": "extends: [../../shared/base.json]\nparams: { b: 2 }",
};

test("picked files find their places, whatever their order, and the one that uses the others is the main one", async () => {
  const draft = await draftOfFiles(PICKED);
  expect(draft.main).toBe("game.toml");
  expect(Object.keys(draft.files).sort()).toEqual([
    "../shared/base.json",
    "game.toml",
    "parts/rules.yaml",
    "spare.toml",
  ]);
  expect((await loadDraft(draft)).document.params).toEqual({ a: 3, b: 2, c: 1 });
});

test("an accented name is found however the file system composes it", async () => {
  const draft = await draftOfFiles({
    "game.toml": 'extends = ["./\u00e9t\u00e9.json"]',
    "e\u0301te\u0301.json": PICKED["base.json"],
  });
  expect(draft.main).toBe("game.toml");
  expect((await loadDraft(draft)).document.params).toEqual({ a: 1, b: 1, c: 1 });
});

test.for([
  ["in its syntax", 'extends = ["./parts/base.json"]\nparams.a = = 3', "game.toml:2"],
  ["in the key extends", 'extend = ["./base.json"]', /game.toml:1.*did you mean "extends"/],
  ["in the name of its base", 'extends = ["./bsae.json"]', "cannot read bsae.json"],
  ["that leaves out ./", 'extends = ["base.json"]', "starts with ./"],
])("a file with a typo %s is still the main one", async ([_, game, message]) => {
  const draft = await draftOfFiles({ "base.json": PICKED["base.json"], "game.toml": game });
  expect(draft.main).toBe("game.toml");
  await expect(loadDraft(draft)).rejects.toThrow(message);
});

test("an overlay with a typo is ticked on, so that its error shows", async () => {
  const draft = await draftOfFiles({ "base.json": PICKED["base.json"], "hard.toml": "params.a = = 3" });
  expect([draft.main, draft.overlays]).toEqual(["base.json", ["hard.toml"]]);
});

test("an added overlay brings what it extends, and never overwrites a file of its name", async () => {
  const first = { "more.yaml": "params: { b: 5 }", "hard.toml": 'extends = ["./more.yaml"]\nparams.a = 2' };
  const draft = await withOverlayFiles(fileDraft({ "base.json": PICKED["base.json"] }), first);
  expect([draft.overlays, (await loadDraft(draft)).document.params]).toEqual([["hard.toml"], { a: 2, b: 5, c: 1 }]);
  const again = await withOverlayFiles(draft, { "hard.toml": "params.a = 9" });
  expect(again).toMatchObject({ overlays: ["hard-2.toml"], files: { ...first, "hard-2.toml": "params.a = 9" } });
});

test("every unusable file is named", async () => {
  const files = [
    new File(["x"], "a.png"),
    new File([new Uint8Array([0xff])], "b.toml"),
    new File([new Uint8Array(10_000_001)], "c.toml"),
    new File([""], "b.toml"),
  ];
  await expect(readFiles(files)).rejects.toThrow(
    /a.png: .* ends in .toml.*\nb.toml: it is not UTF-8.*\nc.toml: .* 10,000,000 bytes\nb.toml: two files/,
  );
});

async function downloaded(draft) {
  const bundle = await bundleOf(draft, (await loadDraft(draft)).names);
  const archive = unzipSync(new Uint8Array(await bundleFile(bundle).arrayBuffer()));
  const files = Object.fromEntries(Object.entries(archive).map(([path, bytes]) => [path, strFromU8(bytes)]));
  return { files, shown: await cliJson(["show", bundle.entry], folder(files)) };
}

test("an edited preset and an overlay download as files that the command line reads alike, as does the merged one", async () => {
  const overlay = "journey/overlays/aggressive";
  const draft = { ...(await editedDraft("journey/orders", "chance = 0.006", "chance = 0.5")), overlays: [overlay] };
  const [{ files, shown }, expected, merged] = await Promise.all([
    downloaded(draft),
    cliJson(["show", FIRST, "--set", "incidents.curfew.chance=0.5", "--with", overlay]),
    cliJson(["show", "m.toml"], folder({ "m.toml": await (await mergedFile(draft)).text() })),
  ]);
  expect(shown).toEqual(expected);
  expect(merged).toEqual(expected);
  expect(files["presets/journey/classic.toml"]).toContain("max_ticks = 180 # a tick is a day");
  expect(Object.keys(files)).not.toContain("presets/journey/weather.toml");
});

test("a user's files come back as they were, in folders that keep their paths true", async () => {
  const { files, shown } = await downloaded(await draftOfFiles(PICKED));
  expect(shown.params).toEqual({ a: 3, b: 2, c: 1 });
  expect(files).toEqual({
    "scenario/game.toml": PICKED["game.toml"],
    "scenario/parts/rules.yaml": PICKED["rules.yaml"],
    "shared/base.json": PICKED["base.json"],
  });
});

test("a zip's entries are plain Unix files, whose accents unzip keeps", async () => {
  const files = new Map([
    ["é.toml", ""],
    ["b.toml", ""],
  ]);
  const zip = Buffer.from(await bundleFile({ stem: "é", entry: "é.toml", files }).arrayBuffer());
  const entry = zip.indexOf("PK\u0001\u0002");
  expect({ system: zip[entry + 5], mode: zip.readUInt16LE(entry + 40) }).toEqual({ system: 3, mode: 0o100644 });
});

test("a lone text downloads as itself, even with a syntax error", async () => {
  const lone = async (draft) => bundleFile(await bundleOf(draft, [draft.main]));
  expect(await (await lone(fileDraft({ "a.toml": "a = = 1" }))).text()).toBe("a = = 1");
  expect((await lone(presetDraft("world/boss-fight"))).name).toBe("the-cinder-wyrm.toml");
});
