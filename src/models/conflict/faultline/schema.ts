// The parts of a Faultline scenario that have a counterpart here. Any other key passes unchecked, and is listed as dropped.
import * as z from "zod";
import { number, whole } from "../../../scenario/fields.ts";

export const SCHEMA_VERSION = 1;

export const text = z.string();
const list = <T extends z.ZodType>(item: T) => z.array(item).default([]);
const table = <T extends z.ZodType>(entry: T) => z.record(text, entry).default({});
const labels = { id: text.optional(), name: text.optional() };
const description = text.optional();

/** One of several variants, told apart by `tag`. Its other keys are checked where it is converted. */
const tagged = <Tag extends string>(tag: Tag) => z.looseObject({ [tag]: text } as Record<Tag, typeof text>);

/** A variant that is written as its name, or as a table under its name. */
const choice = z.union([text, z.record(text, z.unknown())]);

const region = z.object({
  ...labels,
  initial_control: text.optional(),
  strategic_value: number.default(1),
  borders: list(text),
  centroid: z.object({ lat: number, lon: number }).optional(),
});

const site = z.object({
  ...labels,
  region: text,
  infra_type: text.optional(),
  criticality: number.default(1),
  initial_status: number.default(1),
  repairable: whole.default(0),
});

const terrain = z.object({
  region: text,
  terrain_type: text.optional(),
  movement_modifier: number.default(1),
  defense_modifier: number.default(1),
  visibility: number.default(1),
});

export const unit = z.object({
  ...labels,
  unit_type: choice.optional(),
  region: text,
  strength: number,
  mobility: number.default(1),
  upkeep: number.default(0),
  morale_modifier: number.default(0),
  capabilities: list(tagged("type")),
});

const institution = z.object({
  ...labels,
  loyalty: number.default(1),
  effectiveness: number.default(1),
  fracture_threshold: number.optional(),
});

const faction = z.object({
  ...labels,
  description,
  faction_type: z.object({ institutions: table(institution) }).prefault({}),
  forces: table(unit),
  tech_access: list(text),
  initial_morale: number.default(1),
  initial_resources: number.default(0),
  resource_rate: number.default(0),
  recruitment: z.object({ rate: number, base_strength: number, cost: number.default(0) }).optional(),
  intelligence: number.default(0.5),
  diplomacy: list(z.object({ target_faction: text, stance: text })),
  doctrine: text.default("Conventional"),
});

const card = z.object({
  ...labels,
  description,
  effects: list(tagged("type")),
  cost_per_tick: number.default(0),
  deployment_cost: number.default(0),
  countered_by: list(text),
});

const segment = z.object({
  id: text,
  name: text.optional(),
  concentrated_in: list(text),
  sympathies: list(z.object({ faction: text, sympathy: number })),
  activation_threshold: number,
  activation_actions: list(tagged("action")),
  volatility: number.default(0),
  activated: z.boolean().default(false),
});

const media = z.object({
  fragmentation: number.default(0),
  disinformation_susceptibility: number.default(0),
  state_control: number.default(0),
  social_media_penetration: number.default(0),
  internet_availability: number.default(0),
});

const climate = z.object({
  tension: number.default(0),
  institutional_trust: number.default(1),
  media_landscape: media.prefault({}),
  population_segments: list(segment),
});

const event = z.object({
  ...labels,
  description,
  earliest_tick: whole.optional(),
  latest_tick: whole.optional(),
  conditions: list(tagged("condition")),
  probability: number.default(1),
  repeatable: z.boolean().default(false),
  effects: list(tagged("effect")),
  chain: text.optional(),
});

const simulation = z.object({
  max_ticks: whole.optional(),
  monte_carlo_runs: whole.optional(),
  seed: number.optional(),
  fog_of_war: z.boolean().default(false),
  attrition_model: choice.default("LanchesterLinear"),
});

const meta = z.object({
  schema_version: whole.optional(),
  name: text.optional(),
  description,
  author: text.optional(),
});

export const faultlineSchema = z.object({
  meta: meta.prefault({}),
  map: z.object({ regions: z.record(text, region), infrastructure: table(site), terrain: list(terrain) }),
  factions: z.record(text, faction),
  technology: table(card),
  political_climate: climate.optional(),
  events: table(event),
  simulation: simulation.prefault({}),
  victory_conditions: table(z.object({ ...labels, faction: text, condition: tagged("type") })),
});

export type Faultline = z.output<typeof faultlineSchema>;
export type Choice = z.output<typeof choice>;
export type Unit = z.output<typeof unit>;
export type Faction = z.output<typeof faction>;
export type Card = z.output<typeof card>;
export type Climate = z.output<typeof climate>;
export type Segment = z.output<typeof segment>;
export type Event = z.output<typeof event>;
