import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PRONOUNS, type Pronoun } from "../../../src/models/nation/display.ts";
import { MAX_NAME_LENGTH } from "../game/journal.ts";
import { t } from "../locale.ts";
import { settings } from "../settings.ts";
import { beginTerm } from "../state/current.ts";
import { formatText } from "../text/format.ts";
import { NEW_GAME, PRONOUN_NAMES } from "../text/menu.ts";
import { useTask } from "./controls.tsx";

export function NewGame(): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [pronouns, setPronouns] = useState<Pronoun>("she");
  const { run, outcome } = useTask();
  const country = typed?.trim().slice(0, MAX_NAME_LENGTH) || t(NEW_GAME.usual);
  const submit = (event: Event): void => {
    event.preventDefault();
    run(() => beginTerm(country, pronouns));
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        {t(NEW_GAME.country)}
        <input
          type="text"
          value={typed ?? country}
          placeholder={country}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <fieldset class="ticks">
        <legend>{t(NEW_GAME.pronouns)}</legend>
        {PRONOUNS.map((one) => (
          <label key={one}>
            <input type="radio" name="pronouns" checked={one === pronouns} onChange={() => setPronouns(one)} />
            {t(PRONOUN_NAMES[one])}
          </label>
        ))}
      </fieldset>
      <p class="oath">{formatText(NEW_GAME.oath, settings.value.language, pronouns, { country })}</p>
      {outcome}
      <div class="sheet-actions">
        <button type="submit" class="typed solid">
          {t(NEW_GAME.start)}
        </button>
      </div>
    </form>
  );
}
