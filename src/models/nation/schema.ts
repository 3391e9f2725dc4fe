// A key that is left out has no effect: weights and costs default to 0, and dangers to never.
import * as z from "zod";
import { rulesSchema } from "../../rules/schema.ts";
import { always, displayText, formula, named, number, probability, whole } from "../../scenario/fields.ts";
import { boundsOf, DRIVERS, INDICATORS, isRate, SECTORS, TAXES } from "./ids.ts";

/** Far above any real country, and low enough that no product of these can overflow. */
const MAX_VALUE = 1_000_000;
const size = z.number().min(0).max(MAX_VALUE);
const signed = z.number().min(-MAX_VALUE).max(MAX_VALUE);
const points = z.number().min(0).max(100);
const days = z.number().min(1).max(MAX_VALUE);

const none = (text: string, range = size) => range.default(0).describe(text);
const scale = (text: string) => size.max(100).default(1).describe(text);
const table = <Shape extends z.ZodRawShape>(shape: Shape, text: string) =>
  z
    .strictObject(shape)
    .prefault({} as never)
    .describe(text);
const each = <T extends z.ZodType>(ids: readonly string[], entry: (id: string) => T): Record<string, T> =>
  Object.fromEntries(ids.map((id) => [id, entry(id)]));

const term = {
  days: whole.min(1).max(MAX_VALUE).default(1826).describe("The days until term_complete"),
  noise: scale("Multiplies every indicator's noise"),
  drift: scale("Multiplies every indicator's drift"),
  need_growth: scale("Multiplies every sector's need_growth"),
};

const treasury = {
  gdp: z.number().min(0).max(1e15).default(100).describe("At the start, in any unit"),
  debt: none("At the start, in % of GDP"),
  other_revenue: none("Yearly income besides the three taxes, in % of GDP", signed),
  extra_spending: none("Yearly costs besides the sectors and interest, in % of GDP", signed),
  buoyancy: none("The share by which receipts rise for each point of growth above its start", probability),
  base_rate: none("Interest on the debt, in % a year", points),
  risk_premium: none("Adds this × (debt − high_debt)² to that rate", probability),
  high_debt: size.default(60).describe("Debt above this raises the rate, and is the driver high_debt"),
  heavy_debt: size.default(90).describe("Debt above this decays sectors, and is the driver heavy_debt"),
};

const tax = {
  rate: none("At the start, in %", points),
  base: none("What it is levied on, in % of GDP"),
  peak: z.number().min(1).max(100).default(50).describe("The rate that brings in the most"),
};

const sector = {
  need: none("The budget, in % of GDP, that keeps its quality as it starts", points),
  need_growth: none("The share by which its need grows in a year", z.number().min(-1).max(1)),
  quality: z.number().min(1).max(99).default(50).describe("At the start"),
  days: days.default(90).describe("Its time constant: each day it closes 1/days of the gap to its target"),
  debt_decay: none("Points off its target for each point of heavy_debt"),
  waste: none("Diminishing returns: funding of 1 + x counts as 1 + x / (1 + waste × x)", size.max(100)),
};

const quality = {
  excellent_above: points.default(70).describe("Where excellence begins"),
  excellence: none("What each point of quality above that counts in addition"),
  neglected_below: points.default(40).describe("Where neglect begins"),
  neglect: none("What each point of quality below that costs in addition"),
  repressive_above: size.min(1).default(1).describe("Police funding above this is the driver repression"),
};

function indicator(id: string) {
  const [low, high] = boundsOf(id);
  const start = z.number().min(low).max(high);
  return {
    start: start.default(isRate(id) ? 0 : 50).describe("Its first value, and its target while nothing changes"),
    days: days.default(60).describe("Its time constant: each day it closes 1/days of the gap to its target"),
    drift: none("What its target gains each year", signed),
    noise: none("Each day it moves evenly by up to this much"),
    weights: table(
      each(DRIVERS, () => signed.optional()),
      "What its target gains for each unit that a driver has risen since the start",
    ),
  };
}

const dailyRisk = none("The daily chance, for each day spent in the zone", probability);

const dangers = {
  margin: none("Within this many points of a zone, hold is 1"),
  emergency_cooldown: none("Days from one emergency session until a warning may open another"),
  revolution: table(
    {
      unrest_above: points.default(100).describe("Its zone is unrest above this"),
      opinion_below: none("and opinion below this", points),
      chance: dailyRisk,
    },
    "The street rises",
  ),
  coup: table(
    {
      loyalty_below: none("Its zone is army_loyalty below this", points),
      stability_below: none("and stability below this", points),
      mutiny_below: none("or army_loyalty below this, whatever else", points),
      chance: dailyRisk,
    },
    "The army takes over",
  ),
  impeachment: table(
    {
      rights_below: none("Its zone is civil_rights below this", points),
      opinion_below: none("and opinion below this", points),
      days: days.default(1).describe("The days in a row that it takes"),
    },
    "Parliament removes the president",
  ),
  default: table(
    {
      warn_above: size.default(MAX_VALUE).describe("The debt that brings a warning"),
      debt_above: size.default(MAX_VALUE).describe("The debt that ends the run"),
    },
    "The lenders give up",
  ),
};

const score = {
  weights: table(
    each(
      INDICATORS.filter((id) => !isRate(id) && id !== "unrest"),
      () => none("Its share of the score"),
    ),
    "The score starts as this weighted mean of the indicators",
  ),
  last_year_share: none("The share of that mean that the last 365 days decide alone", probability),
  growth: none("Points gained for each point of mean growth above its start"),
  unemployment: none("Points lost for each point of mean unemployment above its start"),
  debt: none("Points lost for each point of final debt above its start"),
  legacy: none("Points lost for each point of legacy.deficit at the end"),
  legacy_days: days.default(365).describe("The time constant with which legacy.deficit falls. It rises at once"),
  fall_share: probability.default(1).describe("The share of its score that a run keeps if it ends early"),
  unserved: none("Such a run also loses this × the share of the term that it did not serve", probability),
  fall_cap: points.default(100).describe("The most that a run scores if it ends early"),
};

const grades = each(["s", "a", "b", "c", "d"], (grade) =>
  points.default({ s: 73, a: 64, b: 56, c: 47 }[grade] ?? 38).describe(`The least score for ${grade.toUpperCase()}`),
);

const title = z.strictObject({
  enabled: z.boolean().optional().describe("false drops an inherited title"),
  when: formula.optional().describe("It is earned if this holds when the run has ended"),
  priority: number.optional().describe("Of those earned, the highest is given, and the lower id on a tie"),
  name: displayText.describe("What historians call the president. {he|she|they} gives three forms of a word"),
  verdict: displayText.optional().describe("What they say"),
});

const paper = z.enum(["memo", "letter", "report", "petition", "telegram"]).optional();

const sender = z.strictObject({
  name: displayText.describe("Who signs the card"),
  role: displayText.optional().describe("Their office"),
  paper: paper.describe("What their cards usually arrive as. A memo if left out"),
});

const category = z.strictObject({
  name: displayText.optional().describe("What a game calls it"),
  sector: z.enum(SECTORS).optional().describe("The sector whose failings make its cards likelier"),
});

const draws = {
  boost_below: none("The quality below which a sector's category becomes likelier", points),
  boost: scale("How many times likelier it is at a quality of 0"),
  repeat: scale("Multiplies a card's weight for each of the last three that shared its category"),
};

const card = rulesSchema.shape.cards.unwrap().valueType.extend({
  category: z.string().optional().describe("Its subject, from [categories]"),
  sender: z.string().optional().describe("Whom it comes from, from [senders]"),
  paper: paper.describe("What it arrives as, if not its sender's usual paper"),
});

export const nationSchema = rulesSchema.extend({
  term: table(term, "The length of the game, and three switches"),
  treasury: table(treasury, "Output, debt and interest"),
  taxes: table(
    each(TAXES, () => table(tax, "A tax")),
    "The three taxes",
  ),
  world: table(
    {
      days: days.default(365).describe("The time constant with which the cycle returns to 0"),
      shocks: none("The standard deviation of the cycle"),
    },
    "The world's business cycle",
  ),
  sectors: table(
    each(SECTORS, () => table(sector, "A sector")),
    "What the budget pays for",
  ),
  quality: table(quality, "How sectors count at their extremes"),
  indicators: table(
    each(INDICATORS, (id) => table(indicator(id), "An indicator")),
    "The state of the country",
  ),
  dangers: table(dangers, "The four ways to fall"),
  score: table(score, "How a term is judged"),
  grades: table(grades, "The score that each grade takes"),
  titles: named(title, always).prefault({}).describe("What history may call the president"),
  senders: named(sender).prefault({}).describe("Those who send cards"),
  categories: named(category).prefault({}).describe("The subjects of cards"),
  draws: table(draws, "How a card's category changes its weight"),
  cards: named(card).prefault({}).describe("Events that are drawn and answered"),
});

export type Nation = z.output<typeof nationSchema>;
