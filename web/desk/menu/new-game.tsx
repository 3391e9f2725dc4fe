import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PRONOUNS, type Pronoun } from "../../../src/models/nation/display.ts";
import { LONGEST_NAME } from "../game/journal.ts";
import { beginTerm } from "../state/session.ts";
import { settings } from "../state/settings.ts";
import { NEW_GAME, PRONOUN_NAMES } from "../text/menu.ts";
import { say } from "../text/say.ts";
import { word } from "../text/wording.ts";
import { useAttempt } from "./attempt.tsx";

export function NewGame(): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [pronouns, setPronouns] = useState<Pronoun>("she");
  const { attempt, outcome } = useAttempt();
  const country = typed?.trim().slice(0, LONGEST_NAME) || say(NEW_GAME.usual);
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(() => beginTerm(country, pronouns));
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        {say(NEW_GAME.country)}
        <input
          type="text"
          value={typed ?? country}
          placeholder={country}
          maxLength={LONGEST_NAME}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <fieldset class="ticks">
        <legend>{say(NEW_GAME.pronouns)}</legend>
        {PRONOUNS.map((one) => (
          <label key={one}>
            <input type="radio" name="pronouns" checked={one === pronouns} onChange={() => setPronouns(one)} />
            {say(PRONOUN_NAMES[one])}
          </label>
        ))}
      </fieldset>
      <p class="oath">{word(NEW_GAME.oath, settings.value.language, pronouns, { country })}</p>
      {outcome}
      <div class="sheet-actions">
        <button type="submit" class="typed solid">
          {say(NEW_GAME.start)}
        </button>
      </div>
    </form>
  );
}
