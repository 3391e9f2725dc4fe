import { interruptible } from "../common/interruptible.ts";
import { isTable, type Path, type Table } from "./data.ts";
import { syntaxHint } from "./hints.ts";
import { FILE_TOO_LARGE, LIMITS, TOO_DEEP, TOO_MANY_VALUES } from "./limits.ts";
import { type Outline, recordIn } from "./outline.ts";
import { plain } from "./plain.ts";
import { InputError, type Problem } from "./problem.ts";
import { placesIn, syntaxNameOf, syntaxOf } from "./syntax.ts";
import { SyntaxFault } from "./syntaxes/parser.ts";
import { parse as parseToml } from "./syntaxes/toml.ts";

/** One source of values: a file, a preset, a sheet, or a single setting. */
export interface Layer {
  name: string;
  data: Table;
  /** Absent for a setting. */
  text?: string;
  /** Empty where its syntax can find the keys again cheaply. */
  outline?: Outline;
  /** The sheets that it names, by their tables, such as `kinds.unit`. */
  sheets?: ReadonlyMap<string, SheetFile>;
  /** Only in a layer that was made of a sheet. */
  cells?: Cells;
  /** Where `data` stands in the text, if it is only one table of it. */
  within?: Path;
  /** The variant that laid it. */
  variant?: string;
  /** The layers of each of its variants that reads other files. */
  expansions?: ReadonlyMap<string, Layer[]>;
}

export interface SheetFile {
  name: string;
  text: string;
}

/** Leads from a path to the cell that gives it. */
export interface Cells {
  placeOf(path: Path): Omit<Problem, "message">;
  /** The sheet's text with that cell changed, if there is one. */
  withValue(path: Path, value: number | string): string | undefined;
}

/** Ids label random streams, so an accent must not depend on how an editor composed it. */
export function normalised(source: string): string {
  return source
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .normalize();
}

/** Each file's latest reading, while anything holds its data: an edit to one file reads again all the others. */
const latestData = new Map<string, WeakRef<Table>>();
const readings = new WeakMap<Table, { source: string; layer: Layer }>();
const forgetting = new FinalizationRegistry<string>((name) => latestData.get(name)?.deref() ?? latestData.delete(name));

export async function readLayer(name: string, source: string): Promise<Layer> {
  const known = readings.get(latestData.get(name)?.deref() as Table);
  if (known?.source === source) return { ...known.layer };
  const layer = await parseLayer(name, source);
  latestData.set(name, new WeakRef(layer.data));
  readings.set(layer.data, { source, layer });
  forgetting.register(layer.data, name);
  return { ...layer };
}

/** Parsing this much takes no longer than watching for Ctrl-C does. */
const SHORT_TEXT = 20_000;

async function parseLayer(name: string, source: string): Promise<Layer> {
  if (source.length > LIMITS.fileBytes) {
    throw new InputError({ file: name, message: FILE_TOO_LARGE });
  }
  const text = normalised(source);
  const syntax = await syntaxOf(name);
  const parse = (): Layer => {
    const outline: Outline = [];
    const data = syntax.parse(text, recordIn(outline));
    if (!isTable(data)) throw new SyntaxFault("a scenario is a table of keys and values", 0);
    return { name, text, outline, data: plain(data, name, /\\[uUx]/.test(text)) };
  };
  try {
    return text.length < SHORT_TEXT ? parse() : await interruptible(parse);
  } catch (error) {
    if (error instanceof RangeError) throw new InputError({ file: name, message: TOO_DEEP });
    if (!(error instanceof SyntaxFault)) throw error;
    const { line, column } = placesIn(text)(error.offset);
    const hint = hintFor(error.message, name, text.split("\n", line)[line - 1], column);
    throw new InputError({ file: name, line, column, message: error.message + hint });
  }
}

function hintFor(cause: string, name: string, line: string, column: number): string {
  if (cause === TOO_DEEP || cause === TOO_MANY_VALUES || cause.endsWith("given twice")) return "";
  if (cause.includes("escape")) return "; in double quotes, write a backslash twice, or a path with /";
  if (!cause.includes("redefine")) return syntaxHint(syntaxNameOf(name), line, column);
  const [header] = /^\[[^[\]]+\](?=\s*(#.*)?$)/.exec(line.trim()) ?? [];
  return header ? `; a header may stand only once, so put these keys under the first ${header}` : "";
}

/** `key=value` as typed after `--set`. The value is TOML, or else text. */
export function parseSetting(setting: string): [path: string, value: unknown] {
  const equals = setting.indexOf("=");
  if (equals < 1) throw new InputError({ file: `--set ${setting}`, message: "expected path=value" });
  const text = setting.slice(equals + 1).trim();
  return [setting.slice(0, equals).trim(), tomlValue(text.replace(/^([-+]?)\.(?=\d+(e[-+]?\d+)?$)/i, "$10.")) ?? text];
}

function tomlValue(text: string): unknown {
  try {
    const { value } = parseToml(`value = [${text}\n]`) as { value: unknown[] };
    return value.length === 1 && !(value[0] instanceof Date) && !/^[^"'[{]*[#,]/.test(text) ? value[0] : undefined;
  } catch {
    return undefined;
  }
}

export function settingLayer(path: string, value: unknown, name: string): Layer {
  const keys = path.normalize().replace(/["']/g, "").split(".");
  const data = keys.reduceRight((inner, key) => ({ [key]: inner }), value);
  return { name, data: plain(data, name, true) };
}
