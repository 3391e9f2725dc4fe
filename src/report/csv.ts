// In rows of runs, every text cell is an id or a path, which no spreadsheet can take for a formula.
// A number prints as the shortest text that reads back as the same f64.
import { csvFormatRows } from "d3-dsv";
import type { Chunk } from "../engine/chunk.ts";
import type { Trace } from "../engine/replay.ts";
import { Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { escaped } from "../scenario/problem.ts";

function lines(rows: string[][]): string {
  return `${csvFormatRows(rows)}\n`;
}

/** Null is blank. A user's formula may start as a spreadsheet's does, so such text gets a leading apostrophe. */
export function tableCsv(rows: readonly (readonly (string | number | null | undefined)[])[]): string {
  return lines(
    rows.map((row) =>
      row.map((cell) => (typeof cell === "string" ? escaped(cell).replace(/^(?=[-=+@\s])/, "'") : `${cell ?? ""}`)),
    ),
  );
}

export function runsCsvHeader({ columns }: Compiled): string {
  return lines([["run", "ending", ...columns.metrics, ...columns.inputs]]);
}

/** Text this short is quick to make, and is collected while it is young, so it never piles up. */
const CELLS_AT_ONCE = 4096;

/** The chunk's rows, a few at a time. Neither an id nor a number needs quotes. */
export function* runsCsvRows({ columns, endings }: Compiled, chunk: Chunk): Generator<string> {
  const rowsAtOnce = Math.ceil(CELLS_AT_ONCE / columns.firstProbe);
  const at = (column: number, row: number): number => chunk.columns[column * chunk.runs + row];
  for (let first = 0; first < chunk.runs; first += rowsAtOnce) {
    let text = "";
    for (let row = first; row < Math.min(first + rowsAtOnce, chunk.runs); row++) {
      const values = [];
      for (let column: number = Column.FirstMetric; column < columns.firstProbe; column++) values.push(at(column, row));
      // JSON prints numbers as a template does, but keeps no cache that would carry them into the old generation.
      const cells = values.every(Number.isFinite)
        ? JSON.stringify(values).slice(1, -1)
        : values.map((value) => (Number.isNaN(value) ? "" : value));
      text += `${JSON.stringify(chunk.firstRun + row)},${endings[at(Column.Ending, row)]},${cells}\n`;
    }
    yield text;
  }
}

export function framesCsv({ start, frames }: Trace): string {
  const names = ["tick", ...Object.keys(start)];
  return tableCsv([
    names,
    ...frames.map((frame) => names.map((name) => (Number.isNaN(frame[name]) ? null : frame[name]))),
  ]);
}
