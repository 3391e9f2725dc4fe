// A save as text or as a file, out of the browser and into it.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { dateOf } from "../game/calendar.ts";
import { LONGEST_SAVE } from "../saves/codec.ts";
import { readSave, writeSave } from "../saves/save.ts";
import { currentTerm, isUnderWay, resumeTerm } from "../state/session.ts";
import { SAVES } from "../text/menu.ts";
import { say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";
import { CarefulButton, useAttempt } from "./attempt.tsx";

export function Export(): JSX.Element {
  const term = currentTerm();
  const text = useMemo(() => writeSave(term), [term.day, term.game.ticks]);
  const file = useMemo(() => URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })), [text]);
  useEffect(() => () => URL.revokeObjectURL(file), [file]);
  const field = useRef<HTMLTextAreaElement>(null);
  const [status, setStatus] = useState<Text>();

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setStatus(SAVES.copied);
    } catch {
      setStatus(SAVES.copyByHand);
    }
  }

  return (
    <>
      <p>{say(SAVES.exportHint)}</p>
      <textarea ref={field} readOnly aria-label={say(SAVES.text)} value={text} />
      <p class="outcome" role="status">
        {say(status)}
      </p>
      <div class="sheet-actions">
        <a class="typed" href={file} download={`desk-${dateOf(term.day).toISOString().slice(0, 10)}.sav`}>
          {say(SAVES.download)}
        </a>
        <button type="button" class="typed solid" onClick={copy}>
          {say(SAVES.copy)}
        </button>
      </div>
    </>
  );
}

export function Import(): JSX.Element {
  const [text, setText] = useState("");
  const { attempt, outcome } = useAttempt();

  /** During a game the file only fills the field, so that loading it still takes a second click. */
  function open(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    attempt(async () => {
      const contents = await file.slice(0, LONGEST_SAVE + 1).text();
      input.value = "";
      if (!isUnderWay()) return resumeTerm(contents);
      readSave(contents);
      setText(contents);
    });
  }

  return (
    <>
      <p>{say(SAVES.importHint)}</p>
      <textarea
        aria-label={say(SAVES.text)}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {outcome}
      <div class="sheet-actions">
        <label class="typed">
          {say(SAVES.file)}
          <input type="file" class="unseen" onChange={({ currentTarget }) => open(currentTarget)} />
        </label>
        <CarefulButton
          label={SAVES.read}
          asksTwice={isUnderWay()}
          onConfirmed={() => attempt(() => resumeTerm(text))}
        />
      </div>
    </>
  );
}
