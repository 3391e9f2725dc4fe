import type { JSX } from "preact";
import { holdsWork } from "../draft/draft.ts";
import { draft } from "../state/view.ts";

/** Says whether the scenario is a preset as it comes, a draft, or a file being followed. */
export function Source(): JSX.Element {
  const { main, disk, files } = draft.value;
  const isFollowed = disk !== undefined && Object.keys(files).length > 0;
  const label = holdsWork(draft.value) ? "Draft" : isFollowed ? "Following the disk" : "Preset";
  return (
    <span class="source" data-draft={holdsWork(draft.value)} title={main}>
      {label}
    </span>
  );
}
