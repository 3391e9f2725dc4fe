// What becomes of the files that a user picks or drops.
import { isSheetName } from "../../../src/page/scenario.ts";
import { baseName, type Draft, isSameDraft, layersOf } from "../draft/draft.ts";
import { draftOfFiles, joinFiles, readFiles, withOverlayFiles } from "../draft/files.ts";
import { storedDrafts } from "../draft/stored-drafts.ts";
import { setAside } from "./aside.ts";
import { editDraft } from "./edits.ts";
import { loadDraft, settled } from "./loading.ts";
import { messageOf, notify } from "./notices.ts";
import { draft, open, viewOfStored } from "./view.ts";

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

/** Files that the draft is waiting for join it, and so do overlays and lone sheets. Any others are a scenario of their own. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const offered = await readFiles(files);
  if (Object.keys((await joinFiles(draft.peek(), offered)).left).length === 0) {
    const before = draft.peek();
    await editDraft(async (now) => (await joinFiles(now, offered)).draft);
    return reportSheets(before, Object.keys(offered));
  }

  const alone = await draftOfFiles(offered);
  if (await isOverlay(alone, await withOverlayFiles(draft.peek(), offered))) {
    await addOverlays(files);
    notify({ topic: "action", tone: "info", text: `Added under Overlays: ${Object.keys(offered).join(", ")}.` });
    return;
  }
  // These files have been opened before and never edited, so a second draft would add nothing.
  const same = storedDrafts().find((kept) => isSameDraft(kept.draft, alone));
  open(same ? viewOfStored(same) : { draft: alone }, "push");
  await reportUnused();
}

/** Says what became of these files, if they are sheets. An edit that one has replaced is kept as a draft. */
async function reportSheets(before: Draft, files: readonly string[]): Promise<void> {
  const { draft: now, names } = await settled();
  const lines = files.filter(isSheetName).flatMap((file) => {
    const name = names.find((one) => baseName(one).normalize() === file.normalize());
    if (name === undefined) return `Nothing reads ${file} yet. Give a kind or a table from = "./${file}".`;
    if (before.edits[name] === undefined || before.edits[name] === now.edits[name]) return [];
    setAside(before);
    return `${file} has replaced your edits of it. Your version is kept under Scenarios.`;
  });
  if (lines.length > 0) notify({ topic: "action", tone: "info", text: lines.join("\n") });
}

/** No file is passed over in silence, least of all one with a typo. */
async function reportUnused(): Promise<void> {
  const { draft: opened, names, errors } = await settled();
  const unused = Object.keys(opened.files).filter((name) => !names.includes(name) && !isSheetName(name));
  if (errors.length > 0) return;
  if (unused.length === 0) return reportSheets(opened, Object.keys(opened.files).map(baseName));
  const faults: string[] = [];
  for (const name of unused) {
    if (await loads({ ...opened, main: name, overlays: [] })) continue;
    await loadDraft({ ...opened, overlays: [name] }).catch((error) => faults.push(messageOf(error)));
  }
  if (draft.peek() !== opened) return;
  const text = `Playing ${opened.main}. Not used until ticked under Overlays: ${unused.join(", ")}.`;
  notify({ topic: "action", tone: faults.length > 0 ? "warning" : "info", text: [text, ...faults].join("\n") });
}

export async function addOverlays(files: readonly File[]): Promise<void> {
  const offered = await readFiles(files);
  const before = draft.peek();
  await editDraft((now) => withOverlayFiles(now, offered));
  await reportSheets(before, Object.keys(offered));
}
