// A table's sheet, as its `columns` and `rows`.
import type { Layer, SheetFile } from "../layer.ts";
import { quoted } from "../problem.ts";
import { columnLetters, filled, type Row } from "./grid.ts";
import { idOf } from "./names.ts";
import { isNumeral } from "./numerals.ts";
import { cellAt, firstWideRow, Sheet } from "./sheet.ts";
import { CellValues } from "./values.ts";

/** Of the rows above the first key, the first that has most words. A title has fewer, or an empty row below it. */
function findHeader(rows: readonly Row[]): number {
  const firstKey = rows.findIndex(({ cells }) => isNumeral(filled(cells)[0]) && filled(cells).length > 1);
  if (firstKey < 0) return firstWideRow(rows);
  const scores = rows.slice(0, firstKey).map(({ cells, number }, at) => {
    const { length } = filled(cells);
    return length > 1
      ? 4 * length - 2 * cells.filter(isNumeral).length + Number(rows[at + 1].number === number + 1)
      : 0;
  });
  return Math.max(...scores) > 0 ? scores.indexOf(Math.max(...scores)) : firstKey;
}

function namesOf(sheet: Sheet, columns: readonly number[]): string[] {
  const names = columns.map((column, at) => idOf(sheet.heading(column)) || (at === 0 ? "key" : ""));
  for (const [at, name] of names.entries()) {
    const refuse = (message: string): void => sheet.refuse(sheet.header, columns[at], message);
    const first = names.indexOf(name);
    if (name === "") refuse(`${quoted(sheet.heading(columns[at]))} makes no name; give this heading some letters`);
    else if (first < at) refuse(`column ${columnLetters(columns[first])} is called ${name} too; rename one`);
  }
  return names;
}

export function readTableSheet(file: SheetFile, id: string, ignore: unknown): { sheet: Sheet; layer: Layer } {
  const sheet = new Sheet(file, findHeader);
  const [key] = sheet.columns;
  const refuseHeader = (message: string): void => sheet.refuse(sheet.header, key, message);
  const isBlank = (row: Row, column: number): boolean => cellAt(row, column) === "";
  const columns = [key, ...sheet.columnsBesides(ignore)];
  const rows = sheet.rows.filter((row) => !columns.every((column) => isBlank(row, column)));
  if (isNumeral(sheet.heading(key))) refuseHeader("these are values; above them, add a row of headings");
  else if (columns.length < 2) refuseHeader("a table needs a column of keys, and at least one of values");
  else if (rows.length === 0) refuseHeader("a table needs at least one row below its headings");

  const values = new CellValues(sheet, columns);
  const hints = columns.map((column) =>
    column === key
      ? "; a table's keys are numbers, so rows that have names belong to a kind"
      : `; to skip the column, put ignore = [${quoted(sheet.heading(column))}] in [tables.${id}]`,
  );
  // A column of text is one mistake, however long it is.
  const mistaken = new Set(
    columns.filter((column) => !rows.some((row) => /\d|^(true|false|yes|no)$/i.test(cellAt(row, column)))),
  );
  for (const column of rows.length > 0 ? mistaken : []) {
    const row = rows.find((one) => !isBlank(one, column));
    if (row) values.number(row, column, hints[columns.indexOf(column)]);
    else sheet.refuse(sheet.header, column, `this column is empty${hints[columns.indexOf(column)]}`);
  }

  const rowOfKey = new Map<number | undefined, Row>();
  const numbers = rows.map((row) => {
    const cells = columns.map((column, at) => {
      if (mistaken.has(column)) return undefined;
      if (isBlank(row, column))
        return sheet.refuse(row, column, "this is blank; a table has no defaults, so write a number");
      return values.number(row, column, hints[at]);
    });
    const earlier = cells[0] === undefined ? undefined : rowOfKey.get(cells[0]);
    if (earlier) sheet.refuse(row, key, `row ${earlier.number} has the key ${cells[0]} too; each key may stand once`);
    else rowOfKey.set(cells[0], row);
    return cells.map((cell) => cell ?? 0);
  });

  const layer = sheet.layer(
    { tables: { [id]: { columns: namesOf(sheet, columns), rows: numbers } } },
    ([, , part, first = 0, second = 0]) => {
      if (part === "columns") return { row: sheet.header, column: columns[+first] };
      return part === "rows" && rows[+first] ? { row: rows[+first], column: columns[+second] } : undefined;
    },
    values.mark,
  );
  return { sheet, layer };
}
