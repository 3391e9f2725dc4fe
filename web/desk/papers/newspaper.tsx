import type { JSX } from "preact";
import { Engraving, type Subject } from "../art/engraving.tsx";
import { issueDay, type NewsItem, reportedChoice, storiesOf } from "../game/news.ts";
import { decimalsOf } from "../game/projection.ts";
import { cardDetailsOf } from "../game/republic.ts";
import { date, decimal, t } from "../locale.ts";
import { currentTerm } from "../state/current.ts";
import { BRIEFS, NEWSPAPER } from "../text/headlines.ts";
import type { Measure } from "../text/names.ts";
import "./newspaper.css";

/** For good news, and for bad. */
const PICTURES: Partial<Record<Measure, [Subject, Subject]>> = {
  opinion: ["palace", "rain"],
  unrest: ["palace", "crowd"],
  stability: ["assembly", "assembly"],
  order: ["night", "works"],
  civil_rights: ["assembly", "night"],
  economy: ["works", "works"],
  growth: ["works", "rain"],
  unemployment: ["works", "crowd"],
  hard_power: ["tank", "tank"],
  army_loyalty: ["tank", "tank"],
};

function pictureOf({ measure, isGood = true }: NewsItem): Subject {
  return ((measure && PICTURES[measure]) ?? (["palace", "rain"] as const))[isGood ? 0 : 1];
}

function leadOf({ lead, measure, value }: NewsItem): string {
  return t(lead, measure && { value: decimal(value as number, decimalsOf(measure)) });
}

function FromThePalace(): JSX.Element | null {
  const { nation, journal } = currentTerm();
  const decision = reportedChoice(journal);
  if (!decision) return null;
  const { title, options } = cardDetailsOf(nation, decision.card);
  return (
    <p>
      <i>{t(NEWSPAPER.palace)}</i>{" "}
      {t(NEWSPAPER.decided, { title: t(title), answer: t(options[decision.option].label) })}
    </p>
  );
}

export function Newspaper(): JSX.Element {
  const { history, event } = currentTerm().journal;
  const week = history.opinion.length - 1;
  const [first, second] = storiesOf(history, event);
  return (
    <section class="paper newsprint newspaper" aria-labelledby="masthead">
      <h2 id="masthead" class="masthead">
        {t(NEWSPAPER.masthead)}
      </h2>
      <p class="dateline">
        <span>{t(NEWSPAPER.issue, { number: 4021 + week })}</span>
        <span>{date(issueDay(history))}</span>
        <span>{t(NEWSPAPER.price)}</span>
      </p>
      <h3 class="headline">{t(first.headline)}</h3>
      <Engraving subject={pictureOf(first)} />
      <p>{leadOf(first)}</p>
      <div class="newspaper-columns">
        <div>
          <h3>{t(second.headline)}</h3>
          <p>{leadOf(second)}</p>
        </div>
        <FromThePalace />
        <p>
          <i>{t(NEWSPAPER.briefly)}</i> {t(BRIEFS[week % BRIEFS.length])}
        </p>
      </div>
      <div class="small-print" />
    </section>
  );
}
