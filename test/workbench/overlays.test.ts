import { expect, test } from "vitest";
import { presetDraft } from "../../web/workbench/draft/draft.ts";
import { areAlternatives, overlaysFor, withOverlay, withoutOverlay } from "../../web/workbench/draft/overlays.ts";
import { editedDraft, FIRST, fileDraft } from "./support.ts";

const [AGGRESSIVE, BALANCED] = ["journey/overlays/aggressive", "journey/overlays/balanced"];
const tick = async (draft, name) => withOverlay(draft, name, await overlaysFor("journey"));

test("the strategies are alternatives to each other, and overlays that share little are not", async () => {
  const strategies = (await overlaysFor("journey")).map(({ layer }) => layer);
  expect(strategies.flatMap((a) => strategies.map((b) => areAlternatives(a, b)))).toEqual(Array(16).fill(true));
  expect(areAlternatives({ data: { format: 1, a: { x: 1, y: 1 } } }, { data: { format: 1, a: { x: 2, z: 1 } } })).toBe(
    false,
  );
});

test("a nation has one strategy at a time, beside any other overlay", async () => {
  const offered = await overlaysFor("nation");
  let draft = presetDraft("nation/republic");
  for (const name of ["strategies/planner", "overlays/calm", "strategies/tyrant"])
    draft = await withOverlay(draft, `nation/${name}`, offered);
  expect(draft.overlays.toSorted()).toEqual(["nation/overlays/calm", "nation/strategies/tyrant"]);
});

test("a ticked strategy replaces the last", async () => {
  const balanced = await tick(presetDraft("journey/classic"), BALANCED);
  expect(balanced).toEqual(presetDraft("journey/classic", [BALANCED]));
  expect(await tick(balanced, AGGRESSIVE)).toEqual(presetDraft("journey/classic", [AGGRESSIVE]));
  expect(await withoutOverlay(balanced, BALANCED)).toEqual(presetDraft("journey/classic"));
});

test("replacing a preset's own strategy opens its sibling, and keeps the edits beneath", async () => {
  const draft = await editedDraft("journey/classic", "cash = 250", "cash = 300");
  expect(await tick(draft, AGGRESSIVE)).toEqual({ ...draft, main: "journey/classic-aggressive" });
  expect(await withoutOverlay(presetDraft(FIRST), BALANCED)).toEqual(presetDraft("journey/classic"));
});

test("in a user's file, it is the extends list that changes", async () => {
  const draft = fileDraft({ "a.toml": `extends = ["journey/deep", "${BALANCED}"] # mine` });
  expect((await tick(draft, AGGRESSIVE)).edits).toEqual({
    "a.toml": `extends = ["journey/deep", "${AGGRESSIVE}"] # mine`,
  });
});
