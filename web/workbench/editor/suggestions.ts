// What may be written at a cursor.
import type { Completion } from "@codemirror/autocomplete";
import * as z from "zod";
import { FIRST_WORDS, GATE_SIGNATURES, MODELS, SIGNATURES, sheetPath } from "../../../src/page/editor.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import {
  canonicalPath,
  displayText,
  dotted,
  isFileName,
  isSheetName,
  isTable,
  keysAt,
  merge,
  numbersIn,
  type Path,
  PRESETS,
  schemasAt,
  syntaxNameOf,
  type Table,
  valueAt,
} from "../../../src/page/scenario.ts";
import { parametersOf } from "../draft/parameters.ts";
import type { Cursor } from "./cursor.ts";
import { helpFor, holdsFormula, holdsStatements, isKeyedByPath, isTableAt, type Knowledge } from "./knowledge.ts";
import { CLAUSES, isInProse, lastLine, namesGiven } from "./script.ts";

export interface Suggestions {
  from: number;
  options: Completion[];
}

const named = (labels: Iterable<string>, detail?: string): Completion[] =>
  [...labels].map((label) => ({ label, detail }));

const inQuotes = (option: Completion): Completion => ({ ...option, apply: JSON.stringify(option.label) });

function keysIn(data: unknown, path: Path): string[] {
  const table = valueAt(data, path);
  return isTable(table) ? Object.keys(table) : [];
}

/** What the last good version knew, less what its texts declared, and with what they declare now. */
function updated(
  known: Completion[],
  { loaded, present }: Knowledge,
  declared: (data: Table) => Completion[],
): Completion[] {
  if (!present) return known;
  const outdated = new Set(declared(merge(loaded?.layers ?? [])).map(({ label }) => label));
  const all = [...known.filter(({ label }) => !outdated.has(label)), ...declared(present)];
  return [...new Map(all.map((option) => [option.label, option])).values()];
}

function idsAt(knowledge: Knowledge, path: Path): string[] {
  const idsIn = (data: unknown): Completion[] => named(keysIn(data, path));
  return updated(idsIn(knowledge.loaded?.document), knowledge, idsIn).map(({ label }) => label);
}

function numberPaths(data: Table): string[] {
  return numbersIn(data).flatMap(([path]) =>
    path.length > 1 && path.every((key) => typeof key === "string")
      ? [dotted(path).replace(/(?<=params\.[^.]+)\.(value|min|max|step)$/, "")]
      : [],
  );
}

const DECLARING = ["metric", "kind", "pile", "link", "table", "incident", "card", "ending"];

function namesIn(data: Table): Completion[] {
  const cellsAt = (path: Path): string[] =>
    ["params", "vars", "formulas"].flatMap((table) => keysIn(data, [...path, table]));
  return [
    ...keysIn(data, ["kinds"]).flatMap((id) => named(cellsAt(["kinds", id]), `of a ${id}`)),
    ...keysIn(data, ["kinds"]).flatMap((id) => named(keysIn(data, ["kinds", id, "piles"]), "pile")),
    ...DECLARING.flatMap((noun) => named(keysIn(data, [`${noun}s`]), noun)),
    ...named(cellsAt([])),
    ...named(numberPaths(data).filter((path) => !path.startsWith("gates."))).map((option) => ({
      ...option,
      boost: -2,
    })),
  ];
}

/** The keys that a pile's `start` takes. */
function designsFor(path: Path, knowledge: Knowledge): string[] {
  if (path.at(-1) !== "start" || path.at(-3) !== "piles") return [];
  const data = knowledge.present ?? knowledge.loaded?.document;
  const kind = valueAt(data, [...path.slice(0, -1), "of"]);
  const kindOf = (id: string): unknown =>
    valueAt(data, ["entities", id, "kind"]) ?? valueAt(knowledge.loaded?.document, ["entities", id, "kind"]);
  return idsAt(knowledge, ["entities"]).filter((id) => kindOf(id) === kind);
}

/** Whoever a choice is put to: its scope, and the entities of that kind. */
function playersIn({ loaded, present }: Knowledge): string[] {
  const data = present ?? loaded?.document;
  const scopes = keysIn(data as Table, ["choices"]).map(
    (id) => `${valueAt(data, ["choices", id, "scope"]) ?? "world"}`,
  );
  return [...scopes, ...(loaded?.compiled.players.map(({ table }) => table) ?? [])];
}

/** As `without` names them. */
function optionPaths(knowledge: Knowledge): string[] {
  const written = ["choices", "cards"].flatMap((table) =>
    idsAt(knowledge, [table]).flatMap((id) => idsAt(knowledge, [table, id, "options"]).map((own) => `${id}.${own}`)),
  );
  const tallied = knowledge.loaded?.compiled.tallied ?? [];
  return [...written, ...tallied.flatMap((one) => (one.type === "alternative" ? `${one.choice}.${one.id}` : []))];
}

function keysFor({ role, path, isQuoted }: Cursor, knowledge: Knowledge): Completion[] {
  const { schema, loaded, file } = knowledge;
  if (isKeyedByPath(schema, path)) {
    const known = named([...(loaded ? parametersOf(loaded).values() : [])].map(({ name }) => name));
    const paths = updated(known, knowledge, (data) => named(numberPaths(data)));
    return isQuoted ? paths : paths.map(inQuotes);
  }
  const keys = new Set([
    ...keysAt(schema, path),
    ...idsAt(knowledge, path),
    ...designsFor(path, knowledge),
    ...(dotted(path) === "players" ? playersIn(knowledge) : []),
    ...(path.length === 0 ? ["extends"] : []),
  ]);
  const options = [...keys]
    .filter((key) => role === "key" || isTableAt(schema, [...path, key]))
    .map((key) => ({ label: key, info: helpFor(schema, [...path, key])?.description }));
  return syntaxNameOf(file) === "json" && !isQuoted ? options.map(inQuotes) : options;
}

const IDS_OF_KEY = new Map<unknown, string>(Object.entries({ of: "kinds", pairs: "entities" }));

/** The ids of the table that the key is named after, as `deck` is after `decks`, or else of every table. */
function idsFor(path: Path, knowledge: Knowledge): Completion[] {
  const { schema } = knowledge;
  const tables = keysAt(schema, []).filter(
    (table) => schemasAt(schema, [table])[0] instanceof z.ZodRecord && !isKeyedByPath(schema, [table]),
  );
  const key = path.findLast((part) => typeof part === "string");
  if (key === "refill") return named(new Set([...idsAt(knowledge, path.slice(0, -2)), ...idsAt(knowledge, ["piles"])]));
  const own = tables.filter((table) => table === key || table === `${key}s` || table === IDS_OF_KEY.get(key));
  return (own.length > 0 ? own : tables).flatMap((table) => named(idsAt(knowledge, [table]), table));
}

/** The names that the param or var at this key may hold. */
function listedAt(path: Path, { loaded }: Knowledge): Completion[] {
  const { symbols, slots } = loaded?.compiled ?? {};
  const name = `${path.at(-1)}`;
  const ofKinds = [...(symbols?.kinds.values() ?? [])].flatMap(({ cells }) => cells.get(name)?.of?.names ?? []);
  const isOwn = path.length > 2 && /^(params|vars)$/.test(`${path.at(-2)}`);
  return named(slots?.get(canonicalPath(dotted(path)))?.cell.of?.names ?? (isOwn ? new Set(ofKinds) : []), "name");
}

/** What may follow an opening quote in a formula. */
function quotedNames({ loaded }: Knowledge): Completion[] {
  const { lists, kinds } = loaded?.compiled.symbols ?? {};
  return [
    ...named(new Set([...(lists?.values() ?? [])].flatMap(({ names }) => names)), "name"),
    ...[...(kinds?.values() ?? [])].flatMap(({ id, entities }) => named(entities, id)),
  ];
}

function textsFor(path: Path, knowledge: Knowledge): Completion[] {
  const { schema, file, files } = knowledge;
  if (path[0] === "model") return named(MODELS.keys());
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const beside = files.map((name) =>
    (name.startsWith(folder) ? name.slice(folder.length) : name).replace(/^(?!\.\.\/)/, "./"),
  );
  if (path[0] === "extends") {
    const presets = [...PRESETS.keys()].filter((name) => name !== file);
    return [...named(beside.filter(isFileName), "file"), ...named(presets)];
  }
  if (schemasAt(schema, path).includes(sheetPath)) return named(beside.filter(isSheetName), "sheet");
  // These hold new names, or a sheet's headings.
  if (/^(columns|ignore)$/.test(`${path.findLast((key) => typeof key === "string")}`)) return [];
  if (path.at(-1) === "of" || (path[0] === "metrics" && path[2] === "each"))
    return named(idsAt(knowledge, ["kinds"]), "kind");
  if (path[0] === "players" && path[2] === "without") return named(new Set(optionPaths(knowledge)), "option");
  if (path[0] === "choices" && path[2] === "scope") return named(["world", ...idsAt(knowledge, ["kinds"])]);
  if (path[0] === "choices" && path[4] === "each")
    return formulaNames(path, knowledge).filter(({ detail }) => /^(kind|pile|link)$/.test(detail ?? ""));
  const listed = listedAt(path, knowledge);
  if (listed.length > 0) return listed;
  const schemas = schemasAt(schema, path);
  const choices = schemas.flatMap((found) => (found instanceof z.ZodEnum ? found.options.map(String) : []));
  const isId = schemas.length === 1 && schemas[0] instanceof z.ZodString && !displayText.options.includes(schemas[0]);
  return isId && !holdsFormula(schema, path) ? idsFor(path, knowledge) : named(choices);
}

function argumentsOf(id: string, { loaded, present }: Knowledge): string[] {
  const args = valueAt(present ?? loaded?.document, ["functions", id, "args"]);
  return Array.isArray(args) ? args.map(String) : [];
}

/** The scenario's own functions hide those of the same name. */
export function functionsFor(path: Path, knowledge: Knowledge): string[] {
  const own = idsAt(knowledge, ["functions"]);
  const builtIn = [...(path[0] === "gates" ? GATE_SIGNATURES.values() : []), ...SIGNATURES];
  return [
    ...own.map((id) => `${id}(${argumentsOf(id, knowledge).join(", ")})`),
    ...builtIn.filter((signature) => !own.includes(signature.split("(")[0])),
  ];
}

function formulaNames(path: Path, knowledge: Knowledge): Completion[] {
  const functions = functionsFor(path, knowledge).map((signature) => {
    const [label, rest] = signature.split("(");
    return { label, detail: `(${rest}`, boost: -1 };
  });
  const { loaded } = knowledge;
  return [...updated(loaded ? compiledNames(loaded) : [], knowledge, namesIn), ...functions];
}

function compiledNames(loaded: Loaded): Completion[] {
  const { world, kinds, piles, links, paths, metrics, tables, incidents, cards, endings } = loaded.compiled.symbols;
  const names = [
    ...named(metrics, "metric"),
    ...[...kinds.values()].flatMap(({ id, cells, formulas }) =>
      named([...cells.keys(), ...(formulas?.keys() ?? [])], `of a ${id}`),
    ),
    ...named(world.cells.keys()),
    ...named(kinds.keys(), "kind"),
    ...named(
      piles.map(({ id }) => id),
      "pile",
    ),
    ...named(links.keys(), "link"),
    ...named(tables.keys(), "table"),
    ...[...tables].flatMap(([id, { columns }]) =>
      named(
        [...columns.keys()].map((name) => `${id}.${name}`),
        "column",
      ),
    ),
    ...named(incidents.keys(), "incident"),
    ...named(cards.keys(), "card"),
    ...named(endings.keys(), "ending"),
    ...named(paths.keys()).map((option) => ({ ...option, boost: -2 })),
  ];
  return [...new Map(names.map((option) => [option.label, option])).values()];
}

/** What the script so far, and the function that holds it, have named; and the keywords that may come next. */
function scriptNames(path: Path, script: string, typed: string, knowledge: Knowledge): Completion[] {
  const given = [...(path[0] === "functions" ? argumentsOf(`${path[1]}`, knowledge) : []), ...namesGiven(script)];
  const [head] = typed.split(".");
  if (head !== typed && [...given, "self"].includes(head)) {
    const values = formulaNames(path, knowledge).filter(({ detail }) => detail?.startsWith("of a "));
    return [...values, { label: "index" }].map((option) => ({ ...option, label: `${head}.${option.label}` }));
  }
  const line = lastLine(script);
  const follows = /^\s*(each|with|move|spawn)\s.*[\p{L}\p{N}_)\]]\s+$/u.test(line);
  const keywords = !holdsStatements(knowledge.schema, path)
    ? []
    : line.trim() === ""
      ? FIRST_WORDS
      : follows
        ? CLAUSES
        : [];
  return [...named(given), ...named(keywords, "keyword")].map((option) => ({ ...option, boost: 1 }));
}

/** `before` is the text up to the cursor. */
export function suggestionsAt(cursor: Cursor, before: string, knowledge: Knowledge): Suggestions {
  const { role, path, from, isQuoted } = cursor;
  if (role !== "value") return { from, options: keysFor(cursor, knowledge) };

  const isText = isQuoted || syntaxNameOf(knowledge.file) === "yaml";
  if (isText && holdsFormula(knowledge.schema, path)) {
    const typed = /[\p{L}\p{N}_.]*$/u.exec(before.slice(-200))?.[0] ?? "";
    const isAfterEscape = before.at(-typed.length - 1) === "\\" && typed.startsWith("n");
    const start = before.length - typed.length + Number(isAfterEscape);
    if (isInProse(lastLine(before.slice(from)))) return { from: start, options: [] };
    if (start > from && /[\s(,=[]\\?["']$/.test(before.slice(Math.max(from, start - 3), start)))
      return { from: start, options: quotedNames(knowledge) };
    if (/^\s*ask\s+$/.test(lastLine(before.slice(from, start))))
      return { from: start, options: named(idsAt(knowledge, ["choices"]), "choice") };
    const listed = start === from ? listedAt(path, knowledge) : [];
    const own = scriptNames(path, before.slice(from, start), before.slice(start), knowledge);
    return { from: start, options: /^\d/.test(typed) ? [] : [...listed, ...own, ...formulaNames(path, knowledge)] };
  }
  const texts = textsFor(path, knowledge);
  const isTruth = !isQuoted && schemasAt(knowledge.schema, path).some((found) => found instanceof z.ZodBoolean);
  return { from, options: [...(isText ? texts : texts.map(inQuotes)), ...named(isTruth ? ["true", "false"] : [])] };
}
