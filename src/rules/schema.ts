// The keys that every model shares.
import * as z from "zod";
import {
  always,
  amount,
  displayText,
  formula,
  id,
  ignoredColumns,
  named,
  number,
  numberOrFormula,
  pathKey,
  probability,
  sheetPath,
  statements,
  whole,
} from "../scenario/fields.ts";
import { LIMITS } from "../scenario/limits.ts";
import { choice, option, player } from "./choice-schema.ts";

export const FORMAT = 1;

const enabled = z.boolean().optional().describe("false drops an inherited entry");
const ticks = whole.max(LIMITS.ticks);
const pair = z.tuple([number, number]);

const of = z
  .union([z.array(z.string()).max(LIMITS.entities), z.string()])
  .optional()
  .describe("It holds one of these names, or else an entity of this kind");

export const numberOrName = z.union([number, z.string()]);

const paramTable = z.strictObject({
  value: numberOrName.describe("A number, or with of a name"),
  min: number.optional().describe("Its least value"),
  max: number.optional().describe("Its greatest value"),
  step: number.optional().describe("Sliders, draws, sweeps and tuning move it by this, counting from min"),
  of,
});

export const param = z.union([number, paramTable]);
const params = named(param).prefault({}).describe("Named parameters");

const startValue = numberOrFormula();

const varTable = z.strictObject({
  start: startValue.optional().describe("Its first value: a number, a formula or a name from of. 0 if left out"),
  min: numberOrFormula().optional().describe("Every write is clamped to at least this"),
  max: numberOrFormula().optional().describe("Every write is clamped to at most this"),
  of,
  record: z.boolean().optional().describe("false keeps it out of the metrics, and out of a replay's story"),
});
export type VarTable = z.output<typeof varTable>;

const vars = named(z.union([startValue, varTable]), (start) => typeof start === "string")
  .prefault({})
  .describe("State that changes as a run goes");

/** What a scenario adds to a kind of entity, and what one entity may give in its place. */
export const kindKeys = {
  vars,
  params,
  formulas: named(formula).optional().describe("Read like vars, and worked out inside the entity at each read"),
  tick: statements.optional().describe("Runs every tick for each of its entities"),
};
export const entityKeys = {
  formulas: named(formula).optional().describe("Its own, in place of its kind's"),
  vars: named(startValue).prefault({}).describe("Its own start values"),
  params: named(numberOrName).prefault({}).describe("Its own parameters"),
};

const columnTable = z.strictObject({
  from: sheetPath.optional().describe('A sheet, such as "./levels.csv", that gives its columns and rows'),
  ignore: ignoredColumns,
  columns: z.array(id).max(LIMITS.sheetColumns).optional().describe("The names of its columns. The first is the key"),
  rows: z.array(z.array(number)).optional().describe("Each has a number for every column"),
});

const userFunction = z.strictObject({
  args: z.array(id).optional().describe("The names of its arguments"),
  value: formula.optional().describe("The formula that it gives. A function has this or do"),
  do: statements.optional().describe("The statements that it runs. return leaves them, with a value or without"),
});

const incident = z.strictObject({
  enabled,
  scope: z.string().optional().describe('"world", or the kind to whose entities it happens'),
  when: formula.optional().describe("It is rolled for only while this holds"),
  chance: numberOrFormula(probability).optional().describe("For each tick and scope. Without it, only start begins it"),
  group: z.string().optional().describe("Of a group's successes in one scope and tick, one starts"),
  weight: numberOrFormula(amount).optional().describe("Its share of that pick. 1 if left out"),
  duration: numberOrFormula(amount)
    .optional()
    .describe("Ticks until it resolves. 1 if neither this nor until is given"),
  until: formula.optional().describe("It resolves as soon as this holds"),
  cooldown: numberOrFormula(amount).optional().describe("Ticks from its start before it may start again in that scope"),
  once: z.boolean().optional().describe("It happens at most once in each scope"),
  on_start: statements.optional().describe("Runs when it starts, however it was started"),
  on_tick: statements.optional().describe("Runs on each later tick while it is active"),
  while_active: statements.optional().describe("Modifiers that last until it resolves"),
  on_resolve: statements.optional().describe("Runs once it has resolved"),
  text: displayText.optional().describe("What a replay says. {scope} stands for the entity"),
});
export type Incident = z.output<typeof incident>;

const happens = ({ chance, text, group, on_start, on_tick, while_active, on_resolve }: Incident): boolean =>
  chance !== undefined && (text ?? group ?? on_start ?? on_tick ?? while_active ?? on_resolve) !== undefined;

const deck = z.strictObject({
  every: ticks.min(1).optional().describe("A card is drawn every this many ticks"),
  chance: numberOrFormula(probability).optional().describe("The chance of a draw on each due tick"),
  when: formula.optional().describe("It draws only while this holds"),
  order: z
    .enum(["weighted", "rotation"])
    .optional()
    .describe("rotation repeats no card until all eligible ones were seen"),
  answer: z.string().optional().describe('How a batch answers: "random", "best" or the name of an option'),
  player: z.literal("world").optional().describe("Its cards are answered by this player, with answer as the script"),
  values: z.record(pathKey, number).optional().describe("What each unit added is worth to an option with no score"),
});
export type Deck = z.output<typeof deck>;

const card = z.strictObject({
  enabled,
  deck: z.string().describe("The deck that it belongs to"),
  when: formula.optional().describe("It may be drawn only while this holds"),
  weight: numberOrFormula(amount)
    .optional()
    .describe("Its share of a draw. 1 if left out; at 0 it comes only when dealt"),
  copies: whole
    .max(LIMITS.repeats)
    .optional()
    .describe("How often it comes in one rotation. Each copy has its weight. 1 if left out"),
  once: z.boolean().optional().describe("It comes at most once in a run"),
  cooldown: ticks.optional().describe("Ticks from its draw before it may be drawn again"),
  title: displayText.optional().describe("Its heading"),
  text: displayText.optional().describe("What it says"),
  effects: statements.optional().describe("Runs when it is drawn. A card has this or options"),
  options: named(option, always).optional().describe("Its answers"),
});

const decision = z.strictObject({
  when: formula.optional().describe("It is made on each tick that this holds"),
  sets: z.record(pathKey, pair).optional().describe("The numbers that it chooses, each as [low, high]"),
  answer: statements.optional().describe("The statements that make it in a batch"),
});

const ending = z.strictObject({
  enabled,
  when: formula.describe("The run ends at the close of the first tick on which this holds"),
  priority: number.optional().describe("Of the endings that hold, the highest wins. 0 if left out"),
  winner: z.string().optional().describe("The entity or faction that it favours. Endings with one winner do not draw"),
  text: displayText.optional().describe("What a replay says"),
});

const metric = z.strictObject({
  each: z
    .string()
    .optional()
    .describe("A kind: the metric is then NAME.ID for each of its entities, evaluated inside it"),
  value: formula.describe("Evaluated when the run ends"),
  when: formula.optional().describe("Where this fails, the metric is missing"),
});

const gate = z.strictObject({
  enabled,
  value: formula.describe("Arithmetic on mean, sum, median, quantile and rate over all runs"),
  min: number.optional().describe("The least value that passes"),
  max: number.optional().describe("The greatest value that passes"),
  level: z.enum(["error", "warn"]).default("error").describe("A failed warn gate fails only check --strict"),
});

export const seed = z.union([z.int(), z.string()]);
export const runs = z.int().min(1).max(LIMITS.runs);

const run = z.strictObject({
  seed: seed.default(1).describe('A whole number or text. 42 and "42" are one seed'),
  runs: runs.default(1000).describe("The number of runs in a batch"),
  max_ticks: ticks.min(1).default(1000).describe("A run with no ending by then ends in timeout"),
  max_effects: z.int().min(1).max(LIMITS.effects).optional().describe("How many timed effects may be pending at once"),
  max_passes: z
    .int()
    .min(1)
    .max(LIMITS.repeats)
    .optional()
    .describe("A while, or a repeat of a formula, fails past this many passes. 1,000 if left out"),
});

/** Its keys are checked when it is laid over the scenario. */
const variant = z.record(z.string(), z.unknown());

export const rulesSchema = z.strictObject({
  format: z.literal(FORMAT).describe("The version of the scenario format"),
  model: z.string().describe("The model that runs it"),
  name: displayText.optional().describe("What reports call it"),
  run: run.prefault({}).describe("The size and seed of a batch"),
  params,
  vars,
  tables: named(z.union([z.array(pair), columnTable]))
    .prefault({})
    .describe("Rows of [key, value], or of named columns, for lookup and interpolate"),
  functions: named(userFunction).optional().describe("Formulas and statements with a name, to call from anywhere"),
  rules: z
    .strictObject({
      start: statements.optional().describe("Runs once, before the first tick"),
      tick: statements.optional().describe("Runs every tick, after the model's phases"),
      late: statements.optional().describe("Runs every tick, just before the endings"),
    })
    .prefault({})
    .describe("Lists of statements"),
  incidents: named(incident, happens).prefault({}).describe("Things that happen on their own"),
  decks: named(deck).prefault({}).describe("When cards are drawn, and how they are answered"),
  cards: named(card).prefault({}).describe("Events that are drawn and answered"),
  decisions: named(decision, ({ sets, answer }) => (sets ?? answer) !== undefined)
    .prefault({})
    .describe("Choices of numbers"),
  choices: named(choice).prefault({}).describe("What ask puts to a player"),
  players: named(player, always).prefault({}).describe("How an entity, a kind or the world chooses"),
  endings: named(ending).prefault({}).describe("Ways for a run to end"),
  metrics: named(z.union([formula, metric]))
    .prefault({})
    .describe("What to record of each run"),
  uncertain: z.record(pathKey, formula).prefault({}).describe("Numbers drawn once for each run, by path"),
  gates: z.record(z.string().min(1), gate).prefault({}).describe("Bands that the batch must fall within"),
  tune: z.record(pathKey, pair).prefault({}).describe("Numbers that may be tuned, each as [low, high]"),
  variants: named(variant, always).optional().describe("Overlays with a name, for --variant. check and tune take each"),
});

export type Rules = z.output<typeof rulesSchema>;
