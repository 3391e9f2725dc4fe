// A key that is left out has no effect: multipliers default to 1, costs to 0 and thresholds to never.
import * as z from "zod";
import { rulesSchema } from "../../rules/schema.ts";
import { always, displayText, named, number, probability, whole } from "../../scenario/fields.ts";

/** Far above any real journey, and low enough that no product of these can overflow. */
const MAX_NUMBER = 1_000_000;
const size = z.number().min(0).max(MAX_NUMBER);
const count = whole.max(MAX_NUMBER);

const factor = (text: string) => size.default(1).describe(text);
const cost = (text: string) => size.default(0).describe(text);
const share = (text: string, unset = 0) => probability.default(unset).describe(text);

const pace = z
  .strictObject({
    speed: factor("Multiplies miles"),
    wear: factor("Multiplies wear and the chance of a breakdown"),
    supplies: factor("Multiplies the supplies used"),
    sanity: factor("Multiplies the sanity lost"),
  })
  .prefault({});

const diet = pace.unwrap().pick({ supplies: true, sanity: true }).prefault({});

const weather = pace.unwrap().extend({
  name: displayText.optional().describe("What a replay calls it"),
  exposure: cost("Health lost each day"),
  next: named(probability).prefault({}).describe("The daily chance of turning into each other weather"),
});

const route = z.strictObject({
  miles: size.default(2000).describe("The distance to the boss"),
  weather: z.string().optional().describe("The first day's weather. Needed where there are several"),
  milestone_miles: size.default(2000).describe("The miles that reached_2k_by_150 asks for"),
  milestone_day: count.default(150).describe("The days that it allows"),
});

const travel = z.strictObject({
  mpd_base: size.default(14).describe("Miles a day, before multipliers"),
  mpd_min: size.default(0).describe("The fewest miles of a full day"),
  mpd_max: size.default(MAX_NUMBER).describe("The most miles of a full day"),
  partial_ratio: share("The share of a full day's miles that a partial day covers", 0.5),
  jitter: share("Each day's miles vary evenly by up to this share"),
  health_drag: share("The share of speed lost at no health"),
  sanity_drag: share("The share of speed lost at no sanity"),
  cargo_drag: share("The share of speed lost under a full load of supplies"),
});

const party = z.strictObject({
  health: count.default(100).describe("At the start"),
  sanity: count.default(100).describe("At the start"),
  supplies: count.default(100).describe("At the start"),
  cash: count.default(0).describe("At the start"),
  spares: count.default(0).describe("Spare parts at the start"),
  permits: count.default(0).describe("Permits at the start"),
  max_health: count.min(1).default(100).describe("The most that the party can have"),
  max_sanity: count.min(1).default(100).describe("The most that the party can have"),
  max_supplies: count.min(1).default(100).describe("The most that the vehicle can carry"),
});

const strategy = z.strictObject({
  heated_above: share("A heated pace, while health and sanity are both above this share", 1),
  blitz_above: share("A blitz, while health and sanity are both above this share", 1),
  steady_above_wear: size.default(MAX_NUMBER).describe("A steady pace in any case, while wear is above this"),
  meagre_below: share("A meagre diet, while supplies are below this share"),
  hearty_above: share("A hearty diet, while supplies are above this share", 1),
  rest_below_health: share("Rest when health is below this share"),
  rest_below_sanity: share("Rest when sanity is below this share"),
  forage_below: share("Forage when supplies are below this share"),
  bribe_reserve: cost("Bribe only if this much cash would remain"),
  mechanic_from_wear: cost("Prefer the mechanic from this much wear"),
});

const wear = z.strictObject({
  base: cost("Wear added by a day on the move, before multipliers"),
  fatigue: cost("Past comfort_miles, daily wear grows by this share of itself every fatigue_miles"),
  comfort_miles: size.default(1200).describe("Where fatigue begins"),
  fatigue_miles: size.min(1).default(400).describe("The distance over which fatigue grows by one step"),
});

const breakdown = z.strictObject({
  base: share("The daily chance with no wear, before multipliers"),
  wear_factor: cost("Each point of wear adds this share of the base chance"),
});

const part = z.strictObject({
  name: displayText.optional().describe("What a replay calls it"),
  weight: factor("Its share of breakdowns"),
  price: count.default(0).describe("Its price in cash"),
});

const repair = z.strictObject({
  supplies: count.default(0).describe("Supplies that a field repair uses"),
  markup: factor("With no spare, a field repair costs the part's price times this"),
  success: share("The chance that a field repair works", 1),
});

const mechanic = z.strictObject({
  fee: count.default(0).describe("Paid on top of the part's price"),
  success: share("The chance that the repair works", 1),
  wear_relief: share("The share of wear that a visit removes"),
});

const crossing = z.strictObject({
  detour: share("The chance of a detour"),
  terminal: share("The chance of being turned back for good"),
  detour_min: count.min(1).default(1).describe("The fewest days of a detour"),
  detour_max: count.min(1).default(1).describe("The most days of a detour"),
  detour_day: z.enum(["partial", "non_travel"]).default("partial").describe("The kind of each day of a detour"),
});

const checkpoint = z.strictObject({
  name: displayText.optional().describe("What a replay calls it"),
  mile: size.describe("Its place on the route"),
  risk: factor("Multiplies the terminal chance here"),
  permit: z.boolean().default(false).describe("A permit is honoured here"),
});

const bribe = z.strictObject({
  cost: count.default(0).describe("In cash"),
  terminal_cut: share("The share of the terminal chance that a first bribe turns into a pass"),
  detour_cut: share("The share of the detour chance that a first bribe turns into a pass"),
  diminishing: cost("A bribe's strength is 1 / (1 + diminishing × earlier bribes)"),
});

const endgame = z.strictObject({
  miles: size.default(1850).describe("Where the endgame begins"),
  bias: factor("Multiplies miles, before the clamp"),
  stop_cap: whole.max(64).default(64).describe("Full stops allowed in any stop_window days; more become partial days"),
  stop_window: whole.min(1).max(64).default(10).describe("In days"),
  wear_mode: z.enum(["none", "suppress", "shave", "reset"]).default("none").describe("How the vehicle is spared"),
  suppression: share("Under suppress, the share of the breakdown chance removed"),
  shave: share("Under shave, what wear is multiplied by after a partial day", 1),
});

const upkeep = z.strictObject({
  supplies: cost("Used each day, before multipliers"),
  sanity: cost("Lost each day, before multipliers"),
  health: cost("Lost each day but one of rest"),
  hunger_health: cost("Also lost on a day that ends with no supplies"),
  hunger_sanity: cost("Also lost on a day that ends with no supplies"),
  factor_min: cost("The least that weather and orders together may multiply a cost by"),
  factor_max: size.default(MAX_NUMBER).describe("The most that weather and orders together may multiply a cost by"),
});

const camp = z.strictObject({
  rest_health: cost("Health that a rest restores"),
  rest_sanity: cost("Sanity that a rest restores"),
  rest_supplies: cost("Supplies that a rest uses"),
  forage_min: count.default(0).describe("The fewest supplies that foraging finds"),
  forage_max: count.default(0).describe("The most supplies that foraging finds"),
  gap: count.default(0).describe("Days without a camp that must follow each one"),
});

const boss = z.strictObject({
  base: number.min(-MAX_NUMBER).max(MAX_NUMBER).default(1).describe("The chance of winning, before the party's state"),
  health: cost("Added at full health"),
  sanity: cost("Added at full sanity"),
  supplies: cost("Added with full supplies"),
  wear: cost("Taken off for each point of wear"),
  min: share("The least chance of winning"),
  max: share("The greatest chance of winning", 1),
});

export const journeySchema = rulesSchema.extend({
  route: route.prefault({}).describe("The road to the boss"),
  travel: travel.prefault({}).describe("Miles a day"),
  party: party.prefault({}).describe("What the party sets out with"),
  strategy: strategy.prefault({}).describe("The player's choices, as thresholds"),
  pace: z.strictObject({ steady: pace, heated: pace, blitz: pace }).prefault({}).describe("What each pace does"),
  diet: z.strictObject({ normal: diet, meagre: diet, hearty: diet }).prefault({}).describe("What each diet does"),
  weather: named(weather).prefault({}).describe("The states of the weather's Markov chain"),
  orders: pace.unwrap().omit({ sanity: true }).prefault({}).describe("Multipliers for incidents and cards to modify"),
  wear: wear.prefault({}).describe("How the vehicle wears"),
  breakdown: breakdown.prefault({}).describe("How often it breaks"),
  parts: named(part, always).prefault({}).describe("What can break"),
  repair: repair.prefault({}).describe("Field repairs, which make a partial day"),
  mechanic: mechanic.optional().describe("A mechanic, who takes a whole day. Without this table there is none"),
  crossing: crossing.prefault({}).describe("The odds at every crossing. The rest is the chance of a pass"),
  crossings: named(checkpoint).prefault({}).describe("The crossings of the route"),
  bribe: bribe.optional().describe("Bribes at crossings. Without this table there are none"),
  endgame: endgame.optional().describe("The last stretch. Without this table it is like the rest"),
  upkeep: upkeep.prefault({}).describe("What a day costs"),
  camp: camp.optional().describe("Rest and foraging. Without this table the party never camps"),
  boss: boss.prefault({}).describe("The one roll at the end of the route"),
});

export type Journey = z.output<typeof journeySchema>;
