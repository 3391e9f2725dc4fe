// The document that announces how the term ended, and then the review.
import type { JSX } from "preact";
import { Engraving, type Subject } from "../art/engraving.tsx";
import type { Term } from "../game/term.ts";
import { Key, useArrival } from "../papers/parts.tsx";
import { useKeys } from "../state/keys.ts";
import { act, isMenuOpen, leaveDesk } from "../state/session.ts";
import { FOLDER } from "../text/desk.ts";
import { ENDINGS, REVIEW } from "../text/endings.ts";
import { date, say } from "../text/say.ts";
import { Review } from "./review.tsx";
import "./ending.css";

type Finish = keyof typeof ENDINGS;

const PICTURES: Record<Finish, Subject> = {
  term_complete: "palace",
  revolution: "crowd",
  coup: "tank",
  default: "rain",
  impeachment: "assembly",
};

function Announcement({ term, onRead }: { term: Term; onRead(): void }): JSX.Element {
  const finish = term.game.ending as Finish;
  const { issuer, headline, text, signature, stamp } = ENDINGS[finish];
  useKeys({ enter: onRead });
  return (
    <div class="leather final-pad">
      <article ref={useArrival()} class={`paper announcement ${finish}`} tabIndex={-1} aria-labelledby="ending-title">
        <p class="masthead">{say(issuer)}</p>
        <p class="dateline">
          <span>{term.journal.country}</span>
          <span>{date(term.day)}</span>
        </p>
        <h1 id="ending-title">{say(headline)}</h1>
        <Engraving subject={PICTURES[finish]} />
        <p class="announcement-text">{say(text)}</p>
        <footer>
          <strong class={`imprint ${finish === "term_complete" ? "good" : "bad"}`}>{say(stamp)}</strong>
          <i>{say(signature)}</i>
        </footer>
      </article>
      <button type="button" class="brass onward" onClick={onRead}>
        {say(REVIEW.open)} <Key name={say(FOLDER.enter)} />
      </button>
    </div>
  );
}

function Fault(): JSX.Element {
  return (
    <p class="paper notice" role="alert">
      {say(REVIEW.fault)}
      <button type="button" class="typed" onClick={leaveDesk}>
        {say(REVIEW.again)}
      </button>
    </p>
  );
}

export function Ending({ term }: { term: Term }): JSX.Element {
  const review = (isOn: boolean) => () => act(({ journal }) => (journal.isReviewing = isOn));
  useKeys({ escape: () => (isMenuOpen.value = true) });
  const page = term.journal.isReviewing ? (
    <Review term={term} onBack={review(false)} />
  ) : (
    <Announcement term={term} onRead={review(true)} />
  );
  return <main class="stage centred">{`${term.game.ending}` in ENDINGS ? page : <Fault />}</main>;
}
