// A sheet of two columns, as the pairs of a link.
import type { Layer, SheetFile } from "../layer.ts";
import { filled } from "./grid.ts";
import type { Matcher } from "./names.ts";
import { cellAt, Sheet } from "./sheet.ts";

export function readLinkSheet(file: SheetFile, id: string, matchEntity: Matcher): { sheet: Sheet; layer: Layer } {
  // The headings may say anything, or be left out.
  const sheet = new Sheet(file, (rows) => {
    const first = Math.max(
      0,
      rows.findIndex(({ cells }) => filled(cells).length > 1),
    );
    return filled(rows[first].cells).some(matchEntity) ? first - 1 : first;
  });
  const { columns, rows } = sheet;
  if (columns.length !== 2) {
    const message = `expected two columns, one for each end of a link, found ${columns.length}`;
    sheet.refuse(sheet.header.number > 0 ? sheet.header : rows[0], columns[2] ?? columns[0], message);
  }
  const pairs = rows.map((row) =>
    columns.slice(0, 2).map((column) => {
      const cell = cellAt(row, column);
      if (cell === "") sheet.refuse(row, column, "this is blank; a link needs both its ends");
      return matchEntity(cell) ?? cell;
    }),
  );
  const layer = sheet.layer({ links: { [id]: { pairs } } }, ([, , , pair, end = 0]) =>
    pair === undefined ? undefined : { row: rows[+pair], column: columns[+end] },
  );
  return { sheet, layer };
}
