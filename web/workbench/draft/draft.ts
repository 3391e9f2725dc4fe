// A draft is a scenario as the page holds it: where it came from, and every text that has been edited since.
import { own } from "../../../src/page/helpers.ts";
import type { Layer } from "../../../src/page/scenario.ts";
import {
  InputError,
  modelOf,
  PRESET_SHEETS,
  PRESETS,
  readSource,
  type Sources,
  withSheets,
  withVariant,
} from "../../../src/page/scenario.ts";

export type Texts = Readonly<Record<string, string>>;

export interface Draft {
  /** A preset's name, or a key of `files`. */
  main: string;
  /** Merged after it, as by `--with`. */
  overlays: readonly string[];
  /** Applied after them, as by `--variant`. */
  variant?: string;
  /** The user's files as they were opened, by their paths from the main one. */
  files: Texts;
  /** Texts that now differ from their file or preset. */
  edits: Texts;
  /** Identifies the scenario on disk, if `tickwright ui` supplies `files`. */
  disk?: string;
  /** Those of `files` that were added in the page, which the disk must not take away. */
  added?: Texts;
}

export function presetDraft(main: string, overlays: readonly string[] = []): Draft {
  return { main, overlays, files: {}, edits: {} };
}

/** True if nothing but this draft holds some of its text. */
export function holdsWork({ files, edits, disk, added }: Draft): boolean {
  return Object.keys({ ...edits, ...(disk === undefined ? files : added) }).length > 0;
}

export function isSameDraft(a: Draft, b: Draft): boolean {
  const spelt = ({ main, overlays, variant, files, edits, disk }: Draft): string =>
    JSON.stringify([main, overlays, variant, files, edits, disk]);
  return spelt(a) === spelt(b);
}

const fetched = new Map<string, string>();

/** Of a preset or its sheet. Kept once fetched, so that an edit never waits for a module to be imported again. */
export async function presetText(name: string): Promise<string | undefined> {
  const text = fetched.get(name) ?? (await (PRESETS.get(name) ?? PRESET_SHEETS.get(name))?.());
  if (text !== undefined) fetched.set(name, text);
  return text;
}

/** These two know a preset only once it has been read. */
function originalText(draft: Draft, name: string): string | undefined {
  return own(draft.files, name) ?? fetched.get(name);
}

export function currentText(draft: Draft, name: string): string | undefined {
  return own(draft.edits, name) ?? originalText(draft, name);
}

export function withText(draft: Draft, name: string, text: string | undefined): Draft {
  const { [name]: _, ...others } = draft.edits;
  const isOriginal = text === undefined || text === originalText(draft, name);
  return { ...draft, edits: isOriginal ? others : { ...others, [name]: text } };
}

export function withFile(draft: Draft, name: string, text: string): Draft {
  const added = draft.disk ? { ...draft.added, [name]: text } : undefined;
  return { ...draft, files: { ...draft.files, [name]: text }, added };
}

/** What was asked of a draft's sources, even by a load that failed. */
export interface Reading {
  names: Set<string>;
  missing: Set<string>;
}

export function sourcesOf(draft: Draft, reading?: Reading): Sources {
  async function read(name: string, isBundled = false): Promise<string> {
    if (isBundled) await presetText(name);
    const text = !isBundled && isPresetSheet(draft, name) ? undefined : currentText(draft, name);
    reading?.[text === undefined ? "missing" : "names"].add(name);
    if (text === undefined)
      throw new Error(
        draft.disk ? "it is not readable on disk; it may be missing, or not saved as UTF-8" : "it has not been opened",
      );
    return text;
  }
  const readersOf = (bundled: typeof PRESETS): typeof PRESETS =>
    new Map([...bundled.keys()].map((name) => [name, () => read(name, true)]));
  return { presets: readersOf(PRESETS), sheets: readersOf(PRESET_SHEETS), readFile: read };
}

/** A user's own sheet may have the name of one. */
export function isPresetSheet({ files }: Draft, name: string): boolean {
  return PRESET_SHEETS.has(name) && own(files, name) === undefined;
}

/** Throws an InputError if a text cannot be read. Values are not checked. */
export async function layersOf(draft: Draft): Promise<Layer[]> {
  const stacks = [draft.main, ...draft.overlays].map((name) => readSource(name, sourcesOf(draft)));
  return (await Promise.all(stacks)).flat();
}

/** As `layersOf`, with its variant and a layer for each sheet in use. */
export async function layersWithSheetsOf(draft: Draft): Promise<Layer[]> {
  const given = withVariant(await layersOf(draft), draft.variant);
  if (!given.some(({ sheets }) => sheets)) return given;
  const { layers, problems } = await withSheets(given, await modelOf(given));
  if (problems.length > 0) throw new InputError(problems);
  return layers;
}

/** The entries of a layer's `extends`, which may be one name or a list. */
export function parentsOf({ data }: Layer): string[] {
  return [data.extends].flat().filter((entry) => typeof entry === "string");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
