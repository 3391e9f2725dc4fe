// In rows of runs and of ticks, every text cell is an id or a path, which no spreadsheet can take for a formula.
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

/** The chunk's rows from `first` up to, but not including, `end`. */
export function runsCsvRows({ columns, endings }: Compiled, chunk: Chunk, first = 0, end = chunk.runs): string {
  const rows = Array.from({ length: end - first }, (_, index) => {
    const row = first + index;
    const cells = [`${chunk.firstRun + row}`, endings[chunk.columns[Column.Ending * chunk.runs + row]]];
    for (let column: number = Column.FirstMetric; column < columns.firstProbe; column++) {
      const value = chunk.columns[column * chunk.runs + row];
      cells.push(Number.isNaN(value) ? "" : `${value}`);
    }
    return cells;
  });
  return lines(rows);
}

export function framesCsv({ start, frames }: Trace): string {
  const names = ["tick", ...Object.keys(start)];
  return lines([names, ...frames.map((frame) => names.map((name) => `${frame[name]}`))]);
}
