import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MODELS } from "../../../src/page/editor.ts";
import { capitalised } from "../../../src/page/helpers.ts";
import { nameOf } from "../draft/as-typed.ts";
import { type Entry, presetsUnder } from "../draft/catalogue.ts";
import { holdsWork, presetDraft } from "../draft/draft.ts";
import { discard, keep, type StoredDraft, storedDrafts } from "../draft/stored-drafts.ts";
import { summaryOf } from "../draft/summary.ts";
import { useAnswer } from "../hooks.ts";
import { diskDraft } from "../state/disk.ts";
import { messageOf } from "../state/notices.ts";
import { open, type View, view, viewOfStored } from "../state/view.ts";
import type { DialogContents } from "../widgets/dialog.tsx";
import { Icon } from "../widgets/icon.tsx";
import "./gallery.css";

type Choose = (view: View) => void;

interface TileProps {
  title: string;
  summary: string;
  detail: string;
  isCurrent: boolean;
  onClick(): void;
}

function Tile({ title, summary, detail, isCurrent, onClick }: TileProps): JSX.Element {
  return (
    <button type="button" class="tile" aria-current={isCurrent} onClick={onClick}>
      <strong>{title}</strong>
      <span>{summary}</span>
      <small>{detail}</small>
    </button>
  );
}

/** A deleted draft can be restored for as long as the list is open. */
function DraftTile({ kept, choose }: { kept: StoredDraft; choose: Choose }): JSX.Element {
  const [isDeleted, setDeleted] = useState(false);
  const isCurrent = kept.id === view.value.stored?.id;
  const { value: title = kept.draft.main } = useAnswer(() => nameOf(kept.draft), []);
  const { value: summary = "" } = useAnswer(() => summaryOf(kept.draft), []);
  function toggle(): void {
    if (isDeleted) keep(kept);
    else discard(kept.id);
    setDeleted(!isDeleted);
  }
  return (
    <li data-deleted={isDeleted}>
      <Tile
        title={title}
        summary={isDeleted ? "Deleted." : summary}
        detail={new Date(kept.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        isCurrent={isCurrent}
        onClick={() => choose(viewOfStored(kept))}
      />
      {!isCurrent && (
        <button
          type="button"
          class="button quiet tile-action"
          aria-label={`${isDeleted ? "Restore" : "Delete"} the draft of ${title}`}
          onClick={toggle}
        >
          <Icon name={isDeleted ? "undo" : "close"} />
        </button>
      )}
    </li>
  );
}

function Yours({ choose }: { choose: Choose }): JSX.Element | null {
  const [drafts] = useState(storedDrafts);
  const onDisk = diskDraft();
  const { draft } = view.value;
  if (drafts.length === 0 && !onDisk) return null;
  return (
    <section class="gallery-yours">
      <h3>Yours</h3>
      <ul>
        {onDisk && (
          <li>
            <Tile
              title={onDisk.main}
              summary="As it is on disk, following every change."
              detail="tickwright ui"
              isCurrent={draft.disk === onDisk.disk && !holdsWork(draft)}
              onClick={() => choose({ draft: onDisk })}
            />
          </li>
        )}
        {drafts.map((kept) => (
          <DraftTile key={kept.id} kept={kept} choose={choose} />
        ))}
      </ul>
    </section>
  );
}

function Presets({ model, entries, choose }: { model: string; entries: Entry[]; choose: Choose }): JSX.Element {
  const { draft } = view.value;
  return (
    <section>
      <h3>{capitalised(model)}</h3>
      <ul>
        {entries.map(({ layer: { name }, title = name, summary }) => (
          <li key={name}>
            <Tile
              title={title}
              summary={summary.replaceAll("`", "")}
              detail={name}
              isCurrent={name === draft.main && !holdsWork(draft)}
              onClick={() => choose({ draft: presetDraft(name) })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery({ close }: DialogContents): JSX.Element {
  const { value: presets = [], failure } = useAnswer(() => presetsUnder(""), [], messageOf);
  const scenariosOf = (model: string): Entry[] =>
    presets.filter(({ layer, title }) => title !== undefined && layer.name.startsWith(`${model}/`));
  function choose(chosen: View): void {
    close();
    open(chosen, "push");
  }
  return (
    <div class="gallery">
      <Yours choose={choose} />
      {failure && <p class="notice error">Could not load the presets: {failure}</p>}
      <div class="gallery-models">
        {[...MODELS.keys()]
          .filter((model) => scenariosOf(model).length > 0)
          .map((model) => (
            <Presets key={model} model={model} entries={scenariosOf(model)} choose={choose} />
          ))}
      </div>
    </div>
  );
}
