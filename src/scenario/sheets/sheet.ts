// A grid with its headings found, and the means to report a mistake at a cell.
import type { Path, Table } from "../data.ts";
import type { Layer, SheetFile } from "../layer.ts";
import { LIMITS } from "../limits.ts";
import { InputError, MAX_FINDINGS, type Problem, quoted } from "../problem.ts";
import { columnLetters, filled, MAX_TITLE_ROWS, type Row, readGrid, TOO_MANY_ROWS, withCell } from "./grid.ts";
import { keyOf } from "./names.ts";
import { isNumeral, type Mark, numeralFor } from "./numerals.ts";

/** Picks the headings from the first rows, by their place. -1 if the sheet has none. */
export type FindHeader = (rows: readonly Row[]) => number;

export interface CellPlace {
  row: Row;
  column: number;
}

export const cellAt = ({ cells }: Row, column: number): string => cells[column] ?? "";

/** The first row that is not much narrower than the widest, as a title is. */
export function firstWideRow(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => filled(cells).length);
  return widths.findIndex((width) => 2 * width > Math.max(...widths));
}

export class Sheet {
  readonly file: SheetFile;
  readonly delimiter: string;
  readonly header: Row;
  /** Below the headings. */
  readonly rows: Row[];
  /** Those that have a heading, and the first whether it has one or not. */
  readonly columns: number[];
  readonly problems: Problem[] = [];

  /** Throws an InputError if it cannot be read at all. */
  constructor(file: SheetFile, findHeader: FindHeader) {
    const { delimiter, rows } = readGrid(file.name, file.text);
    if (rows.length === 0)
      throw new InputError({ file: file.name, message: "it is empty; a sheet starts with a row of headings" });
    const at = findHeader(rows.slice(0, MAX_TITLE_ROWS));
    this.file = file;
    this.delimiter = delimiter;
    this.header = rows[at] ?? { number: 0, cells: [], start: 0, end: 0 };
    this.rows = rows.slice(at + 1);

    const used = new Set<number>();
    for (const { cells } of [this.header, ...this.rows])
      for (const [column, cell] of cells.entries()) if (cell !== "") used.add(column);
    const [first, ...others] = [...used].sort((a, b) => a - b);
    const hasHeading = (column: number): boolean => at < 0 || this.heading(column) !== "";
    this.columns = [first, ...others.filter(hasHeading)];

    if (this.rows.length > LIMITS.sheetRows)
      throw new InputError({ ...this.place(this.rows[LIMITS.sheetRows], first), message: TOO_MANY_ROWS });
    for (const row of rows.slice(0, Math.max(at, 0)).filter(({ cells }) => cells.filter(isNumeral).length > 1))
      this.refuse(row, first, `this is above the headings, which are in row ${this.header.number}; move it below them`);
    if (at >= 0) this.#checkWidths(others.filter((column) => !hasHeading(column)));
  }

  heading(column: number): string {
    return cellAt(this.header, column);
  }

  /** The columns after the first, less those that `ignore` lists. */
  columnsBesides(ignore: unknown): number[] {
    const ignored = new Set([ignore ?? []].flat().map((heading) => keyOf(`${heading}`)));
    return this.columns.slice(1).filter((column) => !ignored.has(keyOf(this.heading(column))));
  }

  place(row: Row, column: number): Omit<Problem, "message"> {
    const heading = row === this.header ? "" : this.heading(column);
    const key = `row ${row.number}, column ${columnLetters(column)}${heading && ` (${quoted(heading).slice(1, -1)})`}`;
    return { file: this.file.name, line: row.number, column: column + 1, key };
  }

  refuse(row: Row, column: number, message: string): undefined {
    if (this.problems.length < MAX_FINDINGS) this.problems.push({ ...this.place(row, column), message });
    return undefined;
  }

  /** `cellOf` traces a path of `data` back to its cell. `mark` is how a number is written into one. */
  layer(data: Table, cellOf: (path: Path) => CellPlace | undefined, mark: Mark = "."): Layer {
    const { name, text } = this.file;
    return {
      name,
      text,
      data,
      cells: {
        placeOf: (path) => {
          const cell = cellOf(path);
          return cell ? this.place(cell.row, cell.column) : { file: name, line: this.header.number || 1, column: 1 };
        },
        withValue: (path, value) => {
          const cell = cellOf(path);
          // A row's order is its place in the sheet, which no cell holds.
          if (!cell || (path.length === 3 && path[2] === "order")) return undefined;
          const { row, column } = cell;
          const written = typeof value === "string" ? value : numeralFor(value, mark, cellAt(row, column));
          return withCell(text, this.delimiter, row, column, written);
        },
      },
    };
  }

  /** A comma without quotes splits its cell in two, and shifts the rest of the row into the wrong columns. */
  #checkWidths(unheaded: readonly number[]): void {
    const width = this.header.cells.length;
    const areAllLonger = this.rows.every(({ cells }) => cells.length > width);
    const reported = new Set<number>();
    for (const row of this.rows) {
      const { cells } = row;
      const stray = unheaded.find((column) => cellAt(row, column) !== "");
      const isLonger = this.delimiter === "," && cells.length > width && (stray !== undefined || !areAllLonger);
      const split = isLonger ? cells.findIndex((cell, at) => /^\d{1,3},\d{3}\b/.test(`${cell},${cells[at + 1]}`)) : -1;
      if (split >= 0) {
        const number = `${cells[split]},${cells[split + 1]}`;
        this.refuse(row, split, `this row has more cells than headings; if ${number} is one number, drop its comma`);
      } else if (stray !== undefined && !reported.has(stray)) {
        reported.add(stray);
        const otherwise = isLonger ? "; a cell that holds a comma goes in quotes" : "";
        const message = `${quoted(cells[stray])} is under no heading; give its column one in row ${this.header.number}`;
        this.refuse(row, stray, message + otherwise);
      }
    }
  }
}
