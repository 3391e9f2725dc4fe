// The review of a term: grade, title, charts and the weightiest decisions.
import type { JSX } from "preact";
import { extent, line, scale, spread } from "../art/plot.ts";
import { dateOf, WEEK } from "../game/calendar.ts";
import type { CardChoice } from "../game/journal.ts";
import { cardDetailsOf, verdictOf } from "../game/republic.ts";
import type { Term } from "../game/term.ts";
import { date, decimal, percent, t } from "../locale.ts";
import { Effects, useFocusOnMount } from "../papers/parts.tsx";
import { isMenuOpen, quitToMenu } from "../state/current.ts";
import { CALENDAR, SCORE_RULES } from "../text/desk.ts";
import { REVIEW } from "../text/endings.ts";
import { NEWSPAPER } from "../text/headlines.ts";
import { MEASURES, type Measure } from "../text/names.ts";
import "./review.css";

const GRADE_TONES: Record<string, string> = { C: "plain", D: "wary", F: "bad" };
const CHARTED: Measure[] = ["opinion", "stability", "economy", "debt"];

/** For a fall that those four do not explain: the chart that also shows its cause, and that cause. */
const CAUSES: Record<string, Partial<Record<Measure, Measure>>> = {
  revolution: { opinion: "unrest" },
  impeachment: { opinion: "civil_rights" },
  coup: { stability: "army_loyalty" },
};

function Chart({ term, measure, decisions }: { term: Term; measure: Measure; decisions: CardChoice[] }): JSX.Element {
  const values = term.series(measure);
  const cause = CAUSES[`${term.game.ending}`]?.[measure];
  const beside = cause ? term.series(cause) : [];
  const [min, max] = extent([...values, ...beside], 20);
  const [low, high] = [Math.max(0, Math.floor(min / 10) * 10), Math.ceil(max / 10) * 10];
  const x = scale([0, values.length - 1], [28, 244]);
  const y = scale([Math.min(low, min), high], [108, 16]);
  const years = [0, 1, 2, 3, 4].map((year) => Math.ceil(365.25 * year)).filter((day) => day <= 0.9 * term.day);
  const weeks = decisions.map(({ day }) => Math.min(values.length - 1, Math.round(day / WEEK)));
  const pins = spread(weeks.map(x), 12, 244);
  const [from, to] = [values[0], values[values.length - 1]].map((value) =>
    (measure === "debt" ? percent : decimal)(value, 0),
  );
  return (
    <figure>
      <figcaption>
        <b>{t(MEASURES[measure])}</b> {t(REVIEW.change, { from, to })}
        {cause && <i class="bad">{t(MEASURES[cause])}</i>}
      </figcaption>
      <svg class="chart" viewBox="0 0 252 126" aria-hidden="true">
        {[low, (low + high) / 2, high].map((level) => (
          <g key={level}>
            <path class="rule" d={`M28 ${y(level)}H244`} />
            <text x="24" y={y(level) + 3} text-anchor="end">
              {level}
            </text>
          </g>
        ))}
        {years.map((day) => (
          <g key={day}>
            <path class="rule" d={`M${x(day / WEEK)} 16V122`} />
            <text x={x(day / WEEK) + 3} y="121">
              {dateOf(day).getUTCFullYear()}
            </text>
          </g>
        ))}
        <path class="area" d={`${line(values, x, y)}V108H28z`} />
        <path d={line(values, x, y)} />
        {cause && <path class="cause" d={line(beside, x, y)} />}
        {weeks.map((week, index) => (
          <g key={index} class="pin">
            <path d={`M${pins[index]} 6L${x(week)} ${y(values[week])}`} />
            <circle cx={pins[index]} cy="6" r="5.5" />
            <text x={pins[index]} y="9">
              {index + 1}
            </text>
          </g>
        ))}
      </svg>
    </figure>
  );
}

function Weightiest({ term, decisions }: { term: Term; decisions: CardChoice[] }): JSX.Element {
  return (
    <section class="weightiest">
      <h2>{t(REVIEW.weightiest)}</h2>
      <ol>
        {decisions.map(({ day, card, option, effects }) => {
          const { title, options } = cardDetailsOf(term.nation, card);
          return (
            <li key={`${day} ${card}`}>
              <h3>{t(title)}</h3>
              <p>
                <i>{t(options[option].label)}</i> · {date(day)}
              </p>
              <Effects effects={effects} />
            </li>
          );
        })}
      </ol>
      <small>{t(decisions.length > 0 ? REVIEW.method : REVIEW.none)}</small>
    </section>
  );
}

/** What the score lost that the charts do not show. */
function Deductions({ term: { game, nation } }: { term: Term }): JSX.Element {
  const { legacy, fall_cap } = nation.score;
  return (
    <small>
      {game.ending === "term_complete"
        ? t(REVIEW.legacy, { deficit: percent(game.read("legacy.deficit"), 1), cost: decimal(legacy, 1) })
        : t(SCORE_RULES.fall, { fall_cap })}
    </small>
  );
}

export function Review({ term, onBack }: { term: Term; onBack(): void }): JSX.Element {
  const { score, grade, name, verdict } = verdictOf(term.nation, term.game);
  const decisions = term.weightiest(5);
  return (
    <article ref={useFocusOnMount()} class="paper newsprint review" tabIndex={-1} aria-labelledby="review-title">
      <header>
        <p class="masthead">{t(NEWSPAPER.masthead)}</p>
        <p class="dateline">
          <span>{t(REVIEW.edition)}</span>
          <span>{term.journal.country}</span>
          <span>{t(REVIEW.served, { days: term.day + 1 })}</span>
        </p>
      </header>
      <section class="verdict">
        <p class={`imprint grade ${GRADE_TONES[grade] ?? "good"}`}>
          <b>{grade}</b> {t(REVIEW.score, { score: decimal(Math.floor(score), 0) })}
        </p>
        <div>
          <i>{t(REVIEW.known)}</i>
          <h1 id="review-title">{t(name)}</h1>
          <p>{t(verdict)}</p>
          <Deductions term={term} />
        </div>
      </section>
      <div class="review-charts">
        {CHARTED.map((measure) => (
          <Chart key={measure} term={term} measure={measure} decisions={decisions} />
        ))}
      </div>
      <Weightiest term={term} decisions={decisions} />
      <footer>
        <button type="button" class="typed" onClick={onBack}>
          {t(REVIEW.reread)}
        </button>
        <button type="button" class="typed" onClick={() => (isMenuOpen.value = true)}>
          {t(CALENDAR.menu)}
        </button>
        <button type="button" class="typed solid" onClick={quitToMenu}>
          {t(REVIEW.again)}
        </button>
      </footer>
    </article>
  );
}
