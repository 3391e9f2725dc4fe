import { describe, expect, test } from "vitest";
import { lab, refusal, run } from "../support/lab.ts";
import { govern, nation } from "./support.ts";

/** Indicators that stay wherever a statement puts them. */
const held = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, start]) => [name, { start, days: 1_000_000 }]));
const warnings = ({ events }) =>
  events.filter(({ type }) => type === "warning").map(({ tick, danger, emergency }) => [tick, danger, emergency]);

const dangers = {
  revolution: { unrest_above: 62, opinion_below: 28, chance: 0.004 },
  coup: { loyalty_below: 35, stability_below: 50, mutiny_below: 18, chance: 0.004 },
  impeachment: { rights_below: 10, opinion_below: 25, days: 60 },
  default: { warn_above: 135, debt_above: 165 },
};

describe("the falls", () => {
  test.each([
    ["revolution", { unrest: 63, opinion: 27 }],
    ["coup", { army_loyalty: 34, stability: 49 }],
    ["coup", { army_loyalty: 17, stability: 90 }],
  ])("a %s at %o has a chance that grows by 0.004 a day", async (ending, values) => {
    let [mean, alive] = [0, 1];
    for (let day = 1; alive > 0; day++) [mean, alive] = [mean + alive, alive * Math.max(0, 1 - 0.004 * day)];
    const { endings, metrics } = await run(nation({ dangers, indicators: held(values) }), { runs: 3000 });
    expect(endings[ending].rate).toBe(1);
    expect(Math.abs(metrics.ticks.mean - mean)).toBeLessThan((4 * metrics.ticks.sd) / Math.sqrt(3000));
  });

  test.each([
    { unrest: 62, opinion: 0 },
    { unrest: 100, opinion: 28 },
    { army_loyalty: 18, stability: 50 },
    { army_loyalty: 35, stability: 0 },
    { civil_rights: 10, opinion: 0 },
    { civil_rights: 0, opinion: 25 },
  ])("%o lies just outside every zone", async (values) => {
    const term = await govern(100, { dangers: { ...dangers, margin: 1 }, indicators: held(values) });
    expect([term.ending, warnings(term), term.frames[0].hold]).toEqual(["term_complete", [], 1]);
  });

  test("impeachment takes 60 days in a row", async () => {
    const rules = { late: ["opinion = if(tick == 49, 30, 20)"] };
    const term = await govern(200, { dangers, rules, indicators: held({ civil_rights: 5, opinion: 20 }) });
    expect([term.ending, term.frames.length]).toEqual(["impeachment", 111]);
  });

  test("the days in a zone fade one by one outside it", async () => {
    const body = {
      dangers: { revolution: { unrest_above: 62, opinion_below: 28 } },
      metrics: { days: "danger.revolution" },
    };
    const term = await govern(14, {
      ...body,
      rules: { late: ["unrest = 0 if tick == 9"] },
      indicators: held({ unrest: 70, opinion: 20 }),
    });
    expect(term.metrics.days).toBe(6);
  });

  test("default is warned of, and comes on the day that the debt passes its limit, even by a late rule", async () => {
    const slow = await govern(900, { dangers, treasury: { debt: 130.05, extra_spending: 36.5 } });
    expect([slow.ending, slow.frames.length, warnings(slow)]).toEqual(["default", 350, [[49, "default", true]]]);
    const sudden = await govern(10, { dangers, rules: { late: ["debt = 166 if tick == 9"] } });
    expect([sudden.ending, sudden.frames.length]).toEqual(["default", 10]);
  });

  test("a warning opens the budget at once, but only once in a cooldown", async () => {
    const term = await govern(60, {
      dangers: { ...dangers, emergency_cooldown: 45 },
      rules: { late: ["debt = if(tick % 25 == 0, 140, 0)"] },
      decisions: { budget: { when: "emergency" } },
    });
    expect(warnings(term)).toEqual([
      [1, "default", true],
      [26, "default", false],
      [51, "default", true],
    ]);
    expect(term.events.filter(({ type }) => type === "decision").map(({ tick }) => tick)).toEqual([1, 51]);
  });
});

describe("the verdict", () => {
  const verdictOf = ({ events }) => events.find(({ type }) => type === "verdict");
  const steady = (points) => ({ indicators: held({ order: points }), score: { weights: { order: 1 }, fall_cap: 35 } });

  test("the score is a weighted mean that leans on the last year", async () => {
    const { metrics } = await govern(730, {
      indicators: { order: { start: 40, days: 1 }, opinion: { start: 80 } },
      rules: { late: ["bias.order = 20 if tick == 364"] },
      score: { weights: { order: 3, opinion: 1 }, last_year_share: 0.5 },
    });
    expect(metrics.mean_order).toBe(50);
    expect(metrics.score).toBe((3 * 55 + 80) / 4);
  });

  test("growth, unemployment and debt add their points", async () => {
    const { metrics } = await govern(10, {
      indicators: { growth: { days: 1 }, unemployment: { days: 1 } },
      rules: { start: ["bias.growth = 2", "bias.unemployment = 3", "debt = 20"] },
      score: { weights: { order: 1 }, growth: 4, unemployment: 1, debt: 0.1 },
    });
    expect(metrics.score).toBeCloseTo(50 + 8 - 3 - 2, 12);
  });

  test.each([
    [73, "S"],
    [72.5, "A"],
    [64, "A"],
    [56, "B"],
    [47, "C"],
    [38, "D"],
    [37.5, "F"],
  ])("a score of %f is graded %s", async (score, grade) =>
    expect(verdictOf(await govern(4, steady(score)))).toMatchObject({ score, grade }),
  );

  test("a fall caps the score and gives an F, even on the last day", async () => {
    const term = await govern(4, { ...steady(90), dangers, rules: { late: ["debt = 200 if tick == 3"] } });
    expect(term.metrics).toMatchObject({ score: 35, grade: 0 });
  });

  test.each([
    [10, 40, 40 * 0.7 * 0.55],
    [50, 40, 40 * 0.7 * 0.75],
    [100, 40, 28],
    [100, 90, 35],
  ])("a fall on day %i of 100 with %i points scores %f", async (day, points, score) => {
    const body = steady(points);
    const { metrics } = await govern(100, {
      ...body,
      dangers,
      score: { ...body.score, fall_share: 0.7, unserved: 0.5 },
      rules: { late: [`debt = 200 if tick == ${day - 1}`] },
    });
    expect(metrics.score).toBeCloseTo(score, 9);
  });

  test("the title is the highest earned, in the reader's language and with no pronoun assumed", async () => {
    const titles = {
      any: { name: "Any" },
      good: { when: "grade >= 3", priority: 1, name: { en: "Good", fr: "Bon" }, verdict: "{He|She|They} did well." },
      great: { when: "grade == 5", priority: 2, name: "Great" },
    };
    const term = await govern(4, { ...steady(60), titles, metrics: { good: "title.good", any: "title.any" } });
    expect(verdictOf(term)).toMatchObject({ title: "good", text: "Score 60.0, grade B: Good. They did well." });
    expect(term.metrics).toMatchObject({ good: 1, any: 0 });
  });
});

describe("categories", () => {
  const deck = (draws, quality) => ({
    draws,
    sectors: { health: { quality } },
    categories: { health: { sector: "health" }, other: {} },
    decks: { d: { every: 1 } },
    cards: { a: { deck: "d", category: "health" }, b: { deck: "d", category: "other" } },
  });
  const rateOf = async (days, body, condition) =>
    (await run(nation({ ...body, term: { days }, metrics: { held: condition } }), { runs: 8000 })).metrics.held.mean;

  test("a sector halfway from its threshold to nothing makes its cards half again as likely", async () => {
    expect(await rateOf(1, deck({ boost_below: 40, boost: 2 }, 20), "times(a)")).toBeCloseTo(0.6, 1.5);
  });

  test("each of the last three cards makes its category less likely", async () => {
    expect(await rateOf(2, deck({ repeat: 0.4 }, 50), "times(a) != 1")).toBeCloseTo(0.4 / 1.4, 1.5);
    const { events } = await govern(12, {
      ...deck({ repeat: 0 }, 50),
      cards: { a: { deck: "d", category: "health" }, filler: { deck: "d", weight: 1e-12 } },
    });
    expect(events.filter(({ id }) => id === "a").map(({ tick }) => tick)).toEqual([0, 4, 8]);
  });

  test("a card's weight counts from the next draw on, whether a statement or a projection changes it", async () => {
    const body = { ...deck({}, 50), cards: { a: { deck: "d", category: "health", weight: 0 } } };
    const { events } = await govern(8, { ...body, rules: { tick: ["cards.a.weight += 1 for 2 if tick == 3"] } });
    expect(events.filter(({ id }) => id === "a").map(({ tick }) => tick)).toEqual([3, 4, 5]);

    const game = await lab.play(await lab.loadScenario(nation(body)));
    game.step(2);
    const { values } = lab.project(game, { ticks: 3, every: 3, read: ["times(a)"], set: { "cards.a.weight": 1 } });
    expect(values["times(a)"]).toEqual([0, 3]);
  });
});

test.each([
  [
    { senders: { finance: { name: "F" } }, decks: { d: { every: 7 } }, cards: { a: { deck: "d", sender: "finanse" } } },
    'did you mean "finance"',
  ],
  [{ decks: { d: { every: 7 } }, cards: { a: { deck: "d", category: "sport" } } }, 'unknown category "sport"'],
  [{ indicators: { order: { weights: { polise: 1 } } } }, 'did you mean "police"'],
  [{ grades: { a: 80 } }, "grades.a (80) must not be above grades.s (73)"],
  [{ rules: { tick: ["target.order += 1"] } }, "modify its bias instead"],
  [{ rules: { tick: ["treasury.debt = 1"] } }, "only when a run starts"],
])("%j is refused", async (body, cause) => {
  expect((await refusal(nation(body))).join()).toContain(cause);
});
