// The latest card with the answer taken, and at the end the verdict.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { effectsOf, withPronoun } from "../../../../src/page/nation.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { type DisplayText, inLanguage } from "../../../../src/page/scenario.ts";
import { countUntil, type Recording, tickLabel } from "../data/recording.ts";
import { Glyph } from "../parts/glyph.tsx";
import type { Moment } from "../view.ts";
import { Stepper } from "./stepper.tsx";
import { eventsOf, nationOf } from "./term.ts";

interface Props {
  recording: Recording;
  event: ReplayEvent;
}

const sayer =
  ({ loaded }: Recording) =>
  (text?: DisplayText): string | undefined =>
    inLanguage(text, loaded.language);

export function Paper(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const papers = useMemo(() => [...eventsOf(recording, "card"), ...eventsOf(recording, "verdict")], [recording]);
  const event = papers[countUntil(papers, tick) - 1];
  const Contents = event?.type === "verdict" ? Verdict : Card;
  return (
    <div class="nation-paper">
      <div class="nation-paper-head">
        <small>{event ? `${tickLabel(recording, event.tick)} · ${sourceOf({ recording, event })}` : "Cards"}</small>
        <Stepper {...moment} noun="card" events={papers} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long card scrolls, which the keyboard must reach */}
      <article tabIndex={0} aria-label="Latest paper">
        {event ? (
          <Contents recording={recording} event={event} />
        ) : (
          <p class="replay-empty">None has been drawn yet.</p>
        )}
      </article>
    </div>
  );
}

function sourceOf({ recording, event }: Props): string {
  if (event.type === "verdict") return "The verdict";
  const { cards, senders } = nationOf(recording);
  const sender = senders[cards[event.id as string].sender ?? ""];
  return sayer(recording)(sender?.role ?? sender?.name) ?? `${event.deck}`;
}

function Card({ recording, event }: Props): JSX.Element {
  const [nation, say] = [nationOf(recording), sayer(recording)];
  const { title, text, options = {} } = nation.cards[event.id as string];
  const effects = <code>{effectsOf(nation, event).join("; ")}</code>;
  return (
    <>
      <h4 title={`cards.${event.id}`}>{say(title) ?? `${event.id}`}</h4>
      <p>{say(text)}</p>
      <ul>
        {Object.entries(options).map(([id, { label }]) => (
          <li key={id} aria-current={id === event.option}>
            {id === event.option && <Glyph shape="check" tone="good" />}
            {say(label) ?? id}
          </li>
        ))}
      </ul>
      {effects}
    </>
  );
}

function Verdict({ recording, event }: Props): JSX.Element {
  const title = nationOf(recording).titles[event.title as string];
  const said = (text?: DisplayText): string => withPronoun(sayer(recording)(text) ?? "", "they");
  return (
    <>
      <div class="nation-grade">
        <b>{`${event.grade}`}</b>
        <h4>
          {said(title?.name)} <small>Score {(event.score as number).toFixed(1)}</small>
        </h4>
      </div>
      <p>{recording.story.at(-1)?.text}</p>
      <p>{said(title?.verdict)}</p>
    </>
  );
}
