import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { PRESETS } from "../presets.ts";
import type { Sources } from "../scenario/extends.ts";
import { FILE_TOO_LARGE, LIMITS } from "../scenario/limits.ts";

/** "no such file or directory", without the code and the call that Node wraps it in. */
export function causeOf(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text; save it as UTF-8";
  if (code === "EISDIR") return "it is a directory";
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

async function readFile(path: string): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes }));
    if (bytes.length > LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error(causeOf(error));
  }
}

export const sources: Sources = { presets: PRESETS, readFile };
