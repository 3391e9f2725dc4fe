import type { JSX } from "preact";
import type { Telegram } from "../game/journal.ts";
import { t } from "../locale.ts";
import { currentTerm, updateTerm } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { FOLDER, TELEGRAM, WARNINGS } from "../text/desk.ts";
import { Letterhead } from "./card.tsx";
import { Key, useFocusOnMount } from "./parts.tsx";

const acknowledge = (): void => updateTerm((term) => term.acknowledge());

export function telegramText(telegram: Telegram): string {
  const { incidents } = currentTerm().nation;
  return t("danger" in telegram ? WARNINGS[telegram.danger] : incidents[telegram.incident].text);
}

/** A telegram that asks for no answer. */
export function TelegramPaper({ telegram }: { telegram: Telegram }): JSX.Element {
  const isWarning = "danger" in telegram;
  // A player in a hurry presses Enter, or clicks in one place, again and again. Neither may dismiss a warning.
  useKeys({ r: acknowledge, enter: isWarning ? undefined : acknowledge });
  return (
    <div class="folder" data-label={t(FOLDER.label)}>
      <article ref={useFocusOnMount()} class="paper card telegram wire" tabIndex={-1} aria-labelledby="wire-title">
        <Letterhead paper="telegram" subject={TELEGRAM.post} />
        <h2 id="wire-title" class={`imprint ${isWarning ? "bad" : "plain"}`}>
          {t(isWarning ? TELEGRAM.urgent : TELEGRAM.news)}
        </h2>
        <p class="card-text">
          <span>{telegramText(telegram).replace(/\.(?= |$)/g, "\u00a0stop")}</span>
        </p>
        <button type="button" class="typed solid" onClick={acknowledge}>
          {t(TELEGRAM.acknowledge)} <Key name="R" />
        </button>
      </article>
    </div>
  );
}
