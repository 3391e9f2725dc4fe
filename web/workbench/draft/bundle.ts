// From a draft to files that the command line loads as the same scenario.
import { strToU8, zipSync } from "fflate";
import { stringify } from "smol-toml";
import { own } from "../../../src/page/helpers.ts";
import {
  beside,
  isSheetName,
  type Layer,
  merge,
  PRESETS,
  readLayer,
  sheetsNamedIn,
  withoutSheetKeys,
  withValue,
} from "../../../src/page/scenario.ts";
import { layersAsTyped, nameOf } from "./as-typed.ts";
import { baseName, currentText, type Draft, isPresetSheet, layersWithSheetsOf, parentsOf } from "./draft.ts";
import { fileStem } from "./file-stem.ts";
import { freeName } from "./overlay-file.ts";

export interface Bundle {
  /** The name of the archive, without its ending. */
  stem: string;
  /** The file to run. */
  entry: string;
  files: Map<string, string>;
}

/** The game's name. A user's file that gives none lends its own, rather than that of a preset which it extends. */
async function stemOf(draft: Draft): Promise<string> {
  const { main } = draft;
  const ownStem = baseName(main).replace(/\.\w+$/, "");
  const layers = await layersAsTyped(draft);
  const isNamed = layers.some(({ name, data }) => name === main && data.name !== undefined);
  return (isNamed && fileStem(await nameOf(draft))) || ownStem;
}

/** One file with every value, and no comments. Throws an InputError if a text cannot be read. */
export async function mergedFile(draft: Draft): Promise<File> {
  const merged = withoutSheetKeys(merge(await layersWithSheetsOf(draft)));
  // The others would now lie over the one that is merged in.
  const { variants: _, ...applied } = merged;
  return new File(
    [`${stringify(draft.variant === undefined ? merged : applied)}\n`],
    `${await stemOf(draft)}-merged.toml`,
  );
}

/** An edited preset becomes a file, and so does any that extends it. `names` are the texts that the draft reads. */
export async function bundleOf(draft: Draft, names: readonly string[]): Promise<Bundle> {
  // A text with a syntax error is still worth saving.
  const layers = await Promise.all(
    names.map((name): Promise<Layer> => {
      const text = currentText(draft, name) ?? "";
      const unread = { name, text, data: {} };
      return isSheetName(name) ? Promise.resolve(unread) : readLayer(name, text).catch(() => unread);
    }),
  );
  const stem = await stemOf(draft);
  const paths = pathsOf(draft, layers, stem);
  const reference = (name: string, from: string): string =>
    paths.has(name) ? relativePath(from, paths.get(name) as string) : name;

  const files = new Map<string, string>();
  for (const layer of layers) {
    const path = paths.get(layer.name);
    if (path === undefined) continue;
    let { text = "" } = layer;
    for (const [index, parent] of [layer.data.extends].flat().entries()) {
      if (typeof parent !== "string" || !PRESETS.has(parent) || !paths.has(parent)) continue;
      const key = Array.isArray(layer.data.extends) ? ["extends", index] : ["extends"];
      text = await withValue(layer.name, text, key, reference(parent, path));
    }
    for (const { owner, id, from } of sheetsNamedIn(layer.data)) {
      const sheet = paths.get(beside(layer.name, from));
      if (sheet !== undefined && sheet !== beside(path, from))
        text = await withValue(layer.name, text, [owner, id, "from"], relativePath(path, sheet));
    }
    // Without a byte-order mark, Excel reads accents in an older encoding.
    files.set(path, isSheetName(path) && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
  }
  if (draft.overlays.length === 0) return { stem, entry: paths.get(draft.main) as string, files };

  const entry = freeName(draft, `${stem}-with-overlays`);
  const parents = [draft.main, ...draft.overlays].map((name) => reference(name, entry));
  return { stem, entry, files: files.set(entry, `${stringify({ extends: parents }).trimEnd()}\n`) };
}

/** Where each text that must be saved goes. None lies above the top folder. */
function pathsOf(draft: Draft, layers: readonly Layer[], stem: string): Map<string, string> {
  const saved = new Set([draft.main]);
  const sheetsOf = ({ name, data }: Layer): string[] => sheetsNamedIn(data).map(({ from }) => beside(name, from));
  const mustBeSaved = (layer: Layer): boolean =>
    !(PRESETS.has(layer.name) || isPresetSheet(draft, layer.name)) ||
    own(draft.edits, layer.name) !== undefined ||
    [...parentsOf(layer), ...sheetsOf(layer)].some((part) => saved.has(part)) ||
    layers.some((reader) => saved.has(reader.name) && sheetsOf(reader).includes(layer.name));
  for (let before = 0; before < saved.size; ) {
    before = saved.size;
    for (const layer of layers.filter(mustBeSaved)) saved.add(layer.name);
  }

  const climbs = (name: string): number => name.split("/").filter((part) => part === "..").length;
  const depth = Math.max(...[...saved].map(climbs));
  const pathOf = (name: string): string => {
    if (PRESETS.has(name)) return name === draft.main ? freeName(draft, stem) : `presets/${name}.toml`;
    if (isPresetSheet(draft, name)) {
      const isBesideMain = name === beside(draft.main, baseName(name)) && !currentText(draft, baseName(name));
      return isBesideMain ? baseName(name) : `presets/${name}`;
    }
    const below = name.split(/[\\/]/).filter((part) => part !== ".." && part !== "");
    return "scenario/".repeat(depth - climbs(name)) + below.join("/");
  };
  return new Map([...saved].map((name) => [name, pathOf(name)]));
}

function relativePath(from: string, to: string): string {
  return ("../".repeat(from.split("/").length - 1) || "./") + to;
}

/** `unzip` garbles the accents in a name unless the entry says that it comes from Unix. */
const UNIX_FILE = { os: 3, attrs: 0o100644 << 16 };

/** The one file, or an archive of them all. */
export function bundleFile({ stem, entry, files }: Bundle): File {
  if (files.size === 1) return new File([files.get(entry) as string], entry);
  const archive = zipSync(Object.fromEntries([...files].map(([path, text]) => [path, strToU8(text)])), UNIX_FILE);
  return new File([archive as Uint8Array<ArrayBuffer>], `${stem}.zip`);
}
