import { dotted, isTable, leaves, type Path, type Table } from "./data.ts";
import { FILE_TOO_LARGE, LIMITS } from "./limits.ts";
import { InputError } from "./problem.ts";
import { lineAndColumn, SyntaxFault, syntaxOf } from "./syntax.ts";
import { parse as parseToml } from "./syntaxes/toml.ts";

/** One source of values: a file, a preset, or a single setting. */
export interface Layer {
  name: string;
  data: Table;
  /** Absent for a setting. */
  text?: string;
}

/** Ids label random streams, so an accent must not depend on how an editor composed it. */
export function normalised(source: string): string {
  return source
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .normalize();
}

export async function readLayer(name: string, source: string): Promise<Layer> {
  if (source.length > LIMITS.fileBytes) {
    throw new InputError({ file: name, message: FILE_TOO_LARGE });
  }
  const text = normalised(source);
  const syntax = await syntaxOf(name);
  try {
    const data = syntax.parse(text);
    if (!isTable(data)) throw new SyntaxFault("a scenario is a table of keys and values", 0);
    return { name, text, data: plain(data, [], name) as Table };
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(name, []);
    if (!(error instanceof SyntaxFault)) throw error;
    const place = lineAndColumn(text, error.offset);
    throw new InputError({
      file: name,
      ...place,
      message: error.message + hintFor(error.message, text.split("\n")[place.line - 1]),
    });
  }
}

function hintFor(cause: string, line: string): string {
  if (line.startsWith("```")) return "; remove the ``` lines, which belong to Markdown";
  if (/^\s*\[[^[\]]+\]\s*(#.*)?$/.test(line) && cause.includes("redefine")) {
    return `; a header may stand only once, so put these keys under the first ${line.trim()}`;
  }
  if (/[“”‘’]/.test(line)) return '; curly quotes do not enclose text, so use straight ones (")';
  if (/\u00a0|\u202f/.test(line)) return "; this line has a no-break space";
  if (/[=:]\s*-?\d+,\d{3}\b/.test(line)) return "; write a number without commas, as 1500 or 1.5";
  if (/[=:]\s*-?\d+,\d/.test(line)) return "; write decimals with a point, not a comma";
  if (/[=:]\s*-?[\d.]+\s*%/.test(line)) return "; write a percentage as a fraction, such as 0.05 for 5%";
  if (/[=:]\s*-?\.\d/.test(line)) return "; put a zero before the decimal point";
  if (/=\s*(True|False|TRUE|FALSE)\b/.test(line)) return "; write true and false in lower case";
  if (/^[^"'#]*=\s*(?!true|false)\p{L}/u.test(line)) return "; text and formulas go in quotes";
  if (/^[^"'=#]*[^\p{ASCII}]/u.test(line)) return "; a key with accents goes in quotes";
  return "";
}

/** `key=value` as typed after `--set`. The value is TOML, or else text. */
export function parseSetting(setting: string): [path: string, value: unknown] {
  const equals = setting.indexOf("=");
  if (equals < 1) throw new InputError({ file: `--set ${setting}`, message: "expected path=value" });
  const text = setting.slice(equals + 1).trim();
  return [setting.slice(0, equals).trim(), tomlValue(text.replace(/^(-?)\.(?=\d+$)/, "$10.")) ?? text];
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
  return { name, data: plain(data, [], name) as Table };
}

/** Tables whose keys are paths. People write those with or without quotes, and TOML nests the bare ones. */
const KEYED_BY_PATH = /^(uncertain|tune|decisions\.[^.]+\.sets|decks\.[^.]+\.values)$/;

/** `path` is a stack, which is as it was when this returns. */
function plain(value: unknown, path: (string | number)[], file: string): unknown {
  if (path.length > LIMITS.nesting) throw tooDeep(file, path);
  if (typeof value === "bigint") {
    return dotted(path) === "run.seed" && !Number.isSafeInteger(Number(value)) ? String(value) : Number(value);
  }
  const inner = (item: unknown, key: string | number): unknown => {
    if (typeof item === "string") return item;
    path.push(key);
    const made = plain(item, path, file);
    path.pop();
    return made;
  };
  if (Array.isArray(value)) return value.map(inner);
  if (!isTable(value)) return value;

  if (Object.hasOwn(value, "__proto__")) {
    throw new InputError({ file, key: dotted([...path, "__proto__"]), message: "this name is reserved" });
  }
  const table: Table = {};
  for (const key of Object.keys(value)) table[key] = inner(value[key], key);
  if (path[0] === "cards" || !KEYED_BY_PATH.test(dotted(path))) return table;
  const holdsPairs = /(tune|sets)$/.test(dotted(path));
  return Object.fromEntries(
    leaves(table).map(([keys, leaf]) =>
      // `tune.params.price.1 = 9` is one end of a pair.
      holdsPairs && typeof leaf === "number" && /^[01]$/.test(keys[keys.length - 1])
        ? [dotted(keys.slice(0, -1)), { [keys[keys.length - 1]]: leaf }]
        : [dotted(keys), leaf],
    ),
  );
}

function tooDeep(file: string, path: Path): InputError {
  const message = `tables and lists may nest only ${LIMITS.nesting} deep`;
  return new InputError({ file, key: dotted(path.slice(0, 3)), message });
}
