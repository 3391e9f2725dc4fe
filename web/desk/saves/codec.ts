// A save as one line of text: DESK:checksum:base64 of its JSON. The checksum detects damage, not editing.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { strFromU8, strToU8 } from "fflate";
import type { SAVE_ERRORS } from "../text/menu.ts";

/** Characters. A finished term takes about a twentieth of it. */
export const MAX_SAVE_LENGTH = 4_000_000;

export class SaveError extends Error {
  readonly reason: keyof typeof SAVE_ERRORS;

  /** `detail` says where, for whoever would repair the save. */
  constructor(reason: keyof typeof SAVE_ERRORS, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

const checksumOf = (body: string): string => bytesToHex(sha256(strToU8(body))).slice(0, 8);

export function encode(data: unknown): string {
  const body = btoa(strFromU8(strToU8(JSON.stringify(data)), true));
  return `DESK:${checksumOf(body)}:${body}`;
}

/** White space is ignored, since mail programs wrap long lines. */
export function decode(text: string): unknown {
  if (text.length > MAX_SAVE_LENGTH) throw new SaveError("large");
  const line = text.replace(/\s/g, "");
  if (line === "") throw new SaveError("empty");
  const [mark, checksum, body = "", ...rest] = line.split(":");
  if (mark !== "DESK") throw new SaveError("foreign");
  if (checksum !== checksumOf(body) || rest.length > 0) throw new SaveError("checksum");
  try {
    return JSON.parse(strFromU8(strToU8(atob(body), true)));
  } catch {
    throw new SaveError("invalid");
  }
}
