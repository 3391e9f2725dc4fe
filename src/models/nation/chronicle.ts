// A term as a reader follows it: each card with its effects in a line, and the main figures every quarter.
import type { Passage, TracedRun } from "../../rules/model.ts";
import { inLanguage } from "../../scenario/fields.ts";
import { listOf } from "../../scenario/script.ts";
import { decimal } from "./narrate.ts";
import type { Nation } from "./schema.ts";

type Event = TracedRun["events"][number];

const QUARTER_DAYS = 91;
const ROUNDING = 0.0005;
const QUARTER = { en: "Year {year}, quarter {quarter}:", fr: "An {year}, trimestre {quarter} :" };
const FIGURES = {
  opinion: { en: "opinion #", fr: "opinion #" },
  stability: { en: "stability #", fr: "stabilité #" },
  unrest: { en: "unrest #", fr: "agitation #" },
  army_loyalty: { en: "loyalty #", fr: "loyauté #" },
  growth: { en: "growth #%", fr: "croissance # %" },
  debt: { en: "debt #%", fr: "dette # %" },
};
const BUDGET = {
  changed: { en: "A new budget is signed.", fr: "Un nouveau budget est signé." },
  kept: { en: "The budget stands as it was.", fr: "Le budget est reconduit." },
};

/** The statements that a card's answer ran, as they are written. */
export function effectsOf({ cards }: Nation, { id, option }: Event): string[] {
  const card = cards[id as string];
  return [...listOf(option === null ? card.effects : card.options?.[option as string].effects)];
}

/** The changes that a decision made, which follow it among the events. */
function changesOf(events: readonly Event[], index: number): Event[] {
  let end = index + 1;
  while (causeOf(events[end])?.type === "decision" && !causeOf(events[end])?.timing) end++;
  return events.slice(index + 1, end);
}

const causeOf = (event?: Event): { type: string; timing?: string } | undefined =>
  event?.type === "change" ? (event.cause as { type: string }) : undefined;

function quarterHeading(frame: TracedRun["frames"][number], language: string): Passage {
  const quarters = frame.tick / QUARTER_DAYS;
  const heading = `${inLanguage(QUARTER, language)}`
    .replace("{year}", `${Math.floor(quarters / 4) + 1}`)
    .replace("{quarter}", `${(quarters % 4) + 1}`);
  const figures = Object.entries(FIGURES).map(([name, wording]) =>
    inLanguage(wording, language)?.replace("#", decimal(frame[name] as number, name === "growth" ? 1 : 0, language)),
  );
  return { type: "heading", tick: frame.tick, text: `${heading} ${figures.join(", ")}` };
}

export function chronicle(document: Nation, { events, frames }: TracedRun, language: string): Passage[] {
  const passages = events.flatMap((event, index): Passage[] => {
    if (event.type === "card")
      return [{ ...event, notes: effectsOf(document, event).filter((line) => !/^\s*say\s*["']/.test(line)) }];
    if (event.type !== "decision") return ["card", "decision"].includes(`${causeOf(event)?.type}`) ? [] : [event];
    const notes = changesOf(events, index)
      .filter(({ from, to }) => Math.abs((to as number) - (from as number)) > ROUNDING)
      .map(({ text }) => text);
    const budget = event.id === "budget" ? inLanguage(BUDGET[notes.length > 0 ? "changed" : "kept"], language) : null;
    return [{ ...event, text: budget ?? event.text, notes }];
  });
  // A term of five years is a few days longer than twenty quarters, and those are no quarter of their own.
  const opensQuarter = (tick: number): boolean =>
    tick % QUARTER_DAYS === 0 && (tick === 0 || tick + 7 < document.term.days);
  const headings = frames.filter(({ tick }) => opensQuarter(tick)).map((frame) => quarterHeading(frame, language));
  return [...headings, ...passages].sort((a, b) => a.tick - b.tick);
}
