// What becomes of the files that a user picks or drops.
import { type Draft, isSameDraft, layersOf } from "../draft/draft.ts";
import { draftOfFiles, placeFiles, readFiles, withOverlayFiles } from "../draft/files.ts";
import { keptDrafts } from "../draft/shelf.ts";
import { editDraft } from "./edits.ts";
import { loadDraft } from "./loading.ts";
import { notify } from "./notices.ts";
import { draft, open, viewOfKept } from "./view.ts";

const loads = (wanted: Draft): Promise<boolean> =>
  loadDraft(wanted).then(
    () => true,
    () => false,
  );

/** It has no name, extends nothing, and works only on top of the scenario on show. */
async function isOverlay(alone: Draft, onTop: Draft): Promise<boolean> {
  const layers = await layersOf(alone).catch(() => []);
  return layers.length === 1 && layers[0].data.name === undefined && !(await loads(alone)) && loads(onTop);
}

/** Files that the draft is waiting for join it, and so do overlays. Any others are a scenario of their own. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const offered = await readFiles(files);
  if (Object.keys((await placeFiles(draft.peek(), offered)).left).length === 0)
    return editDraft(async (now) => (await placeFiles(now, offered)).draft);

  const alone = await draftOfFiles(offered);
  if (await isOverlay(alone, await withOverlayFiles(draft.peek(), offered))) {
    await addOverlays(files);
    notify({ topic: "action", tone: "info", text: `Added under Overlays: ${Object.keys(offered).join(", ")}.` });
    return;
  }
  // These files have been opened before and never edited, so a second draft would add nothing.
  const same = keptDrafts().find((kept) => isSameDraft(kept.draft, alone));
  open(same ? viewOfKept(same) : { draft: alone }, "push");
}

export async function addOverlays(files: readonly File[]): Promise<void> {
  const offered = await readFiles(files);
  await editDraft((now) => withOverlayFiles(now, offered));
}
