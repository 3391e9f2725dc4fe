import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Survey } from "../../../src/page/batch.ts";
import { batchText } from "../../../src/page/charts.ts";
import { changedKeys } from "./changes.ts";

const MAX_CHANGES = 4;

interface PinNoticeProps {
  survey: Survey;
  pinned: Survey;
  onUnpin(): void;
}

/** What the charts are drawn against, and what has been changed since. */
export function PinNotice({ survey, pinned, onUnpin }: PinNoticeProps): JSX.Element {
  const changes = useMemo(() => changedKeys(survey, pinned), [survey, pinned]);
  return (
    <div class="notice results-notice results-pin">
      <div>
        <p>
          <strong>Pinned:</strong> <bdi>{pinned.result.scenario.name}</bdi>{" "}
          <span class="muted">· {batchText(pinned.result)}</span>
        </p>
        {changes.length === 0 ? (
          <p class="muted">Change something, and every chart shows the difference.</p>
        ) : (
          <ChangeList label="Changed since" changes={changes} />
        )}
      </div>
      <button type="button" class="button" onClick={onUnpin}>
        Unpin
      </button>
    </div>
  );
}

export function ChangeList({ label, changes }: { label: string; changes: readonly string[] }): JSX.Element {
  const more = changes.length - MAX_CHANGES;
  return (
    <ul class="results-changes" aria-label={label}>
      {changes.slice(0, MAX_CHANGES).map((change) => (
        <li key={change}>
          <code>{change}</code>
        </li>
      ))}
      {more > 0 && <li class="muted">and {more} more</li>}
    </ul>
  );
}
