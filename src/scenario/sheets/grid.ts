// From a sheet's text to its cells, whichever delimiter it was saved with.
import Papa from "papaparse";
import { grouped, LIMITS } from "../limits.ts";
import { InputError } from "../problem.ts";
import { WORKBOOK } from "./references.ts";

export interface Row {
  /** As a spreadsheet counts: from 1, with the empty rows. */
  number: number;
  /** Trimmed. */
  cells: string[];
  /** Its offsets in the text, less the line break. */
  start: number;
  end: number;
}

export interface Grid {
  delimiter: string;
  /** Less those that are empty, and the fence that a sheet copied from Markdown has. */
  rows: Row[];
}

const DELIMITERS = [",", ";", "\t"];
const SAMPLE_CHARACTERS = 20_000;

/** Room for a title above the headings. */
export const MAX_TITLE_ROWS = 30;

export const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell !== "");

/** A, B, ... Z, AA, for a column from 0. */
export function columnLetters(column: number): string {
  return (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/**
 * The one that gives most cells with no other delimiter left in them, a number's commas aside. The library's own guess
 * goes by the lengths of rows, which a title or decimal commas upset.
 */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE_CHARACTERS), { delimiter, newline: "\n" });
    const cells = filled(data.filter((row) => row.length > 1).flat());
    return cells.filter((cell) => !/[;\t]/.test(cell) && (!cell.includes(",") || /^\D?\d+,\d+\D?$/.test(cell))).length;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** `text` is normalised. Throws an InputError if it is past a limit, or its quotes do not pair up. */
export function readGrid(file: string, text: string): Grid {
  if (text.startsWith("PK\x03\x04")) throw new InputError({ file, message: WORKBOOK });
  const delimiter = delimiterOf(text);
  const rows: Row[] = [];
  let [number, start, cellCount] = [0, 0, 0];

  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // Or it splits the whole text into lines before the first step, however many there are.
    fastMode: false,
    step({ data, errors: [error], meta: { cursor } }) {
      number++;
      const refuse = (message: string, column = 0): never => {
        const key = `row ${number}, column ${columnLetters(column)}`;
        throw new InputError({ file, line: number, column: column + 1, key, message });
      };
      if (error) {
        const before = Papa.parse<string[]>(text.slice(start, (error.index ?? start + 1) - 1), { delimiter }).data[0];
        const message = 'the quote that opens this cell does not close it; inside quotes, write a quote twice, as ""';
        refuse(message, Math.max(0, (before?.length ?? 0) - 1));
      }
      const cells = data.map((cell) => cell.trim());
      const width = cells.findLastIndex((cell) => cell !== "") + 1;
      const isFence = width === 1 && /^```\w*$/.test(cells[0]);
      if (width > 0 && !isFence)
        rows.push({ number, cells, start, end: text[cursor - 1] === "\n" ? cursor - 1 : cursor });
      start = cursor;
      cellCount += width;

      const long = cells.findIndex((cell) => cell.length > LIMITS.textLength);
      if (long >= 0) refuse(`a cell is limited to ${grouped(LIMITS.textLength)} characters`, long);
      if (width > LIMITS.sheetColumns)
        refuse(`a sheet is limited to ${grouped(LIMITS.sheetColumns)} columns`, LIMITS.sheetColumns);
      if (rows.length > LIMITS.sheetRows + MAX_TITLE_ROWS) refuse(TOO_MANY_ROWS);
      if (cellCount > LIMITS.values) refuse(`a sheet is limited to ${grouped(LIMITS.values)} cells`);
    },
  });
  return { delimiter, rows };
}

export const TOO_MANY_ROWS: string = `a sheet is limited to ${grouped(LIMITS.sheetRows)} rows below its headings`;

/** The text with one cell changed. Every other row stays as it was saved. */
export function withCell(text: string, delimiter: string, row: Row, column: number, cell: string): string {
  const cells = Array.from({ length: Math.max(row.cells.length, column + 1) }, (_, at) => row.cells[at] ?? "");
  return text.slice(0, row.start) + Papa.unparse([cells.with(column, cell)], { delimiter }) + text.slice(row.end);
}
