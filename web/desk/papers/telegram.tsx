import type { JSX } from "preact";
import type { Telegram } from "../game/journal.ts";
import { useKeys } from "../state/keys.ts";
import { act, currentTerm } from "../state/session.ts";
import { FOLDER, TELEGRAM, WARNINGS } from "../text/desk.ts";
import { say } from "../text/say.ts";
import { Letterhead } from "./card.tsx";
import { Key, useArrival } from "./parts.tsx";

const acknowledge = (): void => act((term) => term.acknowledge());

export function wordsOf(telegram: Telegram): string {
  const { incidents } = currentTerm().nation;
  return say("danger" in telegram ? WARNINGS[telegram.danger] : incidents[telegram.incident].text);
}

/** A telegram that asks for no answer. */
export function Wire({ telegram }: { telegram: Telegram }): JSX.Element {
  const isWarning = "danger" in telegram;
  // A player in a hurry presses Enter, or clicks in one place, again and again. Neither may dismiss a warning.
  useKeys({ r: acknowledge, enter: isWarning ? undefined : acknowledge });
  return (
    <div class="folder" data-label={say(FOLDER.label)}>
      <article ref={useArrival()} class="paper card telegram wire" tabIndex={-1} aria-labelledby="wire-title">
        <Letterhead paper="telegram" subject={TELEGRAM.post} />
        <h2 id="wire-title" class={`imprint ${isWarning ? "bad" : "plain"}`}>
          {say(isWarning ? TELEGRAM.urgent : TELEGRAM.news)}
        </h2>
        <p class="card-text">
          <span>{wordsOf(telegram).replace(/\.(?= |$)/g, "\u00a0stop")}</span>
        </p>
        <button type="button" class="typed solid" onClick={acknowledge}>
          {say(TELEGRAM.acknowledge)} <Key name="R" />
        </button>
      </article>
    </div>
  );
}
