// A kind's sheet, as the entities that would be written out for it.
import { dotted, isTable, type Path, type Table, valueAt } from "../data.ts";
import type { Layer, SheetFile } from "../layer.ts";
import { quoted } from "../problem.ts";
import { nearest } from "../suggest.ts";
import { columnLetters, filled, type Row } from "./grid.ts";
import { idOf, keyOf, type Matcher, matcherOf } from "./names.ts";
import { isNumeral } from "./numerals.ts";
import { type CellPlace, cellAt, firstWideRow, Sheet } from "./sheet.ts";
import { CellValues } from "./values.ts";

const VALUE_TABLES = ["params", "vars", "formulas"];
const MAX_LISTED = 14;
const TOTALS = /^((grand |sub)?totals?|sum|average):?$/i;
const NOTE = /^(#\s|\/\/|(sources?|notes?) ?:)/i;

/** What a column may give, as paths within an entity. */
function fieldsOf(kind: unknown): string[][] {
  const declared = VALUE_TABLES.flatMap((table) => {
    const entries = valueAt(kind, [table]);
    return Object.keys(isTable(entries) ? entries : {}).map((name) => [table, name]);
  });
  return [["count"], ["within"], ...declared];
}

const nameOf = (field: readonly string[]): string => field[field.length - 1];

export class KindSheet {
  readonly sheet: Sheet;
  /** By the id of its entity, in running order. */
  readonly rows = new Map<string, Row>();
  readonly #id: string;
  readonly #kind: unknown;
  readonly #fields = new Map<string, string[][]>();
  readonly #columns = new Map<string, { column: number; field: string[] }>();

  /** `taken` has the ids that other sheets have made, each with its place, and gains this one's. */
  constructor(file: SheetFile, id: string, kind: unknown, taken: Map<string, string>) {
    this.#id = id;
    this.#kind = kind;
    for (const field of fieldsOf(kind)) {
      const key = keyOf(nameOf(field));
      this.#fields.set(key, [...(this.#fields.get(key) ?? []), field]);
    }
    this.sheet = new Sheet(file, (rows) => this.#findHeader(rows));
    if (this.#hasNames()) {
      for (const column of this.sheet.columnsBesides(valueAt(kind, ["ignore"]))) this.#addColumn(column);
      this.#addRows(taken);
    }
  }

  layer(matchEntity: Matcher): Layer {
    const { sheet } = this;
    const columns = [...this.#columns.values()];
    const values = new CellValues(
      sheet,
      columns.map(({ column }) => column),
    );
    const readers = columns.map(({ column, field }) => this.#readerOf(column, field, values, matchEntity));
    const entities: Table = {};
    for (const [place, [id, row]] of [...this.rows].entries()) {
      const name = cellAt(row, sheet.columns[0]).replace(/\s+/g, " ");
      const entity: Table = { kind: this.#id, name, order: place + 1 };
      for (const [at, { column, field }] of columns.entries()) {
        const value = cellAt(row, column) === "" ? undefined : readers[at](row);
        if (value === undefined) continue;
        if (field.length > 1) entity[field[0]] ??= {};
        (field.length > 1 ? (entity[field[0]] as Table) : entity)[nameOf(field)] = value;
      }
      entities[id] = entity;
    }
    return sheet.layer({ entities }, (path) => this.#cellOf(path), values.mark);
  }

  #cellOf([, id, ...field]: Path): CellPlace | undefined {
    const row = this.rows.get(`${id}`);
    return row && { row, column: this.#columns.get(dotted(field))?.column ?? this.sheet.columns[0] };
  }

  /** The row with most known headings after its first cell. Failing that, one that starts as headings do. */
  #findHeader(rows: readonly Row[]): number {
    const scores = rows.map(({ cells }) => {
      const [first, ...others] = filled(cells).map(keyOf);
      const isCaption = ["name", "id", keyOf(this.#id)].includes(first) || this.#fields.has(first);
      return 2 * others.filter((key) => this.#fields.has(key)).length + Number(isCaption);
    });
    const [best, wide] = [scores.indexOf(Math.max(...scores)), firstWideRow(rows)];
    const isTitle = scores[best] < 2 && best < wide;
    return scores[best] > 0 && !isTitle ? best : wide;
  }

  #hasNames(): boolean {
    const { sheet } = this;
    const [first, ...others] = sheet.columns;
    const heading = sheet.heading(first);
    const refuse = (message: string): boolean => sheet.refuse(sheet.header, first, message) ?? false;
    if (others.some((column) => isNumeral(sheet.heading(column))) && !others.some((one) => this.#fieldsAt(one)))
      return refuse(`these are values; above them, add a row of headings such as Name, ${this.#listed(3)}`);
    const isIgnored = [valueAt(this.#kind, ["ignore"]) ?? []].flat().some((one) => keyOf(`${one}`) === keyOf(heading));
    if (!this.#fieldsAt(first) || isIgnored) return true;
    return refuse(`the first column names each ${this.#id}, so it cannot give ${quoted(heading)}; put the names first`);
  }

  #fieldsAt(column: number): string[][] | undefined {
    return this.#fields.get(keyOf(this.sheet.heading(column)));
  }

  #listed(most: number): string {
    const names = [...this.#fields.values()].flat().map(nameOf);
    return [...names.slice(2), ...names.slice(0, 2)].slice(0, most).join(", ");
  }

  #addColumn(column: number): void {
    const { sheet } = this;
    const heading = sheet.heading(column);
    const refuse = (message: string): void => sheet.refuse(sheet.header, column, message);
    const alike = this.#fieldsAt(column) ?? [];
    const exact = alike.filter((field) => nameOf(field) === heading);
    const [field, rival] = exact.length > 0 ? exact : alike;
    const earlier = field && this.#columns.get(dotted(field));
    if (!field) refuse(this.#explainUnknown(heading));
    else if (rival) refuse(`${quoted(heading)} could be ${dotted(field)} or ${dotted(rival)}; rename one in the kind`);
    else if (earlier)
      refuse(`column ${columnLetters(earlier.column)} gives ${nameOf(field)} already; drop one of them`);
    else this.#columns.set(dotted(field), { column, field });
  }

  #explainUnknown(heading: string): string {
    const near = nearest(heading, [...this.#fields.values()].flat().map(nameOf));
    const [start, kind] = [`unknown column ${quoted(heading)}`, `[kinds.${this.#id}]`];
    const skip = `skip it with ignore = [${quoted(keyOf(heading))}]`;
    if (keyOf(heading) === "name") return `${start}; the names go in the first column, so move it there, or ${skip}`;
    if (near) return `${start}; did you mean "${near}"? If not, ${skip} in ${kind}`;
    const known = this.#fields.size <= MAX_LISTED ? `; the known ones are ${this.#listed(MAX_LISTED)}` : "";
    return `${start}; in ${kind}, declare it under params, vars or formulas, or ${skip}${known}`;
  }

  #addRows(taken: Map<string, string>): void {
    const { sheet } = this;
    const [first] = sheet.columns;
    const columns = [...this.#columns.values()];
    for (const row of sheet.rows) {
      const name = cellAt(row, first);
      const id = idOf(name) || `row_${this.rows.size + 1}`;
      const refuse = (message: string): void => sheet.refuse(row, first, message);
      const hasValues = columns.some(({ column }) => cellAt(row, column) !== "");
      if (name === "") {
        if (hasValues) refuse(`this row has values but no name; each ${this.#id} needs one in the first column`);
      } else if (/^#[\p{Lu}/\d]+[!?]$|^#N\/A$/u.test(name)) {
        refuse(`${quoted(name)} is an error of the spreadsheet's own; mend it there, and save again`);
      } else if (TOTALS.test(name) && row === sheet.rows.at(-1)) {
        refuse(`this looks like a row of totals, but would make a ${this.#id}; delete it, or else move it up`);
      } else if (NOTE.test(name) && !hasValues) {
        refuse(
          `this looks like a note, but would make a ${this.#id}; move it above the headings, or to an ignored column`,
        );
      } else if (taken.has(id)) {
        const place = this.rows.has(id) ? `row ${this.rows.get(id)?.number}` : taken.get(id);
        refuse(
          `${quoted(name)} is repeated: ${place} has the id ${id} too; rename one, or make copies with a Count column`,
        );
      } else {
        taken.set(id, `row ${row.number} of ${sheet.file.name}`);
        this.rows.set(id, row);
      }
    }
  }

  /** A name that matches nothing is passed on as it was typed, for the compiler to explain. */
  #readerOf(column: number, field: string[], values: CellValues, matchEntity: Matcher): (row: Row) => unknown {
    const [table, name] = field;
    if (table === "within") return (row) => matchEntity(cellAt(row, column)) ?? cellAt(row, column);
    if (table === "count") return (row) => values.number(row, column);

    const of = valueAt(this.#kind, [...field, "of"]);
    if (of !== undefined) {
      const match = Array.isArray(of) ? matcherOf(of.map(String), keyOf) : matchEntity;
      return (row) => {
        const cell = cellAt(row, column);
        // A word such as "yes" must not become the name at place 1.
        return match(cell) ?? (/^\p{L}+$/u.test(cell) ? cell : values.numberOrText(row, column));
      };
    }
    if (table === "params") {
      const hint = `; for a formula, declare ${name} under vars or formulas, and for names, give it of = [...]`;
      return (row) => values.number(row, column, hint);
    }
    return (row) => {
      const cell = cellAt(row, column);
      if (!/^\([\d.,]+\)$/.test(cell)) return values.numberOrText(row, column);
      return this.sheet.refuse(row, column, `${quoted(cell)} is ambiguous; write a minus, or drop the brackets`);
    };
  }
}
