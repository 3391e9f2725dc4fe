// The menu's sheets that are only read.
import type { JSX } from "preact";
import { useAnswer } from "../../workbench/hooks.ts";
import { Clip } from "../art/objects.tsx";
import { date, decimal, t } from "../locale.ts";
import { describeDanger } from "../papers/dashboard.tsx";
import { telegramText } from "../papers/telegram.tsx";
import { currentTerm } from "../state/current.ts";
import { DANGER_RULES, SCORE_RULES, TELEGRAM } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { BRIEF, CREDITS, KEYS, MENU, SETTINGS } from "../text/menu.ts";
import { keysOf } from "../text/names.ts";

const paragraphs = (texts: Text[]): JSX.Element[] => texts.map((text) => <p key={text.en}>{t(text)}</p>);

export function Brief(): JSX.Element {
  return (
    <section class="paper sheet brief">
      <Clip />
      <h2>{t(BRIEF.title)}</h2>
      {paragraphs([...BRIEF.paragraphs, BRIEF.farewell])}
    </section>
  );
}

export function Credits(): JSX.Element {
  const { value } = useAnswer(() => import("./licences.ts"), []);
  return (
    <>
      {paragraphs(CREDITS)}
      <textarea readOnly lang="en" aria-label={t(MENU.licences)} value={value?.LICENCES} />
    </>
  );
}

export function Telegrams(): JSX.Element {
  const { filed } = currentTerm().journal;
  if (filed.length === 0) return <p>{t(TELEGRAM.none)}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
    <ol class="scrolling filed" tabIndex={0}>
      {filed.toReversed().map(({ day, telegram }, index) => (
        <li key={index}>
          <b class={"danger" in telegram ? "bad" : "plain"}>{date(day)}</b> {telegramText(telegram)}
        </li>
      ))}
    </ol>
  );
}

export function Help(): JSX.Element {
  return (
    <section class="paper sheet">
      <header class="for-keyboard">
        <h2>{t(SETTINGS.shortcuts)}</h2>
      </header>
      <dl class="keys for-keyboard">
        {KEYS.map(([keys, action]) => (
          <div key={keys.en}>
            <dt>{t(action)}</dt>
            <dd>{t(keys)}</dd>
          </div>
        ))}
      </dl>
      <header>
        <h2>{t(MENU.falls)}</h2>
      </header>
      <ul class="falls">
        {keysOf(DANGER_RULES).map((danger) => (
          <li key={danger}>{describeDanger(danger)}</li>
        ))}
      </ul>
    </section>
  );
}

export function Scoring(): JSX.Element {
  const { legacy, fall_cap } = currentTerm().nation.score;
  return (
    <>
      {Object.values(SCORE_RULES).map((rule) => (
        <p key={rule.en}>{t(rule, { legacy: decimal(legacy, 1), fall_cap })}</p>
      ))}
    </>
  );
}
