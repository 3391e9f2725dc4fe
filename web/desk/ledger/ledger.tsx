// The budget, as a two-page account book.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Adviser } from "../papers/adviser.tsx";
import { foreseen, ruleOf } from "../papers/dashboard.tsx";
import { balanceOf, Key, useArrival } from "../papers/parts.tsx";
import { useKeys } from "../state/keys.ts";
import { act, currentTerm, isLedgerOpen, isMenuOpen } from "../state/session.ts";
import { ADVISER, CALENDAR, FALLS, LEDGER } from "../text/desk.ts";
import { keysOf, SECTORS } from "../text/names.ts";
import { date, figure, say } from "../text/say.ts";
import { type Draft, useDraft } from "./draft.ts";
import { Forecast } from "./forecast.tsx";
import { Sectors, Taxes } from "./lines.tsx";
import "./ledger.css";

/** The ledger shows two decimals. */
const UNSEEN_SHORTFALL = 0.005;

function Treasury({ draft: { tomorrow } }: { draft: Draft }): JSX.Element {
  const deficit = tomorrow("deficit");
  const balance = balanceOf(deficit, 2);
  return (
    <dl class="treasury">
      <div>
        <dt>{say(LEDGER.revenue)}</dt>
        <dd>{figure(tomorrow("revenue"), 2)}</dd>
      </div>
      <div>
        <dt>
          {say(LEDGER.spending)} <small>{say(LEDGER.interest, { interest: figure(tomorrow("interest"), 2) })}</small>
        </dt>
        <dd>{figure(tomorrow("spending"), 2)}</dd>
      </div>
      <div class={balance.tone}>
        <dt>
          {say(balance.name)} <small>{say(LEDGER.share)}</small>
        </dt>
        <dd>{figure(Math.abs(deficit), 2)}</dd>
      </div>
    </dl>
  );
}

function Shortcuts({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  const short = keysOf(SECTORS)
    .map((sector): [string, number] => [`budget.${sector}`, game.read(`need.${sector}`)])
    .filter(([path, need]) => (draft.changes[path] ?? game.read(path)) < need - UNSEEN_SHORTFALL);
  return (
    <div class="ledger-actions">
      <button
        type="button"
        class="typed"
        disabled={short.length === 0}
        onClick={() => draft.change(Object.fromEntries(short))}
      >
        {say(LEDGER.meetNeeds)}
      </button>
      <button type="button" class="typed" disabled={Object.keys(draft.changes).length === 0} onClick={draft.reset}>
        {say(LEDGER.reset)}
      </button>
    </div>
  );
}

function Signing({ draft: { changes } }: { draft: Draft }): JSX.Element {
  const sign = (): void => {
    isLedgerOpen.value = false;
    act((term) => term.answer(changes));
  };
  useKeys({ s: sign });
  const unchanged = { name: ADVISER.unchanged, answer: {} };
  return (
    <div class="ledger-actions">
      <Adviser
        choices={Object.keys(changes).length > 0 ? [{ name: ADVISER.draft, answer: changes }, unchanged] : [unchanged]}
      />
      <button type="button" class="typed solid" onClick={sign}>
        {say(LEDGER.sign)} <Key name="S" />
      </button>
    </div>
  );
}

/** The dangers whose warnings opened an emergency session. */
function Alarm(): JSX.Element {
  const { game } = currentTerm();
  const falls = keysOf(FALLS).filter((fall) => game.read(`warning.${fall}`));
  return (
    <p class="alarm bad">
      <strong class="imprint">{say(LEDGER.emergency)}</strong> <span>{falls.map(ruleOf).join(" ")}</span>
    </p>
  );
}

export function Ledger({ sets }: Pick<Draft, "sets">): JSX.Element {
  const { game, day } = currentTerm();
  const draft = useDraft(sets);
  const isEmergency = sets !== undefined && game.read("emergency") > 0;
  useLayoutEffect(() => {
    foreseen.value = draft.year;
    return () => {
      foreseen.value = undefined;
    };
  });
  return (
    <section ref={useArrival()} class="ledger" tabIndex={-1} aria-labelledby="ledger-title">
      <div class="ledger-page">
        <header>
          <h2 id="ledger-title" class={isEmergency ? "unseen" : ""}>
            {say(LEDGER.title)}
          </h2>
          {isEmergency && <Alarm />}
        </header>
        <Sectors draft={draft} />
        {sets && <Shortcuts draft={draft} />}
      </div>
      <div class="ledger-page">
        <header>
          <p>{date(day)}</p>
          {!sets && <strong class="imprint plain">{say(LEDGER.closed)}</strong>}
          <button type="button" class="typed" onClick={() => (isMenuOpen.value = true)}>
            {say(CALENDAR.menu)}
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
              {say(LEDGER.close)} <Key name="B" />
            </button>
          </div>
        )}
      </div>
    </section>
  );
}
