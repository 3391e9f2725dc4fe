// What the desk shows while no paper waits.
import type { JSX } from "preact";
import { Emblem } from "../art/objects.tsx";
import type { CardChoice } from "../game/journal.ts";
import { cardDetailsOf } from "../game/republic.ts";
import { date, t } from "../locale.ts";
import { isPaused, isSkipping, skipToNextPaper } from "../state/clock.ts";
import { currentTerm, isLedgerOpen } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { FOLDER } from "../text/desk.ts";
import { Imprint } from "./card.tsx";
import { Effects, Key, useFocusOnMount } from "./parts.tsx";
import "./idle.css";

function FileCopy({ decision: { day, card, option, effects } }: { decision: CardChoice }): JSX.Element {
  const { title, options } = cardDetailsOf(currentTerm().nation, card);
  return (
    <div class="paper file-copy">
      <p class="file-copy-head">
        <span>{t(FOLDER.copy)}</span> {date(day)}
      </p>
      <h2>{t(title)}</h2>
      <p class="file-copy-answer">
        {t(options[option].label)} <Imprint option={option} />
      </p>
      <small>{t(effects.length > 0 ? FOLDER.expected : FOLDER.slight)}</small>
      <Effects effects={effects} />
    </div>
  );
}

export function IdleFolder(): JSX.Element {
  const last = currentTerm().journal.decisions.at(-1);
  useKeys({ enter: skipToNextPaper });
  return (
    <>
      <section
        ref={useFocusOnMount()}
        class="folder closed"
        data-label={t(FOLDER.label)}
        tabIndex={-1}
        aria-label={t(FOLDER.empty)}
      >
        <Emblem />
        <p class="folder-note">{t(isPaused.value && !isSkipping.value ? FOLDER.paused : FOLDER.empty)}</p>
        {last && <FileCopy decision={last} />}
      </section>
      <button type="button" class="brass onward" aria-pressed={isSkipping.value} onClick={skipToNextPaper}>
        {t(FOLDER.next)} <Key name={t(FOLDER.enter)} />
      </button>
    </>
  );
}

export function LedgerButton(): JSX.Element {
  return (
    <button type="button" class="ledger-spine" onClick={() => (isLedgerOpen.value = true)}>
      {t(FOLDER.ledger)} <Key name="B" />
    </button>
  );
}
