// From a file's bytes to the text that is parsed.
import { FILE_TOO_LARGE, LIMITS } from "./limits.ts";
import { isSheetName, WORKBOOK } from "./sheets/references.ts";

const BY_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
/** How an .xlsx or .ods file starts, and an .xls, whatever it is called. */
const WORKBOOK_MARKS = ["80,75,3,4", "208,207,17,224"];

/** Bytes 128 to 159 of Windows-1252, which some versions of Node decode as Latin-1. A zero stands for a rare or unused one. */
const WESTERN_SIGNS = "€\0\0\0„…†‡\0‰Š‹Œ\0Ž\0\0‘’“”•–—\0™š›œ\0žŸ";
/** What the code pages of other languages look like when read as this one: whole words of accents, or signs inside words. */
const NOT_WESTERN = /\0|[À-ÿ]{4}|(?<![a-zÀ-ÿ])[À-ÿ]{3}(?![a-zÀ-ÿ])|[¡-³µ-¿]{3}|[a-z][£¥³¹¿¾][a-z]|[³¹][a-z]|[¤¦¨¬¯¶¸]/i;

/** Excel's plain "CSV", in western Europe and the Americas. Undefined if the bytes look like another code page. */
function westernText(bytes: Uint8Array): string | undefined {
  const codes = Uint16Array.from(bytes, (byte) => (byte >> 5 === 4 ? WESTERN_SIGNS.charCodeAt(byte - 128) : byte));
  const text = new TextDecoder("utf-16le").decode(codes);
  // A file that is UTF-8 in part is damaged, and not in a code page.
  const isPartlyUtf8 = /^ï»¿|[ÂÃ][\xa0-¿]|â€/.test(text);
  return isPartlyUtf8 || NOT_WESTERN.test(text) ? undefined : text;
}

/**
 * UTF-8, or UTF-16 with its byte-order mark, as Windows PowerShell writes. A sheet may also be in Windows-1252.
 * Throws an Error that gives the cause.
 */
export function decoded(bytes: Uint8Array, name = ""): string {
  if (WORKBOOK_MARKS.includes(bytes.subarray(0, 4).join())) throw new Error(WORKBOOK);
  if (bytes.length > LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
  try {
    const text = new TextDecoder(BY_MARK[bytes.subarray(0, 2).join()] ?? "utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    const text = isSheetName(name) ? westernText(bytes) : undefined;
    if (text !== undefined) return text;
  }
  throw new Error(`it is not UTF-8 text; save it as ${isSheetName(name) ? '"CSV UTF-8"' : "UTF-8"}`);
}
