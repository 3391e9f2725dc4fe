import { dotted } from "./data.ts";
import { type Layer, normalised, readLayer, type SheetFile } from "./layer.ts";
import { FILE_TOO_LARGE, grouped, LIMITS } from "./limits.ts";
import { locate } from "./locate.ts";
import { type Finding, InputError, type Problem, problemsOf, quoted } from "./problem.ts";
import { isSheetName, isWorkbookName, sheetsNamedIn, WORKBOOK } from "./sheets/references.ts";
import { unknown } from "./suggest.ts";
import { isFileName } from "./syntax.ts";
import { variantLayer, variantsIn } from "./variants.ts";

/** Where scenarios come from. */
export interface Sources {
  presets: ReadonlyMap<string, () => Promise<string>>;
  /** The sheets that presets name, as `world/units.csv` is for `./units.csv` in `world/encounter`. */
  sheets?: ReadonlyMap<string, () => Promise<string>>;
  /** Rejects with an Error whose message is the cause alone, such as "no such file". */
  readFile(path: string): Promise<string>;
}

/** A preset's name, a file's path, or text with the name to report it under. */
export type ScenarioSource = string | { text: string; name?: string };

class Unreadable extends Error {}

/** The source's layers in merging order: all that it extends, left to right, then itself. */
export async function readSource(source: ScenarioSource, sources: Sources): Promise<Layer[]> {
  if (typeof source !== "string") return expand(await readLayer(source.name ?? "scenario", source.text), sources);
  try {
    const isFile = isFileName(source);
    return await expand(await layerOf(source, isFile, await textOf(source, isFile, sources)), sources);
  } catch (error) {
    throw error instanceof Unreadable ? new InputError({ message: error.message }) : error;
  }
}

/** Throws an InputError that lists every entry that cannot be read. */
export async function expand(root: Layer, sources: Sources): Promise<Layer[]> {
  const layers: Layer[] = [];
  const problems: Problem[] = [];
  let [opened, bytes] = [0, root.text?.length ?? 0];
  const isSpent = (): boolean => opened > LIMITS.layers || bytes > LIMITS.scenarioBytes;

  async function follow(entry: unknown, from: Layer, chain: string[], stack: Layer[]): Promise<void> {
    if (++opened > LIMITS.layers) throw new Unreadable(`a scenario may extend at most ${grouped(LIMITS.layers)} files`);
    if (typeof entry !== "string") throw new Unreadable("expected the name of a preset or a file, in quotes");
    const isFile = isRelative(entry);
    // A setting stands in no file, so its paths start from the working directory.
    const name = isFile ? beside(from.text === undefined ? "" : from.name, entry) : entry;
    if (/\.[ct]sv$/i.test(entry)) throw new Unreadable(notAScenario(entry));
    if (chain.includes(name)) {
      throw new Unreadable(`these extend each other in a cycle: ${[...chain, name].join(" -> ")}`);
    }
    const text = await textOf(name, isFile, sources);
    spend(text);
    await visit(await layerOf(name, isFile, text), [...chain, name], stack);
  }

  function spend(text: string): void {
    bytes += text.length;
    if (bytes > LIMITS.scenarioBytes)
      throw new Unreadable(`a scenario is limited to ${grouped(LIMITS.scenarioBytes)} bytes with all that it extends`);
  }

  async function withSheets(layer: Layer, findings: Finding[]): Promise<Layer> {
    const sheets = new Map<string, SheetFile>();
    for (const { owner, id, from } of sheetsNamedIn(layer.data)) {
      if (isSpent()) break;
      try {
        if (++opened > LIMITS.layers)
          throw new Unreadable(`a scenario may read at most ${grouped(LIMITS.layers)} files`);
        const sheet = await sheetOf(from, layer, sources);
        spend(sheet.text);
        sheets.set(dotted([owner, id]), sheet);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        findings.push({ path: [owner, id, "from"], message: error.message });
      }
    }
    return sheets.size > 0 ? { ...layer, sheets } : layer;
  }

  async function withExpansions(layer: Layer, chain: string[]): Promise<Layer> {
    const expansions = new Map<string, Layer[]>();
    for (const [id, data] of layer.within ? [] : variantsIn(layer.data)) {
      if (data.extends === undefined && sheetsNamedIn(data).length === 0) continue;
      const stack: Layer[] = [];
      await visit(variantLayer(layer, id, data), chain, stack);
      expansions.set(id, stack);
    }
    return expansions.size > 0 ? { ...layer, expansions } : layer;
  }

  async function visit(layer: Layer, chain: string[], stack: Layer[]): Promise<void> {
    const { extends: parents = [] } = layer.data;
    const findings: Finding[] = [];
    for (const [index, entry] of (Array.isArray(parents) ? parents : [parents]).entries()) {
      if (isSpent()) break;
      await follow(entry, layer, chain, stack).catch((error) => {
        const path = Array.isArray(parents) ? ["extends", index] : ["extends"];
        if (error instanceof Unreadable) findings.push({ path, message: error.message });
        else problems.push(...problemsOf(error));
      });
    }
    stack.push(await withExpansions(await withSheets(layer, findings), chain));
    problems.push(...(await locate(findings, [layer])));
  }

  await visit(root, [beside("", root.name)], layers);
  if (problems.length > 0) throw new InputError(problems);
  return layers;
}

async function sheetOf(from: string, layer: Layer, sources: Sources): Promise<SheetFile> {
  const [isSetting, isAbsolute] = [layer.text === undefined, /^([\\/]|[a-z]:)/i.test(from)];
  if (/^\w+:\/\//.test(from)) throw new Unreadable("nothing is fetched; download the sheet as CSV, and give its path");
  if (isWorkbookName(from)) throw new Unreadable(`cannot read ${from}: ${WORKBOOK}`);
  if (!isSheetName(from))
    throw new Unreadable(
      `expected a file that ends in .csv, .tsv or .txt, such as "./units.csv", found ${quoted(from)}`,
    );
  if (isAbsolute && !isSetting) throw new Unreadable('give the path from this file, such as "./units.csv"');

  const name = beside(isSetting ? "" : layer.name, from);
  const bundled = sources.presets.has(layer.name) ? sources.sheets?.get(name) : undefined;
  const text = await (bundled?.() ?? textOf(name, true, sources));
  if (text.length > LIMITS.fileBytes) throw new Unreadable(`cannot read ${name}: ${FILE_TOO_LARGE}`);
  return { name, text: normalised(text) };
}

const parsed = new Map<string, { text: string; layer: Layer }>();

/** Each preset's latest text is parsed once: an edit to one file reads again all the others, and a deck is large. */
async function layerOf(name: string, isFile: boolean, text: string): Promise<Layer> {
  if (isFile) return readLayer(name, text);
  const known = parsed.get(name);
  const layer = known?.text === text ? known.layer : await readLayer(name, text);
  parsed.set(name, { text, layer });
  return { ...layer };
}

async function textOf(name: string, isFile: boolean, sources: Sources): Promise<string> {
  if (isFile) {
    return sources.readFile(name).catch((error: Error) => {
      throw new Unreadable(`cannot read ${name}: ${error.message}`);
    });
  }
  const preset = sources.presets.get(name);
  if (preset) return preset();
  if (/^\.\.?\p{Cc}/u.test(name))
    throw new Unreadable(`unknown preset ${quoted(name)}; a backslash starts an escape, so write the path with /`);
  if (isSheetName(name) || isWorkbookName(name)) throw new Unreadable(notAScenario(name));
  if (isFileName(name)) throw new Unreadable(`unknown preset ${quoted(name)}; a file beside this one starts with ./`);
  const inFull = [...sources.presets.keys()].find((known) => known.endsWith(`/${name}`));
  const message = unknown("preset", name, inFull ? [inFull] : sources.presets.keys());
  throw new Unreadable(message.includes(";") ? message : `${message}; a file's name ends in .toml, .json or .yaml`);
}

function notAScenario(name: string): string {
  return `${name} is a sheet, not a scenario; a kind or a table of a scenario reads one with from = "./units.csv"`;
}

/** An entry of `extends` that names a file rather than a preset. */
function isRelative(entry: string): boolean {
  return /^\.\.?[\\/]/.test(entry);
}

/** Joins without `node:path`, which a browser lacks. */
export function beside(file: string, relative: string): string {
  const joined: string[] = [];
  for (const part of [...file.split(/[\\/]/).slice(0, -1), ...relative.split(/[\\/]/)]) {
    if (part === ".." && joined.length > 0 && !["..", ""].includes(joined[joined.length - 1])) joined.pop();
    else if (part !== ".") joined.push(part);
  }
  return joined.join("/");
}
