import { isSameDraft, withText } from "../draft/draft.ts";
import { discard } from "../draft/stored-drafts.ts";
import { setAside } from "../state/aside.ts";
import { notify } from "../state/notices.ts";
import { change, draft } from "../state/view.ts";

/** The text may be a whole game typed over a preset, so it stays stored. */
export function revertText(name: string): void {
  const edited = draft.peek();
  const aside = setAside(edited);
  change({ draft: withText(edited, name, undefined) });
  function undo(): void {
    change({ draft: withText(draft.peek(), name, edited.edits[name]) });
    if (isSameDraft(draft.peek(), edited)) discard(aside);
  }
  const text = `${name} is as it was. Your version is kept under Scenarios.`;
  notify({ topic: "action", tone: "info", text, action: { label: "Undo", run: undo } });
}
