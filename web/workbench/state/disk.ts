// Follows the files that `tickwright ui SCENARIO` serves.
import { effect, signal, untracked } from "@preact/signals";
import { own } from "../../../src/common/collections.ts";
import { FEED_META, type Snapshot } from "../../../src/scenario/snapshot.ts";
import type { Draft } from "../draft/draft.ts";
import { dismiss, notify } from "./notices.ts";
import { change, offerKept, view, visit } from "./view.ts";

const snapshot = signal<Snapshot | undefined>(undefined);

export function diskDraft(): Draft | undefined {
  const latest = snapshot.value;
  return latest && { main: latest.main, overlays: [], files: latest.files, edits: {}, disk: latest.id };
}

/** The disk wins. If that replaces an edit made in the page, the draft stays on the shelf as it was. */
function follow({ id, files: onDisk }: Snapshot): void {
  const { draft, shelved } = view.value;
  const files = { ...draft.added, ...onDisk };
  if (draft.disk !== id || JSON.stringify(draft.files) === JSON.stringify(files)) return;
  const isChanged = (name: string): boolean => ![undefined, own(draft.files, name)].includes(own(files, name));
  const edits = Object.fromEntries(Object.entries(draft.edits).filter(([name]) => !isChanged(name)));
  const replaced = Object.keys(draft.edits).filter((name) => isChanged(name) && draft.edits[name] !== files[name]);
  if (replaced.length === 0) {
    change({ draft: { ...draft, files, edits } });
    return;
  }
  change({ draft: { ...draft, disk: undefined } });
  const aside = view.value.shelved ?? shelved;
  change({ draft: { ...draft, files, edits }, shelved: undefined });
  if (aside)
    offerKept(aside, `${replaced.join(", ")} changed on disk. Your edits in the page are kept under Scenarios.`);
}

/** Resolves once the files have arrived, or will not. */
export function startFollowingDisk(): Promise<void> {
  const feed = document.querySelector<HTMLMetaElement>(`meta[name="${FEED_META}"]`)?.content;
  if (feed === undefined) return Promise.resolve();
  effect(() => {
    const latest = snapshot.value;
    if (latest && visit.value > 0) untracked(() => follow(latest));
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
