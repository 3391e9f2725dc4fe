// What the user is looking at. Every change goes through here, to storage and to the address.
import { computed, signal } from "@preact/signals";
import { PRESETS } from "../../../src/page/scenario.ts";
import {
  batchChoices,
  type Choices,
  type ReplayKind,
  type ReplayView,
  type ReplayViews,
  writeAddress,
} from "../draft/address.ts";
import { type Draft, holdsWork, isSameDraft, presetDraft } from "../draft/draft.ts";
import { remember } from "../draft/storage.ts";
import {
  discard,
  hasUnstoredDrafts,
  keep,
  newDraftId,
  type StoredDraft,
  storedDraft,
  storedDrafts,
} from "../draft/stored-drafts.ts";
import { amendAddress, showAddress } from "./address-bar.ts";
import { dismiss, notify } from "./notices.ts";

export interface View extends Choices {
  draft: Draft;
  /** Its stored draft, and the version of it that this tab knows. */
  stored?: Pick<StoredDraft, "id" | "saved">;
}

/** `visit` counts the scenarios opened. At 0, the address has not been read yet. */
export const view = signal<View & { visit: number }>({ draft: presetDraft(""), visit: 0 });
export const draft = computed(() => view.value.draft);
export const visit = computed(() => view.value.visit);
/** Apart from `view`, so that a replay that plays redraws nothing else. */
export const replayViews = signal<ReplayViews>({});

type History = "push" | "replace";

export function viewOfStored({ id, saved, draft, ...choices }: StoredDraft): View {
  return { draft, ...batchChoices(choices), stored: { id, saved } };
}

/** Shows another scenario. Without `history`, the address is left as it is. */
export function open(next: View, history?: History): void {
  const previous = view.peek();
  const isSame = isSameDraft(previous.draft, next.draft);
  const arrived = isSame ? { ...next, draft: previous.draft } : next;
  dismiss("address", "link", "action");
  if (!isSame) replayViews.value = {};
  commit({ ...arrived, visit: previous.visit + (isSame ? 0 : 1) }, history);
  if (!isSame) void offerDraft(previous);
}

/** Changes the scenario on show. Its first edit is a step of its own, so Back returns to what was opened. */
export function change(changes: Partial<View>, history: History = "replace"): void {
  const next = { ...view.peek(), ...changes };
  dismiss("address", "action");
  commit(next, holdsWork(next.draft) && !next.stored ? "push" : history);
}

/** It is no step for Back, and no change to the draft. `isPassing` says that another will follow at once. */
export function changeReplayView(kind: ReplayKind, changes: ReplayView, isPassing = false): void {
  const views = replayViews.peek();
  replayViews.value = { ...views, [kind]: { ...views[kind], ...changes } };
  amendAddress({ views: replayViews.peek() }, isPassing);
}

function commit({ views, ...next }: View & { visit: number }, history: History | undefined): void {
  if (views) replayViews.value = { ...replayViews.peek(), ...views };
  const shown = history ? { ...next, stored: storeDraft(next) } : next;
  view.value = shown;
  remember("last", holdsWork(shown.draft) ? shown.stored?.id : undefined);
  showAddress(addressOf({ ...shown, views: replayViews.peek() }), history);
}

function addressOf({ draft, stored, ...choices }: View): string {
  if (holdsWork(draft)) return writeAddress({ ...choices, draft: stored?.id });
  return writeAddress({
    ...choices,
    scenario: PRESETS.has(draft.main) ? draft.main : undefined,
    with: draft.overlays,
    variant: draft.variant,
  });
}

function storeDraft({ draft, stored, ...choices }: View): View["stored"] {
  const latest = stored && storedDraft(stored.id);
  // If another tab has changed it since, each keeps a draft of its own.
  const own = latest && latest.saved !== stored.saved ? undefined : stored;
  if (!holdsWork(draft)) {
    if (own) discard(own.id);
    return own;
  }
  // Never the id of a draft that only happens to be the same, which the next edit would overwrite.
  const id = own?.id ?? newDraftId();
  // Only looking at a draft does not change it.
  const isUnchanged = own && latest && isSameDraft(latest.draft, draft);
  const saved = isUnchanged ? latest.saved : Date.now();
  keep({ id, saved, draft, ...batchChoices(choices) });
  if (hasUnstoredDrafts()) {
    const text =
      "This browser's storage is blocked or full, so drafts last only while this page is open. Download or share yours to keep it.";
    notify({ topic: "storage", tone: "warning", text });
  } else {
    dismiss("storage");
  }
  return { id, saved };
}

/** Once another tab has changed or deleted the draft on show, this tab's version gets a place of its own. */
export function keepFromOtherTabs(): void {
  const now = view.peek();
  const { draft, stored } = now;
  if (!stored || !holdsWork(draft) || storedDraft(stored.id)?.saved === stored.saved) return;
  const own = { ...stored, id: newDraftId() };
  keep({ ...own, draft, ...batchChoices(now) });
  view.value = { ...now, stored: own };
  showAddress(addressOf({ ...view.peek(), views: replayViews.peek() }), "replace");
}

/** Points to the draft that was just left, or else to one of the scenario that was just opened. */
async function offerDraft(left: View): Promise<void> {
  const now = view.peek();
  const others = storedDrafts().filter(({ id }) => id !== now.stored?.id);
  const justLeft = others.find(({ id }) => id === left.stored?.id);
  const isOfThis = ({ draft: { main, disk } }: StoredDraft): boolean =>
    main === now.draft.main && disk === now.draft.disk;
  const kept = justLeft ?? (holdsWork(now.draft) ? undefined : others.find(isOfThis));
  dismiss("draft");
  if (!kept) return;
  const name = await import("../draft/as-typed.ts").then(
    ({ nameOf }) => nameOf(kept.draft),
    () => kept.draft.main,
  );
  if (visit.peek() === now.visit) offerStored(kept, `Your draft of ${name} is kept under Scenarios.`);
}

export function offerStored({ id }: Pick<StoredDraft, "id">, text: string): void {
  const resume = (): void => {
    const kept = storedDraft(id);
    if (kept) open(viewOfStored(kept), "push");
  };
  notify({ topic: "draft", tone: "info", text, action: { label: "Resume it", run: resume } });
}
