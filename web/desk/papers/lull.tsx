// The pad between two papers.
import type { JSX } from "preact";
import { Emblem } from "../art/objects.tsx";
import type { Decision } from "../game/journal.ts";
import { dossierOf } from "../game/republic.ts";
import { hurry, isHurrying, isPaused } from "../state/clock.ts";
import { useKeys } from "../state/keys.ts";
import { currentTerm, isLedgerOpen } from "../state/session.ts";
import { FOLDER } from "../text/desk.ts";
import { date, say } from "../text/say.ts";
import { Imprint } from "./card.tsx";
import { Effects, Key, useArrival } from "./parts.tsx";
import "./lull.css";

function FileCopy({ decision: { day, card, option, effects } }: { decision: Decision }): JSX.Element {
  const { title, options } = dossierOf(currentTerm().nation, card);
  return (
    <div class="paper file-copy">
      <p class="file-copy-head">
        <span>{say(FOLDER.copy)}</span> {date(day)}
      </p>
      <h2>{say(title)}</h2>
      <p class="file-copy-answer">
        {say(options[option].label)} <Imprint option={option} />
      </p>
      <small>{say(effects.length > 0 ? FOLDER.expected : FOLDER.slight)}</small>
      <Effects effects={effects} />
    </div>
  );
}

export function Lull(): JSX.Element {
  const last = currentTerm().journal.decisions.at(-1);
  useKeys({ enter: hurry });
  return (
    <>
      <section
        ref={useArrival()}
        class="folder closed"
        data-label={say(FOLDER.label)}
        tabIndex={-1}
        aria-label={say(FOLDER.empty)}
      >
        <Emblem />
        <p class="folder-note">{say(isPaused.value && !isHurrying.value ? FOLDER.paused : FOLDER.empty)}</p>
        {last && <FileCopy decision={last} />}
      </section>
      <button type="button" class="brass onward" aria-pressed={isHurrying.value} onClick={hurry}>
        {say(FOLDER.next)} <Key name={say(FOLDER.enter)} />
      </button>
    </>
  );
}

export function LedgerButton(): JSX.Element {
  return (
    <button type="button" class="ledger-spine" onClick={() => (isLedgerOpen.value = true)}>
      {say(FOLDER.ledger)} <Key name="B" />
    </button>
  );
}
