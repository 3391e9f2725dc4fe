import type { JSX } from "preact";
import { PRESETS } from "../../../src/page/scenario.ts";
import { type Draft, holdsWork } from "../draft/draft.ts";
import { diskDraft } from "../state/disk.ts";
import { draft } from "../state/view.ts";

function standingOf(shown: Draft): string {
  const isFollowed = shown.disk !== undefined && shown.disk === diskDraft()?.disk;
  if (holdsWork(shown)) return isFollowed ? "Draft + disk" : "Draft";
  if (PRESETS.has(shown.main)) return "Preset";
  return isFollowed ? "On disk" : "";
}

/** Says whether the scenario is a preset as it comes, a draft, or a file being followed. */
export function Source(): JSX.Element | null {
  const standing = standingOf(draft.value);
  if (standing === "") return null;
  return (
    <span class="source" data-draft={holdsWork(draft.value)} title={draft.value.main}>
      {standing}
    </span>
  );
}
