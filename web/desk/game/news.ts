// Chooses the week's stories. It varies them by the week's number, and makes no random draw.
import { EVENTS, SEQUELS } from "../text/events.ts";
import { ALARMS, INAUGURATION, MOVES, QUIET, type Story } from "../text/headlines.ts";
import { isGoodNews, keysOf, type Measure } from "../text/names.ts";
import { WEEK } from "./calendar.ts";
import type { CardChoice, Journal } from "./journal.ts";

export interface NewsItem extends Story {
  measure?: Measure;
  value?: number;
  isGood?: boolean;
}

/** The least change in four weeks that makes a story. */
const NEWSWORTHY = 1.5;

const EVENT_DAYS = 2 * WEEK;

/** The day on which the latest issue came out. */
export const issueDay = (history: Journal["history"]): number => Math.max(0, (history.opinion.length - 1) * WEEK - 1);

/** The weightiest paper that was stamped in the week before the issue. */
export function reportedChoice({ history, decisions }: Journal): CardChoice | undefined {
  const issued = issueDay(history);
  return decisions.filter(({ day }) => day < issued && day >= issued - WEEK).sort((a, b) => b.weight - a.weight)[0];
}

/** The lead story and a second, about different things. */
export function storiesOf(history: Journal["history"], event?: Journal["event"]): NewsItem[] {
  const week = history.opinion.length - 1;
  const latest = (measure: Measure): number => history[measure].at(-1) as number;
  const moved = (measure: Measure): number => latest(measure) - (history[measure].at(-5) ?? history[measure][0]);

  const alarms = ALARMS.filter(
    ({ measure, above = Infinity, below = -Infinity }) => latest(measure) > above || latest(measure) < below,
  ).map((alarm) => ({ ...alarm, isGood: isGoodNews(alarm.measure, alarm.above === undefined ? -1 : 1) }));
  const moves = keysOf(MOVES)
    .filter((measure) => Math.abs(moved(measure)) >= NEWSWORTHY)
    .sort((a, b) => Math.abs(moved(b)) - Math.abs(moved(a)))
    .map((measure) => ({
      measure,
      isGood: isGoodNews(measure, moved(measure)),
      ...((week % 2 === 0 ? SEQUELS : MOVES)[measure] as Story[])[moved(measure) > 0 ? 0 : 1],
    }));
  // A lasting trouble would otherwise hold the front page for years.
  const turn = week % Math.min(3, alarms.length || 1);
  const stories = [...alarms.slice(turn, turn + 1), ...moves, ...alarms]
    .filter(({ measure }, index, all) => all.findIndex((other) => other.measure === measure) === index)
    .map((story) => ({ ...story, value: latest(story.measure) }));
  const quiet = [week === 0 ? INAUGURATION : QUIET[week % QUIET.length], QUIET[(week + 1) % QUIET.length]];
  const age = issueDay(history) - (event?.day ?? Infinity);
  const events =
    event && age >= 0 && age < EVENT_DAYS && Object.hasOwn(EVENTS, event.incident) ? [EVENTS[event.incident]] : [];
  return [...events, ...stories, ...quiet].slice(0, 2);
}
