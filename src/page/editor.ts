// What the editor and the dialogs know of the format. It loads after the first view.
export { SIGNATURES } from "../compiler/check/functions.ts";
export { FIRST_WORDS, RESERVED } from "../compiler/syntax/statement.ts";
export { MODELS } from "../models/index.ts";
export { GATE_SIGNATURES } from "../rules/gates.ts";
export { decoded } from "../scenario/encoding.ts";
export { expectation } from "../scenario/explain.ts";
export { sheetPath } from "../scenario/fields.ts";
export { columnLetters, type Grid, type Row, readGrid, withCell } from "../scenario/sheets/grid.ts";
export { isNumeral } from "../scenario/sheets/numerals.ts";
export { isWorkbookName, WORKBOOK } from "../scenario/sheets/references.ts";
