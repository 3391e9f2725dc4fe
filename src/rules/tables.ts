import { Row } from "../generated/layout.ts";
import { sortedEntries } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

export function declareTables(compilation: Compilation): void {
  for (const [id, rows] of sortedEntries(compilation.document.tables)) {
    if (rows.length === 0) compilation.report({ path: ["tables", id], message: "a table needs at least one row" });
    const table = compilation.memory.state.emptyList(rows.length, Row.size);
    const rowOfKey = new Map<number, number>();
    for (const [index, [key, value]] of rows.entries()) {
      const row = table.item(index, Row.size);
      compilation.slot(["tables", id, index, 0], key, { address: row.plus(Row.fields.key.offset) });
      compilation.slot(["tables", id, index, 1], value, { address: row.plus(Row.fields.value.offset) });
      if (rowOfKey.has(key)) {
        compilation.report({
          path: ["tables", id, index],
          message: `row ${rowOfKey.get(key)} already has the key ${key}`,
        });
      }
      rowOfKey.set(key, index);
    }
    compilation.symbols.tables.set(id, table);
  }
}
