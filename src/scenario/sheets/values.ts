// What a sheet's cells are worth. Its decimal mark is settled once, from all the cells that are read.
import { characterHint, numberHint } from "../hints.ts";
import { quoted } from "../problem.ts";
import { columnLetters, type Row } from "./grid.ts";
import { type Mark, markProvenBy, readingsOf } from "./numerals.ts";
import { type CellPlace, cellAt, type Sheet } from "./sheet.ts";

const TRUTHS = new Map(Object.entries({ true: 1, false: 0, yes: 1, no: 0 }));
const MARK_NAMES = { ".": "point", ",": "comma" };
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";

/** What is never meant as a value, though some of it would pass for arithmetic. */
const SLIPS: readonly [pattern: RegExp, cause: string][] = [
  [/^#+$/, "is what a spreadsheet shows in a column that is too narrow; widen it, and save again"],
  [/^(#\S+|Err:\d+)$/, "is an error of the spreadsheet's own; mend it there, and save again"],
  [/^=/, "is a spreadsheet's formula; save its value instead, or write one of the scenario's without the ="],
  [
    new RegExp(`^(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}([ T].*)?|\\d\\d?[- ]${MONTH}(-\\d+)?|${MONTH}-\\d+)$`, "i"),
    "is a date, which a spreadsheet makes of an entry such as 1/2 or 3-5; format the cell as text, and type it again",
  ],
  [/^\d+ ?[-–] ?\d+$/, "could be a range or a subtraction; write one number, or in a var a draw such as uniform(1, 6)"],
  [/^([-–—?]+|n\/a|NA|NaN|NULL)$/, "is no value; write a number, or leave the cell blank"],
];

export class CellValues {
  readonly #sheet: Sheet;
  /** The first cell that can be read with only one mark. */
  readonly #proof: (CellPlace & { mark: Mark }) | undefined;

  constructor(sheet: Sheet, columns: readonly number[]) {
    this.#sheet = sheet;
    for (const row of sheet.rows) {
      const column = columns.find((one) => markProvenBy(cellAt(row, one)));
      if (column === undefined) continue;
      this.#proof = { row, column, mark: markProvenBy(cellAt(row, column)) as Mark };
      break;
    }
  }

  /** Spreadsheets put semicolons between cells where the comma is taken for decimals. */
  get mark(): Mark {
    return this.#proof?.mark ?? (this.#sheet.delimiter === ";" ? "," : ".");
  }

  /** Undefined if it is refused. `hint` ends the message for text that looks like no number. */
  number(row: Row, column: number, hint = ""): number | undefined {
    const value = this.numberOrText(row, column);
    if (typeof value !== "string") return value;
    const cause = characterHint(value) || (/^\d*d\d/i.test(value) && hint) || numberHint(value) || hint;
    return this.#sheet.refuse(row, column, `expected a number, found ${quoted(value)}${cause}`);
  }

  /** Undefined if it is refused. */
  numberOrText(row: Row, column: number): number | string | undefined {
    const cell = cellAt(row, column);
    const refuse = (cause: string): undefined => this.#sheet.refuse(row, column, `${quoted(cell)} ${cause}`);
    const readings = readingsOf(cell);
    if (!readings) {
      const slip = SLIPS.find(([pattern]) => pattern.test(cell));
      return slip ? refuse(slip[1]) : (TRUTHS.get(cell.toLowerCase()) ?? cell);
    }
    const { ".": withPoint, ",": withComma } = readings;
    if (withPoint === withComma) return withPoint;

    if (this.#proof) {
      const { row: first, column: at, mark } = this.#proof;
      const other = `${quoted(cellAt(first, at))} in row ${first.number}, column ${columnLetters(at)}`;
      return readings[mark] ?? refuse(`is no number with a decimal ${MARK_NAMES[mark]}, as ${other} is; keep to one`);
    }
    // With no proof, only a point between commas is trusted: semicolons and tabs go with either mark.
    if (this.#sheet.delimiter === "," && cell.includes(".")) return withPoint;
    const [whole, decimal] = cell.includes(",") ? [withPoint, withComma] : [withComma, withPoint];
    const spelt = /\.\d{3}$/.test(`${decimal}`) ? `${decimal}0` : decimal;
    return refuse(`is ambiguous; write ${whole} if it counts thousands, or else ${spelt}`);
  }
}
