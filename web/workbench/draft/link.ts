// The `share` part of an address: "1." and then zlib-packed JSON in base64url.
import { parsePatch } from "diff";
import { strFromU8, strToU8, zlibSync } from "fflate";
import * as z from "zod";
import { ENGINE_VERSION, grouped, InputError, isSheetName, LIMITS } from "../../../src/page/scenario.ts";
import { currentText, type Draft, isPresetSheet, presetText } from "./draft.ts";
import { type Applied, changesInPatches, changesOf, withPresetEdits } from "./preset-edits.ts";
import { patchBetween } from "./rebase.ts";

const LINK_FORMAT = 1;
const MAX_UNPACKED_BYTES = LIMITS.fileBytes;
const HASH_DIGITS = 12;

const texts = z.record(z.string(), z.string());
const change = z.object({
  path: z.array(z.string()).min(1),
  value: z.unknown().optional(),
  isNew: z.boolean().optional(),
  isOverridden: z.boolean().optional(),
});
const payloadSchema = z.object({
  engine: z.string(),
  /** The start of the merged scenario's hash. Absent if it had errors. */
  hash: z.string().optional(),
  /** The user's own files, whole. */
  files: texts.default({}),
  /** Edited presets: as unified diffs, or whole where that is shorter. */
  patches: texts.default({}),
  rewritten: texts.default({}),
  /** What the patches do to values, by key. A link of 0.1.0 lacks this. */
  changes: z.record(z.string(), z.array(change)).optional(),
});
type Payload = z.output<typeof payloadSchema>;

export type Shared = Applied & Pick<Payload, "engine" | "hash">;

/** `names` are the texts that the scenario reads. No other is given away. */
export async function packLink(draft: Draft, names: readonly string[], hash: string | undefined): Promise<string> {
  const payload: z.input<typeof payloadSchema> = { engine: ENGINE_VERSION, hash: hash?.slice(0, HASH_DIGITS) };
  const originals: Record<string, string> = {};
  for (const name of names) {
    const isSheet = isSheetName(name);
    const preset = isSheet && !isPresetSheet(draft, name) ? undefined : await presetText(name);
    const text = currentText(draft, name) ?? "";
    if (text === preset) continue;
    // A patch is carried over to a changed preset by its keys, which a sheet lacks.
    const patch = preset && !isSheet && patchBetween(preset, text);
    if (patch && patch.length < text.length) {
      payload.patches = { ...payload.patches, [name]: patch };
      originals[name] = preset;
    } else if (preset) payload.rewritten = { ...payload.rewritten, [name]: text };
    else payload.files = { ...payload.files, [name]: text };
  }
  if (payload.patches) payload.changes = await changesOf(draft, originals);
  const bytes = strToU8(JSON.stringify(payload));
  if (bytes.length > MAX_UNPACKED_BYTES) throw tooLarge();
  const base64 = btoa(strFromU8(zlibSync(bytes, { level: 9 }), true));
  return `${LINK_FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The rest of the address names the scenario and its overlays. Throws an InputError. */
export async function unpackLink(share: string, { main, overlays }: Pick<Draft, "main" | "overlays">): Promise<Shared> {
  const { engine, hash, files, patches, rewritten, changes } = await readPayload(share);
  const draft: Draft = { main, overlays, files, edits: rewritten };
  if (Object.keys(patches).length === 0) return { engine, hash, draft, rejected: {} };
  return {
    engine,
    hash,
    ...(await withPresetEdits(draft, patches, changes ?? (await changesInPatches(draft, patches)))),
  };
}

async function readPayload(share: string): Promise<Payload> {
  const [, format, packed] = /^(\d+)\.(.*)$/.exec(share) ?? [];
  if (Number(format) > LINK_FORMAT) {
    throw new InputError({ message: `the link has format ${format}, and this Tickwright reads format ${LINK_FORMAT}` });
  }
  if (Number(format) !== LINK_FORMAT) throw damaged();
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const payload = payloadSchema.parse(JSON.parse(await inflate(bytes)));
    if (Object.values(payload.patches).some((patch) => parsePatch(patch).length !== 1)) throw damaged();
    return payload;
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}

/** The platform's decoder, unlike fflate's, verifies the checksum and can be stopped part-way. */
async function inflate(bytes: Uint8Array): Promise<string> {
  const packed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_UNPACKED_BYTES) throw tooLarge();
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

function damaged(): InputError {
  return new InputError({ message: "the link is damaged; it may have been cut short when it was copied" });
}

function tooLarge(): InputError {
  return new InputError({ message: `a link may hold at most ${grouped(MAX_UNPACKED_BYTES)} bytes of text` });
}

/** Why the results may differ from those that the sender saw, given the hash of the scenario as it loads now. */
export function driftOf({ engine, hash, rejected }: Shared, hashNow: string | undefined): string[] {
  const drift = Object.entries(rejected).map(
    ([name, edits]) => `${name} has changed since this link was made, and these edits no longer fit it:\n${edits}`,
  );
  if (drift.length === 0 && hash !== undefined && !hashNow?.startsWith(hash)) {
    drift.push("A preset has changed since this link was made, so the results may differ from the sender's.");
  }
  if (engine !== ENGINE_VERSION) {
    drift.push(`This link was made with engine ${engine}, and this is ${ENGINE_VERSION}, so the results may differ.`);
  }
  return drift;
}
