// Tables, column by column, so that only a column which a run can change lies in its state.
import type { Address } from "../compiler/ir/image.ts";
import { Keys } from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import { quoted } from "../scenario/problem.ts";
import { NEEDS_SHEET } from "../scenario/sheets/references.ts";
import type { Compilation, Slot } from "./compilation.ts";
import type { Rules } from "./schema.ts";

type Rows = readonly (readonly number[])[];

export function declareTables(compilation: Compilation): void {
  for (const [id, table] of sortedEntries(compilation.document.tables)) {
    const path = ["tables", id];
    if (Array.isArray(table)) {
      const [keys, values] = layOut(compilation, path, table, 2);
      compilation.symbols.tables.set(id, { keys, values, columns: new Map() });
      continue;
    }
    const { columns: names = [], rows = [] } = table;
    checkShape(compilation, path, table);
    const columns = layOut(compilation, [...path, "rows"], rows, Math.max(2, names.length));
    compilation.symbols.tables.set(id, {
      keys: columns[0],
      values: columns.length === 2 ? columns[1] : undefined,
      columns: new Map(names.map((name, at) => [name, columns[at]])),
    });
  }
}

function checkShape(
  compilation: Compilation,
  path: Path,
  { columns = [], rows = [], ignore }: Exclude<Rules["tables"][string], unknown[]>,
): void {
  const refuse = (key: Path, message: string): void => compilation.report({ path: [...path, ...key], message });
  if (ignore) refuse(["ignore"], NEEDS_SHEET);
  if (columns.length < 2) {
    refuse(["columns"], 'name the key and at least one more column, as in columns = ["level", "xp"]');
    return;
  }
  for (const [at, name] of columns.entries())
    if (columns.indexOf(name) < at) refuse(["columns", at], `${quoted(name)} is given twice`);
  for (const [at, { length }] of rows.entries()) {
    if (length !== columns.length)
      refuse(["rows", at], `expected ${columns.length} numbers, for ${columns.join(", ")}, found ${length}`);
  }
}

/** `path` leads to the rows. */
function layOut(compilation: Compilation, path: Path, rows: Rows, width: number): Address[] {
  const { memory, slots } = compilation;
  if (rows.length === 0) compilation.report({ path, message: "a table needs at least one row" });
  const columns = Array.from({ length: width }, () => memory.unsettled().emptyList(rows.length));
  const sortedFlag = columns[0].plus(Keys.fields.areSorted.offset);
  sortedFlag.write(
    "bool",
    rows.every(([key], at) => at === 0 || rows[at - 1][0] < key),
  );

  const rowOfKey = new Map<number, number>();
  for (const [at, row] of rows.entries()) {
    if (row.length !== width) continue;
    for (const [column, value] of row.entries())
      compilation.slot([...path, at, column], value, {
        address: columns[column].item(at),
        compilesAlike: column === 0 ? () => false : undefined,
      });
    (slots.get(dotted([...path, at, 0])) as Slot).sortedFlag = sortedFlag;
    const [key] = row;
    if (rowOfKey.has(key))
      compilation.report({ path: [...path, at], message: `row ${rowOfKey.get(key)} already has the key ${key}` });
    rowOfKey.set(key, at);
  }
  return columns;
}
