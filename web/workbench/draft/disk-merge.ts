// Joins what was saved on disk with what was edited in the page.
import { applyPatch } from "diff";
import { own } from "../../../src/page/helpers.ts";
import {
  dotted,
  InputError,
  isSheetName,
  isTable,
  isWithin,
  leaves,
  readLayer,
  valueAt,
} from "../../../src/page/scenario.ts";
import { type Draft, type Texts, withText } from "./draft.ts";
import { type Change, changesBetween, dataOf, isSame, patchBetween, rebased } from "./rebase.ts";

export interface Merged {
  /** Where both changed a key, the disk wins. */
  draft: Draft;
  /** The same, where the page wins. */
  pageVersion: Draft;
  /** The edits that only `pageVersion` has, as "params.rooms in base.toml". */
  replaced: string[];
}

/** Throws an InputError if a file that was edited in the page cannot be parsed on disk. */
export async function mergedWithDisk(before: Draft, onDisk: Texts): Promise<Merged> {
  const edited = Object.entries(before.files).filter(([name]) => own(before.edits, name) !== undefined);
  // A file drops out of the snapshot while the one that extends it is broken, and its edits must wait for it.
  let draft: Draft = { ...before, files: { ...Object.fromEntries(edited), ...before.added, ...onDisk } };
  let pageVersion = draft;
  const replaced: string[] = [];
  for (const [name, base] of edited) {
    if (draft.files[name] === base) continue;
    // Some editors empty a file before they write it.
    if (draft.files[name] === "") throw new InputError({ file: name, message: "it is empty" });
    const { text, pageText = text, lost } = await mergedText(name, base, before.edits[name], draft.files[name]);
    draft = withText(draft, name, text);
    pageVersion = withText(pageVersion, name, pageText);
    if (lost) replaced.push(`${lost} in ${name}`);
  }
  return { draft, pageVersion, replaced };
}

interface MergedText {
  text: string;
  pageText?: string;
  lost?: string;
}

/** For a text that has no keys to go by. */
function mergedLines(page: string, disk: string, patch: string | undefined): MergedText {
  const text = patch !== undefined && applyPatch(disk, patch);
  return text === false ? { text: disk, pageText: page, lost: "your edits" } : { text };
}

async function mergedText(name: string, base: string, page: string, disk: string): Promise<MergedText> {
  if (page === disk) return { text: disk };
  const patch = patchBetween(base, page);
  if (isSheetName(name)) return mergedLines(page, disk, patch);
  const { data: onDisk } = await readLayer(name, disk);
  const [original, inPage] = [await dataOf(name, base), await dataOf(name, page)];
  if (!original || !inPage || patch === undefined) return mergedLines(page, disk, patch);

  const ours = changesBetween(original, inPage);
  const theirs = byLeaf(changesBetween(original, onDisk)).map(({ path }) => dotted(path));
  const clashes = ({ path }: Change): boolean =>
    theirs.some((other) => isWithin(other, dotted(path)) || isWithin(dotted(path), other)) &&
    !isSame(valueAt(onDisk, path), valueAt(inPage, path));
  const clashing = byLeaf(ours).filter(clashes);

  const all = await rebased(name, disk, patch, ours);
  const comments = (page.match(/(#|\/\/).*/g) ?? []).filter((comment) => !base.includes(comment));
  const isWhole = all.failed.length === 0 && comments.every((comment) => all.text.includes(comment));
  const pageText = isWhole ? all.text : page;
  if (clashing.length === 0) return { text: all.text, pageText, lost: isWhole ? undefined : "some of your edits" };

  const { text } = await rebased(
    name,
    disk,
    patch,
    byLeaf(ours).filter((change) => !clashes(change)),
  );
  return { text, pageText, lost: `your ${clashing.map(({ path }) => dotted(path)).join(", ")}` };
}

/** Two new tables of one name clash only where they set the same key. */
function byLeaf(changes: Change[]): Change[] {
  return changes.flatMap((change) => {
    const inner = isTable(change.value) ? leaves(change.value, change.path) : [];
    return inner.length > 0 ? inner.map(([path, value]) => ({ path, value })) : [change];
  });
}
