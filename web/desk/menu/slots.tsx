import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { readSave, type Save, writeSave } from "../saves/save.ts";
import { isStorageFailing, readSlot, type Slot, writeSlot } from "../saves/slots.ts";
import { currentTerm, isUnderWay, resumeTerm } from "../state/session.ts";
import { SAVES, SLOT_NAMES } from "../text/menu.ts";
import { date, locale, say } from "../text/say.ts";
import { CarefulButton, useAttempt } from "./attempt.tsx";

const OWN: Slot[] = ["first", "second", "third"];

function useSave(text: string | undefined): Save | undefined {
  return useMemo(() => {
    try {
      return readSave(text ?? "");
    } catch {
      return undefined;
    }
  }, [text]);
}

export function Summary({ text }: { text: string | undefined }): JSX.Element {
  const save = useSave(text);
  if (!save) return <small>{say(text === undefined ? SAVES.empty : SAVES.unreadable)}</small>;
  return (
    <small>
      {save.journal.country}, {date(save.day)}
    </small>
  );
}

function Row({ slot, children }: { slot: Slot; children: ComponentChildren }): JSX.Element {
  const text = readSlot(slot);
  const savedAt = useSave(text)?.savedAt;
  return (
    <fieldset class="slot" aria-label={say(SLOT_NAMES[slot])}>
      <p>
        <b>{say(SLOT_NAMES[slot])}</b>
        <Summary text={text} />
        {savedAt && (
          <time>{new Date(savedAt).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" })}</time>
        )}
      </p>
      {children}
    </fieldset>
  );
}

export function SaveSlots(): JSX.Element {
  const [isSaved, setSaved] = useState(false);
  const save = (slot: Slot): void => {
    writeSlot(slot, writeSave(currentTerm()));
    setSaved(true);
  };
  return (
    <>
      {OWN.map((slot) => (
        <Row key={slot} slot={slot}>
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
  const automatic = (["autosave", "previous"] as const).filter((slot) => readSlot(slot) !== undefined);
  return (
    <>
      {[...OWN, ...automatic].map((slot) => {
        const text = readSlot(slot);
        return (
          <Row key={slot} slot={slot}>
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
        );
      })}
      {outcome}
    </>
  );
}
