import { expect, test } from "vitest";
import { WEEK, YEAR } from "../../web/desk/game/calendar.ts";
import { influencesOf } from "../../web/desk/game/influences.ts";
import { issueDay, reportedChoice, storiesOf } from "../../web/desk/game/news.ts";
import { lookAhead, outlookOf } from "../../web/desk/game/projection.ts";
import { DANGER_RULES } from "../../web/desk/text/desk.ts";
import { EVENTS, SEQUELS } from "../../web/desk/text/events.ts";
import { formatText } from "../../web/desk/text/format.ts";
import { MOVES } from "../../web/desk/text/headlines.ts";
import { begin, paying, playUntil, withCards } from "./support.ts";

test("Monday's newspaper lies beside Monday's card, and reports the last one", async () => {
  const term = await begin(withCards({ first: [], second: [] }));
  playUntil(term, ({ day }) => day === 13);
  expect([term.waiting.type, issueDay(term.journal.history)]).toEqual(["card", 13]);
  term.answer("yes");
  expect([issueDay(term.journal.history), reportedChoice(term.journal).day]).toEqual([13, 6]);
});

test("an event abroad leads the next two issues", async () => {
  const set = { "incidents.world_slump.chance": 1, "incidents.world_slump.when": "tick == 8" };
  const term = await begin(withCards({}, set));
  const leads = [12, 13, 20, 27].map((wanted) => {
    const { history, event } = playUntil(term, ({ day }) => day === wanted).journal;
    return storiesOf(history, event)[0] === EVENTS.world_slump;
  });
  expect(leads).toEqual([false, true, true, false]);
});

test("the papers have words for the scenario's incidents and dangers, and two stories for each movement", async () => {
  const { incidents, dangers } = (await withCards({})).document;
  const announced = Object.keys(incidents).filter((id) => incidents[id].text);
  expect(Object.keys(EVENTS).sort()).toEqual(announced.sort());
  expect(Object.keys(SEQUELS)).toEqual(Object.keys(MOVES));
  for (const [fall, text] of Object.entries(DANGER_RULES))
    expect(formatText(text, "fr", "he", dangers[fall])).not.toContain("{");
});

test("a line of the ledger names what it moves most, where a point of growth counts five", async () => {
  const weights = { order: 2, opinion: -9, growth: 1, economy: 3 };
  const set = Object.entries(weights).map(([name, weight]) => [`indicators.${name}.weights.police`, weight]);
  const influences = influencesOf((await withCards({}, Object.fromEntries(set))).document, "police");
  expect(influences.map(({ measure }) => measure)).toEqual(["opinion", "growth", "economy"]);
});

test("the ledger's figures take no side on a card that waits", async () => {
  const effects = ["debt += 10"];
  const set = { "cards.loan.options.no.effects": effects };
  const { game } = playUntil(await begin(withCards({ loan: effects }, set)), ({ waiting }) => waiting?.type === "card");
  const { ticks, values } = lookAhead(game, undefined, ["debt"], 1);
  expect(ticks).toEqual([7, 8]);
  expect(values.debt[1]).toBeCloseTo(58, 1);
});

test("the outlook tells a fall from a lasting danger, a passing one and the end of the term", async () => {
  const outlook = async (set, share = 1) => {
    const term = await begin(withCards({}, set));
    playUntil(term, ({ waiting }) => waiting?.type === "decision");
    return outlookOf(lookAhead(term.game, paying(share)(term), ["hold"], YEAR, WEEK)).kind;
  };
  const mutinous = { "dangers.coup.mutiny_below": 70, "indicators.army_loyalty.start": 65 };
  expect(await outlook({})).toBe("plain");
  expect(await outlook({ "term.days": 100 })).toBe("ends");
  expect(await outlook({ "treasury.debt": 130 }, 2.5)).toBe("falls");
  expect(await outlook(mutinous, 0.9)).toBe("critical");
  expect(await outlook(mutinous, 1.5)).toBe("passes");
});
