import { batchChoices } from "../draft/address.ts";
import type { Draft } from "../draft/draft.ts";
import { keep, newDraftId } from "../draft/stored-drafts.ts";
import { view } from "./view.ts";

/** Keeps a version that the page is about to leave behind, as a draft of its own. Returns its id. */
export function setAside(draft: Draft): string {
  const id = newDraftId();
  keep({ id, saved: Date.now(), draft, ...batchChoices(view.peek()) });
  return id;
}
