// A link's edits of presets. They are held by key, so that they outlive any rewriting of a preset's text.
import { applyPatch, parsePatch } from "diff";
import { own } from "../../../src/page/helpers.ts";
import type { Layer } from "../../../src/page/scenario.ts";
import { dotted, isTable, load, originOf, PRESETS, problemsOf } from "../../../src/page/scenario.ts";
import { currentText, type Draft, layersOf, presetText, sourcesOf, type Texts, withText } from "./draft.ts";
import { type Change, changesBetween, dataOf, rebased, withChange } from "./rebase.ts";

export interface PresetChange extends Change {
  /** True if a later text had the last word on this key, so that the change had no effect. */
  isOverridden?: boolean;
}

/** By preset. One whose edited text could not be parsed has no entry. */
export type PresetChanges = Record<string, PresetChange[]>;

const layersOrNone = (draft: Draft): Promise<Layer[]> => layersOf(draft).catch(() => []);

/** How the draft's texts differ from these originals. */
export async function changesOf(draft: Draft, originals: Texts): Promise<PresetChanges> {
  const layers = await layersOrNone(draft);
  const changes: PresetChanges = {};
  for (const [name, original] of Object.entries(originals)) {
    const [before, after] = [await dataOf(name, original), await dataOf(name, draft.edits[name])];
    if (!before || !after) continue;
    const later = layers.slice(layers.findLastIndex((layer) => layer.name === name) + 1);
    changes[name] = changesBetween(before, after).map((change) =>
      originOf(change.path, later) ? { ...change, isOverridden: true } : change,
    );
  }
  return changes;
}

/**
 * A link of 0.1.0 has only patches, whose context seldom shows a key's table. The outlines are that release's presets,
 * line for line, with comments and the cards' one-line values left blank. A patch supplies any blank line that it needs.
 */
export async function changesInPatches(draft: Draft, patches: Texts): Promise<PresetChanges> {
  const outlines: Texts = (await import("./outlines-0.1.0.json")).default;
  const originals: Record<string, string> = {};
  const edits = { ...outlines, ...draft.edits };
  for (const [name, patch] of Object.entries(patches)) {
    const lines = own(outlines, name)?.split("\n") ?? [];
    for (const hunk of parsePatch(patch)[0].hunks) {
      for (const [index, line] of hunk.lines.filter((one) => /^[- ]/.test(one)).entries())
        if (lines[hunk.oldStart - 1 + index] === "") lines[hunk.oldStart - 1 + index] = line.slice(1);
    }
    const edited = applyPatch(lines.join("\n"), patch);
    if (edited !== false) [originals[name], edits[name]] = [lines.join("\n"), edited];
  }
  return changesOf({ ...draft, edits }, originals);
}

export interface Applied {
  draft: Draft;
  /** By preset, the edits for which it has no place, as text to show. */
  rejected: Texts;
}

/** Makes the edits in the presets as they are in this version. */
export async function withPresetEdits(unedited: Draft, patches: Texts, changes: PresetChanges): Promise<Applied> {
  let draft = unedited;
  const rejected: Record<string, string> = {};
  const reject = (name: string, { path, value }: Change): void => {
    const line = value === undefined ? `${dotted(path)} removed` : `${dotted(path)} = ${JSON.stringify(value)}`;
    rejected[name] = `${own(rejected, name) ?? ""}${line}\n`;
  };
  const strays = new Set<Change>();

  for (const [name, patch] of Object.entries(patches)) {
    await presetText(name);
    const preset = currentText(unedited, name);
    const wanted = own(changes, name);
    if (preset === undefined || !wanted) {
      const text = preset !== undefined && applyPatch(preset, patch);
      if (text === false) rejected[name] = patch;
      else draft = withText(draft, name, text);
      continue;
    }
    const layer = { name, data: (await dataOf(name, preset)) ?? {} };
    for (const change of wanted) {
      const needed = change.isNew ? change.path.slice(0, -1) : change.path;
      if (change.value !== undefined && !originOf(needed, [layer])) strays.add(change);
    }
    const { text, failed } = await rebased(
      name,
      preset,
      patch,
      wanted.filter((change) => !strays.has(change)),
    );
    draft = withText(draft, name, text);
    for (const change of failed) reject(name, change);
  }

  // A key may have moved to another preset, been left to its default, or gone with its table.
  let layers = await layersOrNone(draft);
  for (const [name, wanted] of Object.entries(changes)) {
    for (const change of wanted) {
      const target = targetOf(name, change, layers, strays.has(change));
      if (target === undefined) {
        if (strays.has(change)) reject(name, change);
        continue;
      }
      const text = await withChange(target.name, target.text ?? "", change).catch((error) => void problemsOf(error));
      const next = withText(draft, target.name, text);
      if (text === undefined || (!(await loads(next)) && (await loads(draft)))) reject(name, change);
      else [draft, layers] = [next, await layersOrNone(next)];
    }
  }
  return { draft, rejected };
}

/** The text that still needs this change: a later preset that has taken the key over, or its own if it lost the key. */
function targetOf(name: string, change: PresetChange, layers: Layer[], isStray: boolean): Layer | undefined {
  const { path, value, isOverridden } = change;
  const index = layers.findLastIndex((layer) => layer.name === name);
  const mustWin = !isOverridden && value !== undefined && !isTable(value) && path[0] !== "extends";
  const later = layers.slice(index + 1).filter((layer) => PRESETS.has(layer.name));
  return (mustWin ? originOf(path, later)?.layer : undefined) ?? (isStray ? layers[index] : undefined);
}

function loads(draft: Draft): Promise<boolean> {
  return load(draft.main, sourcesOf(draft), { overlays: draft.overlays, variant: draft.variant }).then(
    () => true,
    () => false,
  );
}
