// A list of statements may be one string, with a statement on each line.
import type { Statements } from "./fields.ts";

/** A line up to its comment. A quote that is never closed is left for the lexer to report. */
const CODE = /^(?:[^#"']+|"[^"]*"?|'[^']*'?)*/;

/** The statements of a script, each with its offset there. They are numbered as the items of its list would be. */
export function linesOf(script: string): { text: string; start: number }[] {
  const lines = [];
  for (const { 0: line, index } of script.matchAll(/\S[^\r\n]*/g)) {
    const text = (CODE.exec(line)?.[0] ?? "").trimEnd();
    if (text !== "") lines.push({ text, start: index });
  }
  return lines;
}

export function listOf(statements: Statements = []): readonly string[] {
  return typeof statements === "string" ? linesOf(statements).map(({ text }) => text) : statements;
}
