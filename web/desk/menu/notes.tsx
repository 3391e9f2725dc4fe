// The menu's sheets that are only read.
import type { JSX } from "preact";
import { useAnswer } from "../../workbench/hooks.ts";
import { Clip } from "../art/objects.tsx";
import { ruleOf } from "../papers/dashboard.tsx";
import { wordsOf } from "../papers/telegram.tsx";
import { currentTerm } from "../state/session.ts";
import { FALLS, TELEGRAM } from "../text/desk.ts";
import { BRIEF, CREDITS, KEYS, MENU, SETTINGS } from "../text/menu.ts";
import { keysOf } from "../text/names.ts";
import { date, say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";

const paragraphs = (texts: Text[]): JSX.Element[] => texts.map((text) => <p key={text.en}>{say(text)}</p>);

export function Brief(): JSX.Element {
  return (
    <section class="paper sheet brief">
      <Clip />
      <h2>{say(BRIEF.title)}</h2>
      {paragraphs([...BRIEF.paragraphs, BRIEF.farewell])}
    </section>
  );
}

export function Credits(): JSX.Element {
  const { value } = useAnswer(() => import("./licences.ts"), []);
  return (
    <>
      {paragraphs(CREDITS)}
      <textarea readOnly lang="en" aria-label={say(MENU.licences)} value={value?.LICENCES} />
    </>
  );
}

export function Telegrams(): JSX.Element {
  const { filed } = currentTerm().journal;
  if (filed.length === 0) return <p>{say(TELEGRAM.none)}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
    <ol class="scrolling filed" tabIndex={0}>
      {filed.toReversed().map(({ day, telegram }, index) => (
        <li key={index}>
          <b class={"danger" in telegram ? "bad" : "plain"}>{date(day)}</b> {wordsOf(telegram)}
        </li>
      ))}
    </ol>
  );
}

export function Keys(): JSX.Element {
  return (
    <section class="paper sheet">
      <header class="for-keyboard">
        <h2>{say(SETTINGS.shortcuts)}</h2>
      </header>
      <dl class="keys for-keyboard">
        {KEYS.map(([keys, action]) => (
          <div key={keys.en}>
            <dt>{say(action)}</dt>
            <dd>{say(keys)}</dd>
          </div>
        ))}
      </dl>
      <header>
        <h2>{say(MENU.falls)}</h2>
      </header>
      <ul class="falls">
        {keysOf(FALLS).map((fall) => (
          <li key={fall}>{ruleOf(fall)}</li>
        ))}
      </ul>
    </section>
  );
}
