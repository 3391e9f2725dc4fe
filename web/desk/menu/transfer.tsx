// A save as text or as a file, out of the browser and into it.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { dateOf } from "../game/calendar.ts";
import { t } from "../locale.ts";
import { MAX_SAVE_LENGTH } from "../saves/codec.ts";
import { readSave, writeSave } from "../saves/save.ts";
import { currentTerm, isUnderWay, resumeTerm } from "../state/current.ts";
import type { Text } from "../text/format.ts";
import { SAVES } from "../text/menu.ts";
import { ConfirmButton, useTask } from "./controls.tsx";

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
      <p>{t(SAVES.exportHint)}</p>
      <textarea ref={field} readOnly aria-label={t(SAVES.text)} value={text} />
      <p class="outcome" role="status">
        {t(status)}
      </p>
      <div class="sheet-actions">
        <a class="typed" href={file} download={`desk-${dateOf(term.day).toISOString().slice(0, 10)}.sav`}>
          {t(SAVES.download)}
        </a>
        <button type="button" class="typed solid" onClick={copy}>
          {t(SAVES.copy)}
        </button>
      </div>
    </>
  );
}

export function Import(): JSX.Element {
  const [text, setText] = useState("");
  const { run, outcome } = useTask();

  /** During a game the file only fills the field, so that loading it still takes a second click. */
  function open(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    run(async () => {
      const contents = await file.slice(0, MAX_SAVE_LENGTH + 1).text();
      input.value = "";
      if (!isUnderWay()) return resumeTerm(contents);
      readSave(contents);
      setText(contents);
    });
  }

  return (
    <>
      <p>{t(SAVES.importHint)}</p>
      <textarea
        aria-label={t(SAVES.text)}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {outcome}
      <div class="sheet-actions">
        <label class="typed">
          {t(SAVES.file)}
          <input type="file" class="unseen" onChange={({ currentTarget }) => open(currentTarget)} />
        </label>
        <ConfirmButton
          label={SAVES.read}
          needsConfirmation={isUnderWay()}
          onConfirmed={() => run(() => resumeTerm(text))}
        />
      </div>
    </>
  );
}
