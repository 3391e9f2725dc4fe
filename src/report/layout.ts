// Plain-text building blocks for reports.
import textTable from "text-table";
import { grouped } from "../scenario/limits.ts";
import { figure } from "./digits.ts";

export type Paint = Record<"bold" | "dim" | "red" | "yellow" | "green" | "cyan", (text: string) => string>;

/** Columns without borders. `alignment` has an l or an r for each. */
export function table(rows: string[][], alignment: string): string {
  return textTable(rows, { align: [...alignment] as ("l" | "r")[] });
}

/** A table whose first row is its heading. */
export function headedTable(rows: string[][], alignment: string, paint: Paint): string {
  const [heading, ...lines] = table(rows, alignment).split("\n");
  return [paint.bold(heading), ...lines].join("\n");
}

/** Paragraphs with a blank line between them, skipping those that have nothing to say. */
export function sections(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export const LINE_WIDTH = 100;

/** Lines of as many items as fit beside a margin. */
export function filled(items: readonly string[], separator: string, margin: number): string[] {
  const mark = separator.trim();
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}${separator}${item}`;
    if (lines.length > 0 && margin + longer.length + mark.length <= LINE_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + mark : line));
}

/** Items separated by commas, indented and wrapped. */
export function wrapped(items: readonly string[]): string {
  return filled(items, ", ", 2)
    .map((line) => `  ${line}`)
    .join("\n");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

export function signed(value: number, format: (size: number) => string = figure): string {
  const size = format(Math.abs(value));
  return /[1-9∞]/.test(size) ? `${value < 0 ? "-" : "+"}${size}` : size;
}

export function span(low: number, high: number, format: (value: number) => string = figure): string {
  return `${format(low)} to ${format(high)}`;
}

/** The line that stands for rows left out of a table. */
export function andMore(count: number, what = ""): string {
  return count > 0 ? `\n... and ${grouped(count)} more${what}, in --json and --csv` : "";
}
