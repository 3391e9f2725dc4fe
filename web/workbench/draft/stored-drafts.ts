// Drafts kept in this browser, one to a key, so that two tabs never write over each other's list.
import * as z from "zod";
import { runs } from "../../../src/page/scenario.ts";
import { recall, remember, storedKeys } from "./storage.ts";

const DRAFT_FORMAT = 1;
const PREFIX = "draft.";

const texts = z.record(z.string(), z.string());
const storedSchema = z.object({
  format: z.literal(DRAFT_FORMAT),
  /** When it was last changed, in milliseconds since 1970. */
  saved: z.number(),
  runs: runs.optional(),
  precision: z.number().positive().optional(),
  "precision-of": z.string().optional(),
  relative: z.literal(1).optional(),
  seed: z.string().optional(),
  draft: z.object({
    main: z.string(),
    overlays: z.array(z.string()).readonly(),
    variant: z.string().optional(),
    files: texts,
    edits: texts,
    disk: z.string().optional(),
    added: texts.optional(),
  }),
});

export type StoredDraft = Omit<z.output<typeof storedSchema>, "format"> & { id: string };

/** Drafts that storage has refused. They last as long as the page. */
const unstored = new Map<string, StoredDraft>();

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** Undefined also for one that is damaged or of another format, which is left as it is. */
export function storedDraft(id: string): StoredDraft | undefined {
  const { data } = storedSchema.safeParse(recall(PREFIX + id));
  return unstored.get(id) ?? (data && { ...data, id });
}

/** Newest first. */
export function storedDrafts(): StoredDraft[] {
  const stored = storedKeys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  return [...new Set([...stored, ...unstored.keys()])]
    .flatMap((id) => storedDraft(id) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

export function keep(kept: StoredDraft): void {
  const { id, ...rest } = kept;
  if (remember(PREFIX + id, { format: DRAFT_FORMAT, ...rest })) unstored.delete(id);
  else unstored.set(id, kept);
}

export function discard(id: string): void {
  unstored.delete(id);
  remember(PREFIX + id, undefined);
}

export function hasUnstoredDrafts(): boolean {
  return unstored.size > 0;
}
