import type { Draft } from "../draft/draft.ts";
import { keep, newDraftId } from "../draft/stored-drafts.ts";
import { view } from "./view.ts";

/** Keeps a version that the page is about to leave behind, as a draft of its own. Returns its id. */
export function setAside(draft: Draft): string {
  const { runs, precision, seed } = view.peek();
  const id = newDraftId();
  keep({ id, saved: Date.now(), draft, runs, precision, seed });
  return id;
}
