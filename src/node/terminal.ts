import colors from "picocolors";
import type { Paint } from "../report/layout.ts";
import { escaped } from "../scenario/problem.ts";

export const ExitCode = { Failed: 1, BadInput: 2, Crashed: 70 } as const;

/** Colour only on a terminal: a CI's log would take it, but a pipe there would not. */
const hasColour = process.stdout.isTTY === true && colors.isColorSupported;
export const paint: Paint = colors.createColors(hasColour);

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the codes that `paint` writes.
const PAINT = /(\u001b\[(?:1|2|22|3[12369])m)/;

let reports: NodeJS.WriteStream = process.stdout;

/** An output flag has taken stdout, so what would be printed there goes to stderr. */
export function reserveStdout(): void {
  reports = process.stderr;
}

/** Whatever a report or JSON has let through, a terminal gets nothing to obey but our own colours. */
export function print(text: string): void {
  const parts = hasColour ? text.split(PAINT) : [text];
  const shown = parts.map((part, index) => (index % 2 === 0 ? escaped(part) : reports.isTTY ? part : ""));
  reports.write(`${shown.join("")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}
