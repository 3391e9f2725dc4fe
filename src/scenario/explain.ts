// Turns the schema library's issues into messages that name the cause.
import * as z from "zod";
import { suggestionAmong } from "./closest.ts";
import { dotted, isTable, type Path, type Table, valueAt } from "./data.ts";
import { formula, formulaText, ID, scriptText } from "./fields.ts";
import { cellPathHint, numberHint } from "./hints.ts";
import { grouped } from "./limits.ts";
import { bareKeyAt } from "./merge.ts";
import { type Finding, MAX_FINDINGS, quoted } from "./problem.ts";
import { keysAt, rangeAt, schemasAt } from "./shape.ts";
import { isSheetName } from "./sheets/references.ts";
import { nearest, unknown } from "./suggest.ts";

const MAX_PLACES = 3;
/** What other tools call the list of a var or a param. */
const OTHER_KEYS = new Map(["options", "choices", "values", "enum", "kind", "type"].map((key) => [key, "of"]));

export function explainIssue(issue: z.core.$ZodIssue, prefix: Path, data: Table, root: z.ZodType): Finding[] {
  const path = [...prefix, ...(issue.path as Path)];
  const value = valueAt(data, path);

  if (issue.code === "unrecognized_keys") {
    return issue.keys
      .slice(0, MAX_FINDINGS)
      .map((key) => ({ path: [...path, key], atKey: true, message: unknownKey(key, path, data, root) }));
  }
  if (issue.code === "invalid_key") return [{ path, atKey: true, message: issue.issues[0].message }];
  if (issue.code === "invalid_union") {
    const sameType = issue.errors.find((branch) => branch.every((inner) => !isOtherType(inner)));
    if (sameType) return sameType.flatMap((inner) => explainIssue(inner, path, data, root));
  }
  if (issue.code === "invalid_format" && path.at(-2) === "columns") return [{ path, message: issue.message }];
  if (value === undefined) return [{ path, message: `is missing; expected ${expectation(path, root)}` }];
  return [{ path, message: badValue(issue, value, path, root) }];
}

function isOtherType(issue: z.core.$ZodIssue): boolean {
  return issue.path.length === 0 && (issue.code === "invalid_type" || issue.code === "invalid_union");
}

function unknownKey(key: string, table: Path, data: Table, root: z.ZodType): string {
  const top = [...keysAt(root, []), "extends"];
  const homes = top.filter((name) => keysAt(root, [name]).includes(key));
  if (table.length === 1 && top.includes(key))
    return "unknown key here; it belongs at the top, above the first [table]";
  if (table.length <= 1 && homes.length === 1) return `unknown key here; it belongs under [${homes[0]}]`;
  const places = table.length === 0 ? pathsEndingIn(key, top, data) : [];
  if (places.length > 0) return `unknown key here; did you mean ${places.map(quoted).join(" or ")}?`;
  const known = table.length === 0 ? top : keysAt(root, table);
  const bareKey = bareKeyAt(dotted(table));
  const meant = bareKey && (/^(value|start|default|initial)$/.test(key) ? bareKey : OTHER_KEYS.get(key));
  if (meant) return `unknown key; write ${meant}`;
  const value = valueAt(data, [...table, key]);
  if (known.includes("from") && typeof value === "string" && isSheetName(value))
    return `unknown key; a sheet is named by from = ${quoted(value)}`;
  if (known.includes("rows") && nearest(key, known) === undefined) return `unknown key; ${cellPathHint(table[1])}`;
  const isEntry = table.length > 0 && known.includes("vars") && nearest(key, known) === undefined;
  return isEntry
    ? "unknown key; a var goes under vars, and a param under params"
    : `unknown key${suggestionAmong(key, known)}`;
}

/** For a bare name, given where its whole path is needed. */
function pathsEndingIn(key: string, tables: readonly string[], data: Table): string[] {
  const places = tables.filter((table) => isTable(data[table]) && valueAt(data, [table, key]) !== undefined);
  return places.slice(0, MAX_PLACES).map((table) => dotted([table, key]));
}

function badValue(issue: z.core.$ZodIssue, value: unknown, path: Path, root: z.ZodType): string {
  if (issue.code === "invalid_value" && typeof value === "string" && issue.values.length > 1) {
    return unknown("choice", value, issue.values.map(String));
  }
  if (bareKeyAt(dotted(path)) === "value")
    return typeof value === "string"
      ? textForNumber(value, path, dotted(path))
      : `expected a number, found ${describe(value)}${hint(value, path, root)}`;
  return `expected ${expectation(path, root)}, found ${describe(value)}${hint(value, path, root)}`;
}

/** What may stand here, such as "a number from 0 to 1". */
export function expectation(path: Path, root: z.ZodType): string {
  const schemas = schemasAt(root, path);
  if (formula.options.every((option) => schemas.includes(option))) return "a formula in quotes";
  if (schemas.includes(scriptText)) return "a script in quotes, or a list in [brackets]";
  return [...new Set(schemas.map((schema) => nounFor(schema, path, root)))].join(", or ");
}

function nounFor(schema: z.core.$ZodType, path: Path, root: z.ZodType): string {
  if (schema instanceof z.ZodString) return schema === formulaText ? "a formula in quotes" : "text in quotes";
  if (schema instanceof z.ZodBoolean) return "true or false";
  if (schema instanceof z.ZodEnum) return `one of ${schema.options.join(", ")}`;
  if (schema instanceof z.ZodLiteral) return String(schema.value);
  if (schema instanceof z.ZodArray) return "a list in [brackets]";
  if (schema instanceof z.ZodTuple) {
    const { items } = schema.def;
    return items[0] instanceof z.ZodString
      ? 'a pair of ids, as in [["a", "b"], ["b", "c"]]'
      : `a list of ${items.length} numbers`;
  }
  const range = rangeAt(root, path);
  if (!(schema instanceof z.ZodNumber) || !range) return "a table";

  const noun = range.whole ? "a whole number" : "a number";
  const [hasLow, hasHigh] = [range.low, range.high].map((bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER);
  const [low, high] = [range.low, range.high].map((bound) => (Number.isInteger(bound) ? grouped(bound) : bound));
  if (hasLow && hasHigh) return `${noun} from ${low} to ${high}`;
  return hasLow ? `${noun} of at least ${low}` : hasHigh ? `${noun} of at most ${high}` : noun;
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${quoted(value)}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value instanceof Date) return "a date";
  if (value === null) return "nothing";
  return isTable(value)
    ? `a table with ${Object.keys(value).slice(0, 3).map(quoted).join(", ") || "no keys"}`
    : `${value}`;
}

function hint(value: unknown, path: Path, root: z.ZodType): string {
  const range = rangeAt(root, path);
  if (typeof value === "string" && isSheetName(value) && keysAt(root, path).includes("from"))
    return `; to read a sheet, write { from = ${quoted(value)} }`;
  if (path[0] === "tables" && path[2] === "rows" && isTable(value)) return `; ${cellPathHint(path[1])}`;
  const isWideRow = path[0] === "tables" && path.length === 3 && Array.isArray(value) && value.length > 2;
  const widen = isWideRow ? `; for more columns, give [tables.${path[1]}] the keys columns and rows` : "";
  if (isTable(value) && Object.keys(value).some((key) => /^\d+$/.test(key)))
    return "; the list has no item at that index";
  const isOfNumbers = Array.isArray(value) && value.length === 3 && value.every((item) => typeof item === "number");
  if (isOfNumbers && schemasAt(root, path).some((one) => one instanceof z.ZodTuple))
    return `; if one is a decimal, write it with a point${widen}`;
  if (widen) return widen;
  if (typeof value === "string" && /^\S+:\S/.test(value) && expectation(path, root) === "a table")
    return "; in YAML, a plain space follows the colon";
  if (typeof value === "string" && expectation(path, root) === "true or false")
    return /^(true|false)$/i.test(value) ? "; write it in lower case, without quotes" : "";
  if (!range) return typeof value === "string" && expectation(path, root) === value ? "; write it without quotes" : "";
  if (typeof value === "boolean") return "; write 1 for true and 0 for false";
  if (typeof value === "number") {
    return range.low === 0 && range.high === 1 && value > 1 && value <= 100
      ? `; ${value}% is written ${value / 100}`
      : "";
  }
  return typeof value === "string" ? textHint(value, path) : "";
}

/** For text at `path`, where the param at `declared` has no `of`. */
export function textForNumber(text: string, path: Path, declared: string): string {
  const asName = ID.test(text)
    ? `; for a name, give ${declared} a list: { value = "${text}", of = ["${text}", ...] }`
    : "";
  return `expected a number, found ${describe(text)}${textHint(text, path) || asName}`;
}

function textHint(value: string, path: Path): string {
  if (numberHint(value)) return numberHint(value);
  if (value.trim() !== "" && Number.isFinite(Number(value.replaceAll("_", ""))))
    return "; write a number without quotes";
  return /\w\(/.test(value) ? `; to draw it, add "${dotted(path)}" to [uncertain]` : "";
}
