// The document that announces how the term ended, and then the review.
import type { JSX } from "preact";
import { Engraving, type Subject } from "../art/engraving.tsx";
import type { Term } from "../game/term.ts";
import { date, t } from "../locale.ts";
import { Key, useFocusOnMount } from "../papers/parts.tsx";
import { isMenuOpen, quitToMenu, updateTerm } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { FOLDER } from "../text/desk.ts";
import { ENDINGS, REVIEW } from "../text/endings.ts";
import { Review } from "./review.tsx";
import "./ending.css";

type EndingId = keyof typeof ENDINGS;

const PICTURES: Record<EndingId, Subject> = {
  term_complete: "palace",
  revolution: "crowd",
  coup: "tank",
  default: "rain",
  impeachment: "assembly",
};

function Announcement({ term, onRead }: { term: Term; onRead(): void }): JSX.Element {
  const ending = term.game.ending as EndingId;
  const { issuer, headline, text, signature, stamp } = ENDINGS[ending];
  useKeys({ enter: onRead });
  return (
    <div class="leather final-pad">
      <article
        ref={useFocusOnMount()}
        class={`paper announcement ${ending}`}
        tabIndex={-1}
        aria-labelledby="ending-title"
      >
        <p class="masthead">{t(issuer)}</p>
        <p class="dateline">
          <span>{term.journal.country}</span>
          <span>{date(term.day)}</span>
        </p>
        <h1 id="ending-title">{t(headline)}</h1>
        <Engraving subject={PICTURES[ending]} />
        <p class="announcement-text">{t(text)}</p>
        <footer>
          <strong class={`imprint ${ending === "term_complete" ? "good" : "bad"}`}>{t(stamp)}</strong>
          <i>{t(signature)}</i>
        </footer>
      </article>
      <button type="button" class="brass onward" onClick={onRead}>
        {t(REVIEW.open)} <Key name={t(FOLDER.enter)} />
      </button>
    </div>
  );
}

function Fault(): JSX.Element {
  return (
    <p class="paper notice" role="alert">
      {t(REVIEW.fault)}
      <button type="button" class="typed" onClick={quitToMenu}>
        {t(REVIEW.again)}
      </button>
    </p>
  );
}

export function Ending({ term }: { term: Term }): JSX.Element {
  const review = (isOn: boolean) => () => updateTerm(({ journal }) => (journal.isReviewing = isOn));
  useKeys({ escape: () => (isMenuOpen.value = true) });
  const page = term.journal.isReviewing ? (
    <Review term={term} onBack={review(false)} />
  ) : (
    <Announcement term={term} onRead={review(true)} />
  );
  return <main class="stage centred">{`${term.game.ending}` in ENDINGS ? page : <Fault />}</main>;
}
