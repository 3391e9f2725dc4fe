// Where a scenario names sheets. The rest of this folder loads only for a scenario that has one.
import { isTable, type Table, valueAt } from "../data.ts";

/** The tables whose entries may have `from`. */
const OWNERS = ["kinds", "tables", "links"] as const;

export interface SheetReference {
  owner: (typeof OWNERS)[number];
  id: string;
  from: string;
}

export function sheetsNamedIn(data: Table): SheetReference[] {
  return OWNERS.flatMap((owner) =>
    Object.entries(isTable(data[owner]) ? data[owner] : {}).flatMap(([id, entry]) => {
      const from = valueAt(entry, ["from"]);
      return typeof from === "string" ? [{ owner, id, from }] : [];
    }),
  );
}

/** Once its rows are written out, a scenario no longer depends on what a sheet is called or how it was saved. */
export function withoutSheetKeys<Data extends Table>(data: Data): Data {
  const left: Table = { ...data };
  for (const { owner, id } of sheetsNamedIn(data)) {
    const { from: _from, ignore: _ignore, ...entry } = valueAt(data, [owner, id]) as Table;
    left[owner] = { ...(left[owner] as Table), [id]: entry };
  }
  return left as Data;
}

export function isSheetName(name: string): boolean {
  return /\.(csv|tsv|txt)$/i.test(name);
}

export const NEEDS_SHEET = 'this lists columns of a sheet, so it needs from = "./FILE.csv" beside it';

export const WORKBOOK = 'it is a workbook, not text; save its sheet as "CSV UTF-8", and use that file';

export function isWorkbookName(name: string): boolean {
  return /\.(xls[xmb]?|ods|numbers)$/i.test(name);
}
