// From the files that a user picks or drops, which come without their folders, to a draft.
import { decoded } from "../../../src/scenario/encoding.ts";
import { readSource } from "../../../src/scenario/extends.ts";
import { normalised } from "../../../src/scenario/layer.ts";
import { FILE_TOO_LARGE, LIMITS } from "../../../src/scenario/limits.ts";
import { allOrProblems, InputError, problemsOf } from "../../../src/scenario/problem.ts";
import { isFileName } from "../../../src/scenario/syntax.ts";
import { baseName, type Draft, type Reading, sourcesOf, type Texts, withFile } from "./draft.ts";

/** Throws an InputError that names every file that cannot be used. */
export async function readFiles(files: readonly File[]): Promise<Texts> {
  async function read(file: File, index: number): Promise<[string, string]> {
    const refuse = (message: string): never => {
      throw new InputError({ file: file.name, message });
    };
    if (!isFileName(file.name)) refuse("a scenario's name ends in .toml, .json or .yaml");
    if (file.size > LIMITS.fileBytes) refuse(FILE_TOO_LARGE);
    if (files.findIndex(({ name }) => name === file.name) < index) refuse("two files have this name");
    const bytes = await file.arrayBuffer().catch(() => refuse("it cannot be read"));
    try {
      return [file.name, normalised(decoded(new Uint8Array(bytes)))];
    } catch (error) {
      return refuse((error as Error).message);
    }
  }
  return Object.fromEntries(await allOrProblems(files.map(read)));
}

async function readingOf(draft: Draft): Promise<Reading> {
  const reading: Reading = { names: new Set(), missing: new Set() };
  for (const name of [draft.main, ...draft.overlays])
    await readSource(name, sourcesOf(draft, reading)).catch(problemsOf);
  return reading;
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

/** The main file is the one that uses most of the others. Those left over can be ticked on as overlays. */
export async function draftOfFiles(offered: Texts): Promise<Draft> {
  const candidates = await Promise.all(
    Object.keys(offered).map(async (main) => {
      const { draft, left, read } = await placeFiles({ main, overlays: [], files: {}, edits: {} }, offered);
      const draftWithAll = { ...draft, files: { ...left, ...draft.files } };
      return { draft: draftWithAll, unused: Object.keys(left).length, read, size: offered[main].length };
    }),
  );
  return candidates.sort((a, b) => a.unused - b.unused || b.read - a.read || b.size - a.size)[0].draft;
}
