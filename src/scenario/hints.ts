// The likely cause of a near miss. Each hint is a clause to put after a message, or else empty.

type Hints = readonly (readonly [pattern: RegExp, hint: string])[];

/** What a word processor or a web page puts in place of a plain character. */
const CHARACTERS: Hints = [
  [/[\u00a0\u202f]/, "there is a no-break space here, so type a plain one"],
  [/[\u2000-\u200a\u3000]/, "there is a typographic space here, so type a plain one"],
  [/[\u00ad\u200b-\u200f\u2060\ufeff]/, "there is an invisible character here, so type this again"],
  [/[“”„‘’«»]/, "curly quotes do not enclose text, so use straight ones"],
  [/[\u2010-\u2015\u2212]/, "there is a typographic dash here, so type a plain minus"],
  [/[\uff01-\uff5e]/, "there are full-width characters here, so type plain ones"],
];

const NUMBERS: Hints = [
  [/^[-+]?[\d.,]+\s*%/, "write a percentage as a fraction, such as 0.05 for 5%"],
  [/^[-+]?[1-9]\d{0,2}[, ']\d{3}\b/, "write thousands without commas or spaces, and decimals with a point"],
  [/^[-+]?[\d.]+,\d/, "write decimals with a point, not a comma"],
  [/^[-+]?\.\d/, "put a zero before the decimal point"],
  [/^[-+]?\d+\.(?![\d.\w])/, "put a digit after the decimal point"],
  [/^[-+]?0\d+(?![-:\d])/, "write a number without leading zeros"],
  [/^[-+]?[\d.]+\s*\/\s*\d/, "write a fraction as a decimal, such as 0.25 for 1/4"],
  [/^(?:[$€£]\d|[-+]?[\d.]+ ?(?![eE][-+]?\d)[\p{L}$€£])/u, "write the number alone, with no unit"],
];

/** Tried on a line whose strings have been emptied. */
const LINES: Hints = [
  [/^```/, "remove the ``` lines, which belong to Markdown"],
  [/^(?:<{7}|={7}|>{7})/, "this is the mark of a merge conflict"],
  [/[=:]\s*(?:True|False|TRUE|FALSE)\b/, "write true and false in lower case"],
];

const BY_SYNTAX: Record<string, Hints> = {
  toml: [
    [/^\s*\{/, "this looks like JSON, whose file name ends in .json"],
    [/(?:^|\s)\/\/|^\s*;/, "a comment starts with #"],
    [/^\s*[\w.]+\s*:/, "write key = value; a YAML file's name ends in .yaml"],
    [/=\s*(?:yes|no|on|off)\b/i, "write true or false"],
    [/=\s*$/, "the value is missing"],
    [/[;,]\s*$(?<=^[^[{]*=[^[{]*)/, "a line ends without a comma or semicolon"],
    [/^[^"'#]*=\s*(?!true|false)\p{L}/u, "text and formulas go in quotes"],
    [/^[^"'=#]*[^\p{ASCII}]/u, "a key with accents goes in quotes"],
    [/^\s*\[?[\w.]+ +\w[\w. ]*[=\]]/, "a key has no spaces, so join its words with _"],
  ],
  json: [
    [/\d_\d/, "JSON has no _ in a number"],
    [/\b(?:NaN|Infinity)\b/, "a number must be finite"],
    [/'|[{,]\s*\p{L}\w*\s*:|^\s*\p{L}\w*\s*:/u, "JSON puts keys and text in double quotes"],
  ],
  yaml: [[/^\s*[\w.]+\s*=|^\[\w+\]/, "write key: value; a TOML file's name ends in .toml"]],
};

/** Only this much text around a mistake is searched, since some of these patterns are slow on long text. */
const SEARCH_LENGTH = 200;

function firstOf(hints: Hints, text: string): string {
  const found = hints.find(([pattern]) => pattern.test(text.slice(0, 2 * SEARCH_LENGTH)));
  return found ? `; ${found[1]}` : "";
}

export function characterHint(text: string): string {
  return firstOf(CHARACTERS, text);
}

/** A message that has a hint of its own keeps that alone, unless it is only a guess at the spelling. */
export function withHint(message: string, hint: string): string {
  if (hint === "" || /; write /.test(message)) return message;
  return message.endsWith("?") ? `${message} (${hint.slice(2)})` : message + hint;
}

/** For text that stands where a number should. */
export function numberHint(text: string): string {
  return firstOf(NUMBERS, text.trim());
}

export function cellPathHint(table: string | number): string {
  return `a cell's path is tables.${table}.rows.ROW.COLUMN, with both as numbers from 0`;
}

/** For a line that cannot be parsed, at this column from 1. */
export function syntaxHint(syntax: string, line: string, column: number): string {
  const [from, to] = [Math.max(0, column - SEARCH_LENGTH), column + SEARCH_LENGTH];
  const bare = (text: string): string =>
    text.replace(/"(?:[^"\\]|\\.)*"|#.*/g, (part) => (part[0] === "#" ? "" : '""'));
  const near = bare(line.slice(from, to));
  const valueStart = bare(line.slice(from, column - 1)).search(/(?<=[=:])[^=:]*$/);
  return (
    characterHint(near) ||
    firstOf(LINES, near) ||
    (valueStart < 0 ? "" : numberHint(near.slice(valueStart))) ||
    firstOf(BY_SYNTAX[syntax], near)
  );
}
