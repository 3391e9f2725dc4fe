import { expect, test } from "vitest";
import { ENGINE_VERSION } from "../../src/version.ts";
import { readAddress, writeAddress } from "../../web/workbench/draft/address.ts";
import { driftOf, packLink, unpackLink as unpack } from "../../web/workbench/draft/link.ts";
import { editedDraft, FIRST, fileDraft, linkOf, loadDraft, payloadOf } from "./support.ts";

const unpackLink = (link) => unpack(link, { main: FIRST, overlays: [] });

async function packed(draft) {
  const { names, hash } = await loadDraft(draft);
  return { link: await packLink(draft, names, hash), hash };
}

test("a link holds only the changed lines of a preset", async () => {
  const draft = await editedDraft("journey/classic", /^(mpd_base|cash|terminal|fee|gap|detour) = .*/gm, "$& # é");
  const { link, hash } = await packed(draft);
  expect(link.length).toBeLessThan(700);
  expect(payloadOf(link)).toEqual({
    engine: ENGINE_VERSION,
    hash: hash.slice(0, 12),
    patches: { "journey/classic": expect.stringContaining("-cash = 250\n+cash = 250 # é\n") },
    changes: { "journey/classic": [] },
  });
  const shared = await unpackLink(link);
  expect(shared.draft.edits).toEqual(draft.edits);
  expect(driftOf(shared, hash)).toEqual([]);
});

test("it holds the files that the scenario reads, and no others", async () => {
  const game = 'extends = ["world/loot"]';
  const { link } = await packed(fileDraft({ "game.toml": game, "private.toml": "" }));
  expect((await unpackLink(link)).draft.files).toEqual({ "game.toml": game });
});

test("it says if the preset or the engine has changed", async () => {
  const shared = await unpackLink(linkOf({ engine: "0.0.1", hash: "abc" }));
  expect(driftOf(shared, "abcdef")).toEqual([expect.stringContaining(`engine 0.0.1, and this is ${ENGINE_VERSION}`)]);
  expect(driftOf(shared, "ffffff")[0]).toContain("A preset has changed");
});

test("a link cut anywhere is refused, and a wrong character never gives another text", async () => {
  const link = linkOf({ engine: "0.1.0", files: { "a.toml": "params.price = 12345" } });
  for (let at = 0; at < link.length - 1; at++) {
    const wrong = link.slice(0, at) + (link[at] === "A" ? "Q" : "A") + link.slice(at + 1);
    await expect(unpackLink(link.slice(0, at))).rejects.toThrow("damaged");
    // A few bits are only padding, and change nothing.
    const outcome = await unpackLink(wrong).then(({ draft }) => draft.files["a.toml"], String);
    expect(outcome).toMatch(/damaged|^params.price = 12345$/);
  }
  await expect(unpackLink(linkOf({ engine: 1 }))).rejects.toThrow("damaged");
  await expect(unpackLink(linkOf({ engine: "0.1.0", patches: { [FIRST]: "@@ -1,3 +1,3 @@\n?" } }))).rejects.toThrow(
    "damaged",
  );
});

test("so is a newer format, and one that unpacks past the limit", async () => {
  await expect(unpackLink("2.abc")).rejects.toThrow("has format 2, and this Tickwright reads format 1");
  await expect(unpackLink(linkOf({ engine: " ".repeat(10_000_001) }))).rejects.toThrow("at most 10,000,000 bytes");
});

test("an address reads back as it was written", () => {
  const address = {
    scenario: "a/b",
    with: ["c/d", "e"],
    runs: 1000,
    seed: "été & co",
    run: 0,
    views: { run: { tick: 4 } },
  };
  expect(writeAddress(address)).toBe("#scenario=a/b&with=c/d&with=e&runs=1000&seed=%C3%A9t%C3%A9+%26+co&run=0&tick=4");
  expect(readAddress(writeAddress(address))).toEqual(address);
});

test("an analysis's request reads back, and stays legible", () => {
  const address = {
    with: [],
    analysis: "sweep",
    request: { metric: ["a + b % 2 == 1 & c"], vary: ["x.y=-1:1e+3:5", "z=0:1:2"] },
  };
  expect(writeAddress(address)).toContain("&vary=z=0:1:2");
  expect(readAddress(writeAddress(address))).toEqual(address);
  expect(() => readAddress("#analysis=sweep&pair=3")).toThrow("pair: this needs analysis=compare");
  expect(() => readAddress("#analysis=swep")).toThrow('did you mean "sweep"');
});

test.for([
  ["#sead=1", 'unknown setting "sead"; did you mean "seed"?'],
  ["#runs=0", 'runs: expected a whole number from 1 to 1,000,000,000, found "0"'],
  ["#runs=1,5", 'found "1,5"'],
  ["#run=-1", "run: expected a whole number from 0"],
])("%s is refused", ([hash, message]) => {
  expect(() => readAddress(hash)).toThrow(message);
});
