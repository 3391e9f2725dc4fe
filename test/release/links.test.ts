// Links and drafts keep their changed values, whatever becomes of the presets.
import { parse } from "smol-toml";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runBatch } from "../../src/batch/run.ts";
import { valueAt } from "../../src/scenario/data.ts";
import { readAddress } from "../../web/workbench/draft/address.ts";
import { presetText } from "../../web/workbench/draft/draft.ts";
import { packLink, unpackLink } from "../../web/workbench/draft/link.ts";
import { storedDrafts } from "../../web/workbench/draft/stored-drafts.ts";
import { host } from "../support/lab.ts";
import { editedDraft, FIRST, linkOf, loadDraft, payloadOf } from "../workbench/support.ts";
import drafts from "./drafts.json";
import links from "./links.json";
import { RELEASED, rewritten } from "./support.ts";

/** A draft's file takes the place of the preset of its name, which stands in for a later version. */
async function openOn(presets, { share, scenario, with: overlays = [] }) {
  const payload = payloadOf(share);
  const link = linkOf({ ...payload, files: { ...payload.files, ...presets } });
  const shared = await unpackLink(link, { main: scenario, overlays });
  return { ...shared, ...(await loadDraft(shared.draft)) };
}

const addressOf = (name) => readAddress(links[name].address);
const valuesIn = ({ document }, set) =>
  Object.fromEntries(Object.keys(set).map((path) => [path, valueAt(document, path.split("."))]));

/** The release's presets rewritten, with every number that the sender changed retuned too. */
async function laterPresets(set) {
  const texts = { ...RELEASED, "nation/cards/culture": await presetText("nation/cards/culture") };
  const isIn = (text, path) => valueAt(parse(text), path.split(".")) !== undefined;
  const retuned = (text) =>
    Object.fromEntries(Object.entries(set).flatMap(([path, value]) => (isIn(text, path) ? [[path, value / 2]] : [])));
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, rewritten(text, retuned(text))]));
}

describe.for(Object.keys(links))("the %s link of 0.1.0", (name) => {
  const { set } = links[name];

  test("opens whole", async () => {
    const opened = await openOn({}, addressOf(name));
    expect([valuesIn(opened, set), opened.rejected]).toEqual([set, {}]);
  });

  test("applies its values to presets that were rewritten and retuned", async () => {
    const opened = await openOn(await laterPresets(set), addressOf(name));
    expect([valuesIn(opened, set), opened.rejected]).toEqual([set, {}]);
  });
});

test.for(["journey", "journey with an overlay", "conflict", "world", "own files"])(
  "on presets that were only rewritten, the %s link gives the sender's very scenario",
  async (name) => {
    const [asReleased, later] = [
      await openOn(RELEASED, addressOf(name)),
      await openOn(await laterPresets({}), addressOf(name)),
    ];
    expect(later.document).toEqual(asReleased.document);
  },
);

test.for(["world", "own files"])("the %s link plays the runs that its sender saw", async (name) => {
  const { runs, seed } = addressOf(name);
  for (const presets of [{}, await laterPresets({})]) {
    const { digest } = await runBatch(host, await openOn(presets, addressOf(name)), { runs, seed });
    expect(digest).toBe(links[name].digest);
  }
});

test("a hunk whose context fits only another table's key leaves that key alone", async () => {
  const starter = RELEASED["conflict/starter"].replace(/(?<=red\.doctrine.*?)caution = 0.2/s, "caution = 0.25");
  const { document } = await openOn({ "conflict/starter": starter }, addressOf("conflict"));
  const { blue, red } = document.factions;
  expect([blue.doctrine.noise, red.doctrine.noise, red.doctrine.caution]).toEqual([0.3, 0.6, 0.25]);
});

test("a hunk that still fits brings its comment, beside one that does not", async () => {
  const preset = RELEASED["world/boss-fight"].replace("# no stun-locking", "# a respite");
  const { draft, document } = await openOn({ "world/boss-fight": preset }, addressOf("world"));
  expect(draft.edits["world/boss-fight"]).toContain("# A fifth hero.\n[entities.bard]");
  expect(document.incidents.stunned.cooldown).not.toBe(4);
});

describe.for([
  ["of 0.1.0", async () => addressOf("journey")],
  [
    "of this version",
    async () => {
      const { draft, names, hash } = await openOn({}, addressOf("journey"));
      return { scenario: FIRST, share: await packLink(draft, names, hash) };
    },
  ],
])("a link %s", ([_, made]) => {
  const { set } = links.journey;
  const changed = (changes) => ({
    ...RELEASED,
    ...Object.fromEntries(Object.entries(changes).map(([name, values]) => [name, rewritten(RELEASED[name], values)])),
  });

  test("keeps the presets' other new values", async () => {
    const opened = await openOn(
      changed({ "journey/classic": { "wear.base": 0.03, "boss.health": 0.1 } }),
      await made(),
    );
    expect(valuesIn(opened, { ...set, "wear.base": 0 })).toEqual({ ...set, "wear.base": 0.03 });
  });

  test("follows a key that a later preset has taken over, or that is left to its default", async () => {
    const presets = changed({
      "journey/classic": { "boss.health": undefined, breakdown: undefined },
      "journey/overlays/balanced": { "boss.health": 0.15, "travel.mpd_base": 14 },
    });
    expect(valuesIn(await openOn(presets, await made()), set)).toEqual(set);
  });

  test("names a value whose table is gone, and applies the others", async () => {
    const opened = await openOn(changed({ "journey/classic": { "crossings.pass": undefined } }), await made());
    expect(opened.rejected).toEqual({ "journey/classic": "crossings.pass.risk = 0.9\n" });
    expect(valuesIn(opened, set)).toEqual({ ...set, "crossings.pass.risk": undefined });
  });
});

test("an edit that an overlay overrode for the sender stays without effect", async () => {
  const overlays = ["journey/overlays/aggressive"];
  const draft = { ...(await editedDraft("journey/classic", /(?<=\[wear\]\n)base = .*/, "base = 0.0123")), overlays };
  const { names, hash } = await loadDraft(draft);
  const opened = await openOn({}, { scenario: FIRST, with: overlays, share: await packLink(draft, names, hash) });
  expect([opened.draft.edits, opened.hash]).toEqual([draft.edits, hash]);
});

test.for(Object.keys(drafts))("the %s draft of 0.1.0 opens whole, on rewritten presets too", async (name) => {
  vi.stubGlobal("localStorage", Object.assign(Object.create({ getItem: (key) => drafts[name][key] }), drafts[name]));
  onTestFinished(vi.unstubAllGlobals);
  const [kept] = storedDrafts();
  expect(kept).toMatchObject({ ...JSON.parse(drafts[name][`tickwright.draft.${kept.id}`]), runs: 64, seed: "7" });
  const { set } = links[name];
  for (const presets of [{}, await laterPresets(set)])
    expect(valuesIn(await loadDraft({ ...kept.draft, files: { ...kept.draft.files, ...presets } }), set)).toEqual(set);
});
