import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { listAutosaves } from "../saves/autosaves.ts";
import { peekSave, writeSave } from "../saves/save.ts";
import { isStorageFailing, readSlot, writeSlot } from "../saves/slots.ts";
import { currentTerm, isUnderWay, resumeTerm } from "../state/session.ts";
import { SAVES, SLOT_NAMES } from "../text/menu.ts";
import { keysOf } from "../text/names.ts";
import { date, locale, say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";
import { CarefulButton, useAttempt } from "./attempt.tsx";

export function Summary({ text }: { text: string | undefined }): JSX.Element {
  const save = useMemo(() => peekSave(text), [text]);
  if (!save) return <small>{say(text === undefined ? SAVES.empty : SAVES.unreadable)}</small>;
  return (
    <>
      <small>
        {save.journal.country}, {date(save.day)} {"ending" in save.game && say(SAVES.finished)}
      </small>
      <time>{new Date(save.savedAt).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" })}</time>
    </>
  );
}

function Row({ name, text, children }: { name: Text; text?: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="slot" aria-label={say(name)}>
      <p>
        <b>{say(name)}</b>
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
          <CarefulButton label={SAVES.write} asksTwice={readSlot(slot) !== undefined} onConfirmed={() => save(slot)} />
        </Row>
      ))}
      <p class={`outcome ${isStorageFailing.value ? "bad" : "good"}`} role="status">
        {isStorageFailing.value ? say(SAVES.unstored) : isSaved && say(SAVES.saved)}
      </p>
    </>
  );
}

export function LoadSlots(): JSX.Element {
  const { attempt, outcome } = useAttempt();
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
                <CarefulButton
                  label={SAVES.read}
                  asksTwice={isUnderWay()}
                  onConfirmed={() => attempt(() => resumeTerm(text))}
                />
                <CarefulButton label={SAVES.erase} asksTwice onConfirmed={() => writeSlot(slot)} />
              </>
            )}
          </Row>
        ))}
      </div>
      {outcome}
    </>
  );
}
