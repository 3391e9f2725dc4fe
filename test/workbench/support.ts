import { deflateSync, inflateSync } from "node:zlib";
import { load } from "../../src/engine/load.ts";
import { presetDraft, presetText, sourcesOf, withText } from "../../web/workbench/draft/draft.ts";

export const FIRST = "journey/classic-balanced";

/** The scenario, and the names of the texts that it read. */
export async function loadDraft(draft) {
  const reading = { names: new Set(), missing: new Set() };
  const loaded = await load(draft.main, sourcesOf(draft, reading), { overlays: draft.overlays });
  return { ...loaded, names: [...reading.names] };
}

/** The first preset, with one of the presets that it extends edited. */
export async function editedDraft(name, before, after) {
  return withText(presetDraft(FIRST), name, (await presetText(name)).replace(before, after));
}

export const linkOf = (payload) => `1.${deflateSync(JSON.stringify(payload)).toString("base64url")}`;
export const payloadOf = (link) => JSON.parse(inflateSync(Buffer.from(link.slice(2), "base64url")));

export const fileDraft = (files) => ({ ...presetDraft(Object.keys(files)[0]), files });
