// Follows the files that `tickwright ui SCENARIO` serves.
import { effect, signal, untracked } from "@preact/signals";
import { FEED_META, type Snapshot } from "../../../src/page/scenario.ts";
import type { Merged } from "../draft/disk-merge.ts";
import { type Draft, isSameDraft } from "../draft/draft.ts";
import { setAside } from "./aside.ts";
import { editDraft } from "./edits.ts";
import { settled } from "./loading.ts";
import { dismiss, notify, reportAs } from "./notices.ts";
import { draft, offerStored, visit } from "./view.ts";

const snapshot = signal<Snapshot | undefined>(undefined);

export function diskDraft(): Draft | undefined {
  const latest = snapshot.value;
  return latest && { main: latest.main, overlays: [], files: latest.files, edits: {}, disk: latest.id };
}

/** Edits in the page are carried over to the files as they now are. Any that the disk replaces are kept as a draft. */
async function follow({ id, files }: Snapshot): Promise<void> {
  let merged: Merged | undefined;
  await editDraft(async (now) => {
    dismiss("unreadable");
    if (now.disk !== id || isSameDraft(now, { ...now, files: { ...now.added, ...files } })) return now;
    const { mergedWithDisk } = await import("../draft/disk-merge.ts");
    const report = reportAs("Your edits wait, on the version before, until this is mended on disk", "unreadable");
    merged = await mergedWithDisk(now, files).catch((error) => void report(error));
    return !merged || isSameDraft(merged.draft, now) ? now : merged.draft;
  });
  if (!merged?.replaced.length || merged.draft !== draft.peek()) return;
  const text = `A change on disk has replaced ${merged.replaced.join(" and ")}. Your version is kept under Scenarios.`;
  offerStored({ id: setAside(merged.pageVersion) }, text);
}

/** An edited file outlasts its original, so no error would say that the disk has lost it. */
async function reportGone(): Promise<void> {
  const { draft, names, errors } = await settled();
  const { id, files } = snapshot.peek() as Snapshot;
  const isHeld = (name: string): boolean => Object.hasOwn({ ...files, ...draft.added }, name);
  const gone = Object.keys(draft.files).filter((name) => names.includes(name) && !isHeld(name));
  if (draft.disk !== id || errors.length > 0 || gone.length === 0) return;
  const text = `The scenario on disk has no ${gone.join(" or ")} any more, so the page plays its own copy.`;
  notify({ topic: "unreadable", tone: "warning", text });
}

/** Resolves once the files have arrived, or will not. */
export function startFollowingDisk(): Promise<void> {
  const feed = document.querySelector<HTMLMetaElement>(`meta[name="${FEED_META}"]`)?.content;
  if (feed === undefined) return Promise.resolve();
  effect(() => {
    const latest = snapshot.value;
    if (latest && visit.value > 0) untracked(() => void follow(latest).then(reportGone));
  });

  return new Promise((resolve) => {
    let events: EventSource | undefined;
    const connect = (): void => {
      events?.close();
      // A browser allows six connections to a server, so tabs out of sight give theirs up.
      if (document.hidden && snapshot.peek()) return;
      events = new EventSource(feed);
      events.onmessage = ({ data }) => {
        dismiss("disk");
        snapshot.value = JSON.parse(data);
        resolve();
      };
      events.onerror = () => {
        const text = "tickwright ui has stopped, so changes on disk are not being followed.";
        notify({ topic: "disk", tone: "warning", text });
        resolve();
      };
    };
    document.addEventListener("visibilitychange", connect);
    connect();
  });
}
