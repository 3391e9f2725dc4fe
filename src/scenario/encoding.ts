// From a file's bytes to the text that is parsed.
import { FILE_TOO_LARGE, LIMITS } from "./limits.ts";
import { WORKBOOK } from "./sheets/references.ts";

const BY_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
/** How an .xlsx or .ods file starts, and an .xls, whatever it is called. */
const WORKBOOK_MARKS = ["80,75,3,4", "208,207,17,224"];

/** UTF-8, or UTF-16 with its byte-order mark, as Windows PowerShell writes. Throws an Error that gives the cause. */
export function decoded(bytes: Uint8Array): string {
  if (WORKBOOK_MARKS.includes(bytes.subarray(0, 4).join())) throw new Error(WORKBOOK);
  if (bytes.length > LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
  try {
    const text = new TextDecoder(BY_MARK[bytes.subarray(0, 2).join()] ?? "utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Refused below, with the text that is full of zeros.
  }
  throw new Error("it is not UTF-8 text; save it as UTF-8");
}
