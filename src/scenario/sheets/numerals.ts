// A number as a spreadsheet shows it, such as 25%, $1,200.00 or 1 200,5.

export type Mark = "." | ",";

/** What a cell is worth under each decimal mark with which it can be read. */
export type Readings = Partial<Record<Mark, number>>;

const MAX_LENGTH = 64;

const NUMERAL =
  /^(?<sign>[-+]?) ?(?:\p{Sc} ?(?<inner>-?))?(?<digits>[.,]?\d(?:[\d.,'_ ]*\d)?)(?:e(?<exponent>[-+]?\d{1,3}))? ?(?<unit>%|\p{Sc})?$/iu;

/** Thousands come in threes, or in India in twos and a last three. */
const DIGITS: Record<Mark, RegExp> = {
  ".": /^(?<whole>\d*|[1-9]\d{0,2}([,'_ ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d+))?$/,
  ",": /^(?<whole>\d*|[1-9]\d{0,2}([.'_ ])\d{3}(?:\2\d{3})*)(?:,(?<fraction>\d+))?$/,
};

/** Undefined if the cell is no number. Accountants put a negative one in brackets. */
export function readingsOf(cell: string): Readings | undefined {
  if (/^-?\d{1,15}$/.test(cell)) return { ".": Number(cell), ",": Number(cell) };
  if (cell.length > MAX_LENGTH) return undefined;
  const text = cell
    .replace(/\s/g, " ")
    .replace(/[\u2212\u2013]/g, "-")
    .replaceAll("\u2019", "'")
    .replace(/^\((.*)\)$/, "-$1");
  const { sign = "", inner = "", digits, exponent = "0", unit } = NUMERAL.exec(text)?.groups ?? {};
  if (digits === undefined) return undefined;

  const readings: Readings = {};
  for (const mark of [".", ","] as const) {
    const { whole, fraction = "0" } = DIGITS[mark].exec(digits)?.groups ?? {};
    if (whole === undefined) continue;
    // Moving the exponent makes 7% the very number 0.07, which dividing by 100 would not.
    const power = Number(exponent) - (unit === "%" ? 2 : 0);
    const value = Number(`${sign}${inner}${whole.replace(/\D/g, "")}.${fraction}e${power}`);
    if (Number.isFinite(value)) readings[mark] = value;
  }
  return Object.keys(readings).length > 0 ? readings : undefined;
}

export const isNumeral = (cell: string): boolean => readingsOf(cell) !== undefined;

/** The mark that this cell proves its sheet to have, if it can be read with only one. */
export function markProvenBy(cell: string): Mark | undefined {
  const marks = /[.,]/.test(cell) ? (Object.keys(readingsOf(cell) ?? {}) as Mark[]) : [];
  return marks.length === 1 ? marks[0] : undefined;
}

/** A number to replace the cell `old`: a percentage if that was, never ambiguous, and still a proof of the mark. */
export function numeralFor(value: number, mark: Mark, old: string): string {
  const isPercentage = old.endsWith("%");
  const [digits, exponent] = value.toExponential().split("e");
  let text = `${isPercentage ? Number(`${digits}e${Number(exponent) + 2}`) : value}`;
  if (/^-?[1-9]\d{0,2}\.\d{3}$/.test(text)) text += "0";
  if (markProvenBy(old) && /^-?\d+$/.test(text)) text += ".0";
  return text.replace(".", mark) + (isPercentage ? "%" : "");
}
