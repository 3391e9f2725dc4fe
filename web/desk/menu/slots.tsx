import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { date, locale, t } from "../locale.ts";
import { listAutosaves } from "../saves/autosaves.ts";
import { tryReadSave, writeSave } from "../saves/save.ts";
import { isStorageFailing, readSlot, writeSlot } from "../saves/slots.ts";
import { currentTerm, isUnderWay, resumeTerm } from "../state/current.ts";
import type { Text } from "../text/format.ts";
import { SAVES, SLOT_NAMES } from "../text/menu.ts";
import { keysOf } from "../text/names.ts";
import { ConfirmButton, useTask } from "./controls.tsx";

export function Summary({ text }: { text: string | undefined }): JSX.Element {
  const save = useMemo(() => tryReadSave(text), [text]);
  if (!save) return <small>{t(text === undefined ? SAVES.empty : SAVES.unreadable)}</small>;
  return (
    <>
      <small>
        {save.journal.country}, {date(save.day)} {"ending" in save.game && t(SAVES.finished)}
      </small>
      <time>{new Date(save.savedAt).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" })}</time>
    </>
  );
}

function Row({ name, text, children }: { name: Text; text?: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="slot" aria-label={t(name)}>
      <p>
        <b>{t(name)}</b>
        <Summary text={text} />
      </p>
      {/* A question about one save lapses when another tab replaces it. */}
      <div key={text}>{children}</div>
    </fieldset>
  );
}

export function SaveSlots(): JSX.Element {
  const [saved, setSaved] = useState<string>();
  const isSaved = saved !== undefined && keysOf(SLOT_NAMES).map(readSlot).includes(saved);
  const save = (slot: string): void => {
    const text = writeSave(currentTerm());
    writeSlot(slot, text);
    setSaved(text);
  };
  return (
    <>
      {keysOf(SLOT_NAMES).map((slot) => (
        <Row key={slot} name={SLOT_NAMES[slot]} text={readSlot(slot)}>
          <ConfirmButton
            label={SAVES.write}
            needsConfirmation={readSlot(slot) !== undefined}
            onConfirmed={() => save(slot)}
          />
        </Row>
      ))}
      <p class={`outcome ${isStorageFailing.value ? "bad" : "good"}`} role="status">
        {isStorageFailing.value ? t(SAVES.unstored) : isSaved && t(SAVES.saved)}
      </p>
    </>
  );
}

export function LoadSlots(): JSX.Element {
  const { run, outcome } = useTask();
  const rows = [
    ...keysOf(SLOT_NAMES).map((slot) => ({ slot, name: SLOT_NAMES[slot], text: readSlot(slot) })),
    ...listAutosaves().map(({ slot, text }) => ({ slot, name: SAVES.autosave, text })),
  ];
  return (
    <>
      <div class="scrolling">
        {rows.map(({ slot, name, text }) => (
          <Row key={slot} name={name} text={text}>
            {text !== undefined && (
              <>
                <ConfirmButton
                  label={SAVES.read}
                  needsConfirmation={isUnderWay()}
                  onConfirmed={() => run(() => resumeTerm(text))}
                />
                <ConfirmButton label={SAVES.erase} needsConfirmation onConfirmed={() => writeSlot(slot)} />
              </>
            )}
          </Row>
        ))}
      </div>
      {outcome}
    </>
  );
}
