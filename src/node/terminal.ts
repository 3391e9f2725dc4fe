import colors from "picocolors";
import type { Paint } from "../report/layout.ts";

export const ExitCode = { Failed: 1, BadInput: 2, Crashed: 70, Interrupted: 130 } as const;

/** Colour only on a terminal: a CI's log would take it, but a pipe there would not. */
export const paint: Paint = colors.createColors(process.stdout.isTTY === true && colors.isColorSupported);

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Quoted for a shell, where it needs to be. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
