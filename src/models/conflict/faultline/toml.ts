// Writes the draft as a person would. The TOML library's writer has no comments and no inline tables.
import { isTable } from "../../../scenario/data.ts";
import { printable } from "../../../scenario/problem.ts";
import { keyText } from "../../../scenario/syntaxes/toml.ts";
import type { Section } from "./draft.ts";

const LINE_WIDTH = 116;

/** Fills lines with these pieces, each line starting with `indent`. */
export function filled(pieces: readonly string[], indent: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces.map(printable)) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + piece.length < LINE_WIDTH) lines[last] += ` ${piece}`;
    else lines.push(indent + piece);
  }
  return lines;
}

export function paragraph(text = ""): string[] {
  return filled(text.match(/\S+/g) ?? [], "");
}

export function comment(lines: readonly string[]): string[] {
  return lines.map((line) => `# ${line}`.trimEnd());
}

export function sectionText({ path, values, comment: about }: Section): string {
  return [
    ...comment(paragraph(about)),
    ...(path.length > 0 ? [`[${keyText(path)}]`] : []),
    ...Object.entries(values).map(([key, value]) => assignment(key, value)),
  ].join("\n");
}

function assignment(key: string, value: unknown): string {
  const line = `${keyText([key])} = ${valueText(value)}`;
  const isStatements = key === "tick" || key === "on_start";
  if (!Array.isArray(value) || (line.length <= LINE_WIDTH && !(isStatements && value.length > 1))) return line;
  return [`${keyText([key])} = [`, ...value.map((item) => `  ${valueText(item)},`), "]"].join("\n");
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (!isTable(value)) return printable(JSON.stringify(value));
  const pairs = Object.entries(value).map(([key, inner]) => `${keyText([key])} = ${valueText(inner)}`);
  return `{ ${pairs.join(", ")} }`;
}
