import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { PRESET_SHEETS, PRESETS } from "../presets.ts";
import { decoded } from "../scenario/encoding.ts";
import type { Sources } from "../scenario/extends.ts";
import { LIMITS } from "../scenario/limits.ts";

/** "no such file or directory", without the code and the call that Node wraps it in. */
export function causeOf(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") return "it is a directory";
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** One byte more than is allowed, so that an endless file is refused too. */
const bytesOf = (path: string): Promise<Uint8Array> => buffer(createReadStream(path, { end: LIMITS.fileBytes }));

async function readFile(path: string): Promise<string> {
  try {
    // A scenario's text is composed as it is read, but a name that came from macOS may have combining accents.
    return decoded(
      await bytesOf(path).catch((error) => bytesOf(path.normalize("NFD")).catch(() => Promise.reject(error))),
      path,
    );
  } catch (error) {
    throw new Error(causeOf(error));
  }
}

export const sources: Sources = { presets: PRESETS, sheets: PRESET_SHEETS, readFile };
