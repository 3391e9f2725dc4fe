import type { JSX } from "preact";
import { Pen } from "../art/objects.tsx";
import { Ledger } from "../ledger/ledger.tsx";
import { Calendar } from "../papers/calendar.tsx";
import { Card } from "../papers/card.tsx";
import { Dashboard } from "../papers/dashboard.tsx";
import { IdleFolder, LedgerButton } from "../papers/idle.tsx";
import { Newspaper } from "../papers/newspaper.tsx";
import { TelegramPaper } from "../papers/telegram.tsx";
import { SPEEDS, setSpeed, togglePause } from "../state/clock.ts";
import { currentTerm, isLedgerOpen, isMenuOpen, isStamping } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import "./desk.css";

/** All that the open ledger covers. */
function Papers(): JSX.Element {
  const { waiting, day, journal } = currentTerm();
  return (
    <>
      <div class="desk-head">
        <Pen />
        <h1 class={`brass nameplate ${journal.country.length > 18 ? "long" : ""}`}>{journal.country}</h1>
        <LedgerButton />
      </div>
      <div class="leather pad">
        {waiting?.type === "card" && <Card key={`${day} ${waiting.id}`} card={waiting} />}
        {waiting?.type === "telegram" && (
          <TelegramPaper key={`${day} ${journal.telegrams.length}`} telegram={waiting} />
        )}
        {!waiting && <IdleFolder />}
      </div>
      <div class="desk-side">
        <Calendar />
        <Newspaper />
      </div>
    </>
  );
}

export function Desk(): JSX.Element {
  const { waiting, day } = currentTerm();
  // The ledger would take a stamped card off the desk before its answer was given.
  const hasLedger = waiting?.type === "decision" || (isLedgerOpen.value && !isStamping.value);
  useKeys({
    ...Object.fromEntries(SPEEDS.map((times, index) => [index + 1, () => setSpeed(times)])),
    " ": togglePause,
    escape: () => {
      isMenuOpen.value = !isLedgerOpen.value;
      isLedgerOpen.value = false;
    },
    b: () => (isLedgerOpen.value = !hasLedger),
  });
  return (
    <main class="stage desk">
      <Dashboard />
      {hasLedger ? <Ledger key={day} sets={waiting?.type === "decision" ? waiting.sets : undefined} /> : <Papers />}
    </main>
  );
}
