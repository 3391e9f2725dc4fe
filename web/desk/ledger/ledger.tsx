// The budget, as a two-page account book.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { date, decimal, t } from "../locale.ts";
import { Adviser } from "../papers/adviser.tsx";
import { describeDanger, projection } from "../papers/dashboard.tsx";
import { balanceOf, Key, useFocusOnMount } from "../papers/parts.tsx";
import { currentTerm, isLedgerOpen, isMenuOpen, updateTerm } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { ADVISER, CALENDAR, DANGER_RULES, LEDGER } from "../text/desk.ts";
import { keysOf, SECTORS } from "../text/names.ts";
import { type Draft, useDraft } from "./draft.ts";
import { Forecast } from "./forecast.tsx";
import { Sectors, Taxes } from "./lines.tsx";
import "./ledger.css";

/** The ledger shows two decimals. */
const ROUNDING_ERROR = 0.005;

function Treasury({ draft: { tomorrow } }: { draft: Draft }): JSX.Element {
  const deficit = tomorrow("deficit");
  const balance = balanceOf(deficit, 2);
  return (
    <dl class="treasury">
      <div>
        <dt>{t(LEDGER.revenue)}</dt>
        <dd>{decimal(tomorrow("revenue"), 2)}</dd>
      </div>
      <div>
        <dt>
          {t(LEDGER.spending)} <small>{t(LEDGER.interest, { interest: decimal(tomorrow("interest"), 2) })}</small>
        </dt>
        <dd>{decimal(tomorrow("spending"), 2)}</dd>
      </div>
      <div class={balance.tone}>
        <dt>
          {t(balance.name)} <small>{t(LEDGER.share)}</small>
        </dt>
        <dd>{decimal(Math.abs(deficit), 2)}</dd>
      </div>
    </dl>
  );
}

function DraftActions({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  const short = keysOf(SECTORS)
    .map((sector): [string, number] => [`budget.${sector}`, game.read(`need.${sector}`)])
    .filter(([path, need]) => (draft.changes[path] ?? game.read(path)) < need - ROUNDING_ERROR);
  return (
    <div class="ledger-actions">
      <button
        type="button"
        class="typed"
        disabled={short.length === 0}
        onClick={() => draft.change(Object.fromEntries(short))}
      >
        {t(LEDGER.meetNeeds)}
      </button>
      <button type="button" class="typed" disabled={Object.keys(draft.changes).length === 0} onClick={draft.reset}>
        {t(LEDGER.reset)}
      </button>
    </div>
  );
}

function Signing({ draft: { changes } }: { draft: Draft }): JSX.Element {
  const sign = (): void => {
    isLedgerOpen.value = false;
    updateTerm((term) => term.answer(changes));
  };
  useKeys({ s: sign });
  const unchanged = { name: ADVISER.unchanged, answer: {} };
  return (
    <div class="ledger-actions">
      <Adviser
        choices={Object.keys(changes).length > 0 ? [{ name: ADVISER.draft, answer: changes }, unchanged] : [unchanged]}
      />
      <button type="button" class="typed solid" onClick={sign}>
        {t(LEDGER.sign)} <Key name="S" />
      </button>
    </div>
  );
}

/** The dangers whose warnings opened an emergency session. */
function EmergencyBanner(): JSX.Element {
  const { game } = currentTerm();
  const dangers = keysOf(DANGER_RULES).filter((danger) => game.read(`warning.${danger}`));
  return (
    <p class="alarm bad">
      <strong class="imprint">{t(LEDGER.emergency)}</strong> <span>{dangers.map(describeDanger).join(" ")}</span>
    </p>
  );
}

export function Ledger({ sets }: Pick<Draft, "sets">): JSX.Element {
  const { game, day } = currentTerm();
  const draft = useDraft(sets);
  const isEmergency = sets !== undefined && game.read("emergency") > 0;
  useLayoutEffect(() => {
    projection.value = draft.year;
    return () => {
      projection.value = undefined;
    };
  });
  return (
    <section ref={useFocusOnMount()} class="ledger" tabIndex={-1} aria-labelledby="ledger-title">
      <div class="ledger-page">
        <header>
          <h2 id="ledger-title" class={isEmergency ? "unseen" : ""}>
            {t(LEDGER.title)}
          </h2>
          {isEmergency && <EmergencyBanner />}
        </header>
        <Sectors draft={draft} />
        {sets && <DraftActions draft={draft} />}
      </div>
      <div class="ledger-page">
        <header>
          <p>{date(day)}</p>
          {!sets && <strong class="imprint plain">{t(LEDGER.closed)}</strong>}
          <button type="button" class="typed" onClick={() => (isMenuOpen.value = true)}>
            {t(CALENDAR.menu)}
          </button>
        </header>
        <Taxes draft={draft} />
        <Treasury draft={draft} />
        <Forecast draft={draft} />
        {sets ? (
          <Signing draft={draft} />
        ) : (
          <div class="ledger-actions">
            <button type="button" class="typed solid" onClick={() => (isLedgerOpen.value = false)}>
              {t(LEDGER.close)} <Key name="B" />
            </button>
          </div>
        )}
      </div>
    </section>
  );
}
