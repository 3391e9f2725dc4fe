import { expect, test } from "vitest";
import { play } from "../../src/index.ts";
import { DANGERS, INDICATORS, SECTORS, TAXES } from "../../src/models/nation/ids.ts";
import { dateOf, YEAR } from "../../web/desk/game/calendar.ts";
import { storiesOf } from "../../web/desk/game/news.ts";
import { lookAhead } from "../../web/desk/game/projection.ts";
import { cardDetailsOf, verdictOf } from "../../web/desk/game/republic.ts";
import { WARNINGS } from "../../web/desk/text/desk.ts";
import { ENDINGS } from "../../web/desk/text/endings.ts";
import * as names from "../../web/desk/text/names.ts";
import { begin, paying, playUntil, republic, withCards } from "./support.ts";

const sorted = (table) => Object.keys(table).sort();

test("the papers name all that the model has, and each card can be stamped", async () => {
  const scenario = await republic();
  expect(sorted(names.SECTORS)).toEqual(SECTORS.toSorted());
  expect(sorted(names.TAXES)).toEqual(TAXES.toSorted());
  expect(sorted(names.MEASURES)).toEqual([...INDICATORS, "debt", "deficit"].sort());
  expect(sorted(WARNINGS)).toEqual(DANGERS.toSorted());
  expect(sorted(ENDINGS)).toEqual(sorted(scenario.document.endings));
  const unfit = Object.keys(scenario.document.cards).filter((id) => {
    const { options, sender, category } = cardDetailsOf(scenario.document, id);
    return `${sorted(options)}` !== "no,yes" || !sender || !category;
  });
  expect(unfit).toEqual([]);
});

test("a term at the Desk is the bare game with the same answers, on a calendar of five whole years", async () => {
  const term = playUntil(await begin(republic()), undefined, () => ({}));
  const game = await play(await republic(), { seed: "1" });
  const events = [];
  while (!game.ending) {
    const { waiting } = game;
    events.push(...(waiting ? game.answer(waiting.type === "card" ? waiting.options.at(-1).id : {}) : game.step()));
  }
  expect(term.game.metrics).toEqual(game.metrics);

  const { grade, title } = events.find(({ type }) => type === "verdict");
  expect(verdictOf(term.nation, term.game)).toMatchObject({ grade, name: term.nation.titles[title].name });
  const weekly = term.journal.decisions.filter(({ card }) => term.nation.cards[card].deck === "weekly");
  expect(new Set(weekly.map(({ day }) => dateOf(day).getUTCDay()))).toEqual(new Set([1]));
  expect(dateOf(term.days - 1).toISOString()).toContain("1967-12-31");
  expect(term.journal.history.debt).toHaveLength(1 + Math.floor(game.ticks / 7));
});

test("a warning stops time until it is acknowledged, and then its emergency session opens", async () => {
  const term = playUntil(await begin(withCards({})), ({ waiting }) => waiting?.danger, paying(0.25));
  const { day } = term;
  term.passDay();
  expect([term.day, term.waiting.type]).toEqual([day, "telegram"]);
  term.acknowledge();
  expect([term.day, term.waiting.id, term.game.read("emergency")]).toEqual([day, "budget", 1]);
});

test("the projection is the year that follows when nothing is left to chance", async () => {
  const lively = await begin(withCards({}));
  const calm = await begin(withCards({}, { "term.noise": 0, "world.shocks": 0 }));
  const draft = { "budget.health": 8, "tax.vat": 15 };
  // The first day has already been played, and its noise differs.
  const { debt } = lookAhead(lively.game, draft, ["debt"], YEAR).values;
  const projection = lookAhead(calm.game, draft, ["debt", "opinion"], YEAR).values;
  playUntil(
    calm,
    ({ game }) => game.ticks > YEAR,
    () => draft,
  );
  expect([projection.debt[1], projection.opinion[1]]).toEqual([calm.game.read("debt"), calm.game.read("opinion")]);
  expect(debt[1]).toBeCloseTo(projection.debt[1], 1);
});

test("a need shifts with a telegram, and the ledger foresees no shift still to come", async () => {
  const term = await begin(withCards({}, { "incidents.needs_shift.chance": 1 }));
  expect(term.waiting.type).toBe("telegram");
  const { incident } = term.waiting;
  playUntil(term, ({ waiting }) => waiting?.type === "decision");
  const needs = SECTORS.map((sector) => `need.${sector}`);
  const { values } = lookAhead(term.game, {}, needs, YEAR);
  const hasShifted = (sector, reading) =>
    Math.abs(values[`need.${sector}`][reading] / term.nation.sectors[sector].need - 1) > 0.05;
  const [, shifted] = term.nation.incidents[incident].on_start[0].match(/need\.(\w+)/);
  for (const reading of [0, 1]) expect(SECTORS.filter((sector) => hasShifted(sector, reading))).toEqual([shifted]);
});

test("decisions weigh what they change, however late it comes", async () => {
  const cards = {
    nothing: ["opinion += 0"],
    jolt: ["soft_power += 1"],
    loan: ["debt += 2"],
    policy: ["bias.hard_power -= 30 for 365"],
  };
  const term = playUntil(await begin(withCards(cards)), ({ day }) => day > 28);
  const decided = Object.fromEntries(term.journal.decisions.map((decision) => [decision.card, decision]));
  expect(decided.nothing).toMatchObject({ weight: 0, effects: [] });
  expect(decided.jolt.effects).toEqual([{ measure: "soft_power", change: 1 }]);
  // A value closes 1/days of the gap to its target each day.
  const days = term.game.read("indicators.hard_power.days");
  expect(decided.policy.effects[0].change).toBeCloseTo(-30 * (1 - (1 - 1 / days) ** YEAR), 0);
  expect(
    term
      .weightiest(2)
      .map(({ card }) => card)
      .sort(),
  ).toEqual(["loan", "policy"]);
});

test("the press leads with a danger, then with the largest move, and always has two stories", () => {
  const steady = { ...Object.fromEntries(sorted(names.MEASURES).map((name) => [name, [50, 50]])) };
  Object.assign(steady, { growth: [2, 2], unemployment: [6, 6], inflation: [2, 2], deficit: [0, 0] });
  const subjects = (changes) => storiesOf({ ...steady, ...changes }).map(({ measure, isGood }) => [measure, isGood]);
  expect(subjects({ order: [50, 53], economy: [50, 44] })).toEqual([
    ["economy", false],
    ["order", true],
  ]);
  expect(subjects({ order: [50, 53], unrest: [50, 70] })).toEqual([
    ["unrest", false],
    ["order", true],
  ]);
  expect(new Set(storiesOf(steady).map(({ headline }) => headline)).size).toBe(2);
});
