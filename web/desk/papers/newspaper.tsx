import type { JSX } from "preact";
import { Engraving, type Subject } from "../art/engraving.tsx";
import { decimalsOf } from "../game/foresight.ts";
import { type Item, issueDay, reportedDecision, storiesOf } from "../game/news.ts";
import { dossierOf } from "../game/republic.ts";
import { currentTerm } from "../state/session.ts";
import { BRIEFS, NEWSPAPER } from "../text/headlines.ts";
import type { Measure } from "../text/names.ts";
import { date, figure, say } from "../text/say.ts";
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

function pictureOf({ measure, isGood = true }: Item): Subject {
  return ((measure && PICTURES[measure]) ?? (["palace", "rain"] as const))[isGood ? 0 : 1];
}

function leadOf({ lead, measure, value }: Item): string {
  return say(lead, measure && { value: figure(value as number, decimalsOf(measure)) });
}

function FromThePalace(): JSX.Element | null {
  const { nation, journal } = currentTerm();
  const decision = reportedDecision(journal);
  if (!decision) return null;
  const { title, options } = dossierOf(nation, decision.card);
  return (
    <p>
      <i>{say(NEWSPAPER.palace)}</i>{" "}
      {say(NEWSPAPER.decided, { title: say(title), answer: say(options[decision.option].label) })}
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
        {say(NEWSPAPER.masthead)}
      </h2>
      <p class="dateline">
        <span>{say(NEWSPAPER.issue, { number: 4021 + week })}</span>
        <span>{date(issueDay(history))}</span>
        <span>{say(NEWSPAPER.price)}</span>
      </p>
      <h3 class="headline">{say(first.headline)}</h3>
      <Engraving subject={pictureOf(first)} />
      <p>{leadOf(first)}</p>
      <div class="newspaper-columns">
        <div>
          <h3>{say(second.headline)}</h3>
          <p>{leadOf(second)}</p>
        </div>
        <FromThePalace />
        <p>
          <i>{say(NEWSPAPER.briefly)}</i> {say(BRIEFS[week % BRIEFS.length])}
        </p>
      </div>
      <div class="small-print" />
    </section>
  );
}
