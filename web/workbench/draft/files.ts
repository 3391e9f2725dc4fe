// From the files that a user picks or drops, which come without their folders, to a draft.

import { decoded, isWorkbookName, WORKBOOK } from "../../../src/page/editor.ts";
import { own } from "../../../src/page/helpers.ts";
import {
  allOrProblems,
  expand,
  FILE_TOO_LARGE,
  InputError,
  isFileName,
  isSheetName,
  LIMITS,
  normalised,
  problemsOf,
  readSource,
} from "../../../src/page/scenario.ts";
import { baseName, currentText, type Draft, type Reading, sourcesOf, type Texts, withFile } from "./draft.ts";
import { freeName, withOverlayFile } from "./overlay-file.ts";
import { withSheetFiles } from "./sheets.ts";

/** Throws an InputError that names every file that cannot be used. */
export async function readFiles(files: readonly File[]): Promise<Texts> {
  async function read(file: File, index: number): Promise<[string, string]> {
    const refuse = (message: string): never => {
      throw new InputError({ file: file.name, message });
    };
    if (isWorkbookName(file.name)) refuse(WORKBOOK);
    if (!isFileName(file.name) && !isSheetName(file.name))
      refuse("a scenario's name ends in .toml, .json or .yaml, and a sheet's in .csv");
    if (file.size > LIMITS.fileBytes) refuse(FILE_TOO_LARGE);
    if (files.findIndex(({ name }) => name === file.name) < index) refuse("two files have this name");
    const bytes = await file.arrayBuffer().catch(() => refuse("it cannot be read"));
    try {
      return [file.name, normalised(decoded(new Uint8Array(bytes), file.name))];
    } catch (error) {
      return refuse((error as Error).message);
    }
  }
  return Object.fromEntries(await allOrProblems(files.map(read)));
}

const RELATIVE_PATH = /\.\.?\/[^"'\n,\]]+\.(?:toml|json|ya?ml)/gi;

const withoutComments = (text: string): string => text.replace(/^\s*(#|\/\/).*/gm, "");

/** A typo can hide what a file extends, so every path that its text mentions is followed too. */
async function readingOf(draft: Draft): Promise<Reading> {
  const reading: Reading = { names: new Set(), missing: new Set() };
  const sources = sourcesOf(draft, reading);
  for (const name of [draft.main, ...draft.overlays]) await readSource(name, sources).catch(problemsOf);
  for (const name of reading.names) {
    const mentioned = withoutComments(own(draft.files, name) ?? "").match(RELATIVE_PATH) ?? [];
    if (own(draft.edits, name) === undefined)
      await expand({ name, text: "", data: { extends: mentioned } }, sources).catch(problemsOf);
  }
  return reading;
}

function isReadable(draft: Draft, name: string): Promise<boolean> {
  return readSource(name, sourcesOf(draft)).then(
    () => true,
    () => false,
  );
}

/** Puts each offered file where the draft lacks one of its name. A file placed may itself ask for more. */
export async function placeFiles(draft: Draft, offered: Texts): Promise<{ draft: Draft; left: Texts; read: number }> {
  const { names, missing } = await readingOf(draft);
  // macOS may spell an accented name with combining marks, which the text that extends it does not.
  const offerFor = (wanted: string): string | undefined =>
    Object.keys(offered).find((name) => name.normalize() === baseName(wanted).normalize());
  const path = [...missing].find(offerFor);
  if (path === undefined) return { draft, left: offered, read: names.size };
  const { [offerFor(path) as string]: text, ...left } = offered;
  return placeFiles(withFile(draft, path, text), left);
}

/** As `placeFiles`, but any sheets join the draft, if they are all that is left. */
export async function joinFiles(draft: Draft, offered: Texts): Promise<{ draft: Draft; left: Texts }> {
  const placed = await placeFiles(draft, offered);
  if (!Object.keys(placed.left).every(isSheetName)) return placed;
  return { draft: withSheetFiles(placed.draft, placed.left, (await readingOf(placed.draft)).names), left: {} };
}

/**
 * The main file is the one that uses most of the others, or else one whose `extends` fails. Those left over can be
 * ticked on as overlays, and any that cannot be read is, so that its error shows.
 */
export async function draftOfFiles(offered: Texts): Promise<Draft> {
  const candidates = await Promise.all(
    Object.keys(offered)
      .filter(isFileName)
      .map(async (main) => {
        const { draft, left, read } = await placeFiles({ main, overlays: [], files: {}, edits: {} }, offered);
        const text = withoutComments(offered[main]);
        const triesToExtend = /^\W*extend/im.test(text) && !(await isReadable(draft, main));
        return { draft, left, rank: [-Object.keys(left).length, Number(triesToExtend), read, text.length] };
      }),
  );
  const [{ draft, left }] = candidates.sort((a, b) => b.rank.map((score, at) => score - a.rank[at]).find(Boolean) ?? 0);
  const withAll = { ...draft, files: { ...left, ...draft.files } };
  const unreadable: string[] = [];
  for (const name of Object.keys(left).filter(isFileName))
    if (!(await isReadable(withAll, name))) unreadable.push(name);
  return { ...withAll, overlays: unreadable };
}

/** Each is ticked on, unless another of them extends it. One of the same name stays, and is ticked off. */
export async function withOverlayFiles(draft: Draft, offered: Texts): Promise<Draft> {
  if (Object.keys(offered).every(isSheetName)) return (await joinFiles(draft, offered)).draft;
  const { main } = await draftOfFiles(offered);
  const { [main]: text, ...others } = offered;
  const [, stem, extension] = /^(.*)(\.\w+)$/s.exec(main) ?? [];
  const isKnown = main !== draft.main && currentText(draft, main) === text;
  const name = isKnown ? main : freeName(draft, stem, extension);
  const without = { ...draft, overlays: draft.overlays.filter((overlay) => overlay !== main) };
  const placed = await placeFiles(withOverlayFile(without, name, text), others);
  return withOverlayFiles(placed.draft, placed.left);
}
