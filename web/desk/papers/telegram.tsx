import type { JSX } from "preact";
import type { Telegram } from "../game/journal.ts";
import { useKeys } from "../state/keys.ts";
import { act, currentTerm } from "../state/session.ts";
import { FOLDER, TELEGRAM, WARNINGS } from "../text/desk.ts";
import { say } from "../text/say.ts";
import { Letterhead } from "./card.tsx";
import { Key, useArrival } from "./parts.tsx";

const acknowledge = (): void => act((term) => term.acknowledge());

/** A telegram that asks for no answer. */
export function Wire({ telegram }: { telegram: Telegram }): JSX.Element {
  const { loaded } = currentTerm();
  const isWarning = "danger" in telegram;
  const text = say(isWarning ? WARNINGS[telegram.danger] : loaded.document.incidents[telegram.incident].text);
  useKeys({ enter: acknowledge });
  return (
    <>
      <div class="folder" data-label={say(FOLDER.label)}>
        <article ref={useArrival()} class="paper card telegram wire" tabIndex={-1} aria-labelledby="wire-title">
          <Letterhead paper="telegram" subject={TELEGRAM.post} />
          <h2 id="wire-title" class={`imprint ${isWarning ? "bad" : "plain"}`}>
            {say(isWarning ? TELEGRAM.urgent : TELEGRAM.news)}
          </h2>
          <p class="card-text">
            <span>{text.replace(/\.(?= |$)/g, "\u00a0stop")}</span>
          </p>
        </article>
      </div>
      <button type="button" class="brass onward" onClick={acknowledge}>
        {say(TELEGRAM.acknowledge)} <Key name={say(FOLDER.enter)} />
      </button>
    </>
  );
}
