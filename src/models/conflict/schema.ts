// A key that is left out has no effect: multipliers default to 1, costs to 0 and thresholds to never.
import * as z from "zod";
import { MAX_STRENGTH } from "../../generated/layout.ts";
import { entityKeys, kindKeys, rulesSchema } from "../../rules/schema.ts";
import { always, displayText, named, number, numberOrFormula, probability, whole } from "../../scenario/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";

/** Far above any real scenario, and low enough that no product of these can overflow. */
const MAX_NUMBER = 1_000_000;
const MIN_DIVISOR = 0.000_001;
const size = z.number().min(0).max(MAX_NUMBER);
const strength = z.number().min(0).max(MAX_STRENGTH);
const ticks = whole.max(LIMITS.ticks);

const factor = (text: string) => size.default(1).describe(text);
const divisor = (text: string) => size.min(MIN_DIVISOR).default(1).describe(text);
const rate = (text: string) => size.default(0).describe(text);
const stock = (text: string) => strength.default(0).describe(text);
const share = (text: string, unset = 0) => probability.default(unset).describe(text);
const ids = (text: string) => z.array(z.string()).default([]).describe(text);
const name = displayText.optional().describe("What a replay calls it");

const ground = {
  name,
  move_cost: divisor("Ticks that a force of speed 1 takes to enter"),
  defense: divisor("Divides the losses of the faction that controls the region"),
  visibility: factor("Multiplies the chance of seeing a force here"),
};

const region = z.strictObject({
  ...ground,
  borders: ids("The regions next to it. Each must list this one too"),
  control: z.string().optional().describe("The faction that holds it at the start"),
  terrain: z.string().optional().describe("Its terrain, whose three numbers multiply its own"),
  position: z.tuple([number, number]).optional().describe("Its place on the replay's map: x rightwards, y downwards"),
  value: factor("Its worth to a faction that expands"),
  income: stock("Resources for its holder each tick"),
  supply: stock("Supply for its holder each tick"),
  civilians: rate("Collateral damage for each unit of stray fire here"),
  ...entityKeys,
});

const site = z.strictObject({
  name,
  region: z.string().describe("The region that it stands in, whose holder owns it"),
  status: share("How much of it works", 1),
  importance: factor("Its weight in its owner's infrastructure"),
  supply: stock("Supply for its owner each tick, times its status"),
  fragility: rate("Status lost for each unit of stray fire in its region"),
  repair: share("Status regained in each tick that it is held and not fought over"),
  ...entityKeys,
});

const forceType = z.strictObject({
  name,
  against: named(size).prefault({}).describe("Multiplies its fire against each type"),
  terrain: named(size).prefault({}).describe("Multiplies its fire in each terrain"),
});

const wave = z.strictObject({
  from: ticks.describe("The first tick of arrivals"),
  to: ticks.describe("The tick after the last"),
  per_tick: strength.describe("Strength that arrives evenly through each of those ticks"),
});

const force = z.strictObject({
  name,
  type: z.string().optional().describe("Its entry in force_types"),
  region: z.string().describe("Where it starts"),
  strength: strength.describe("At the start"),
  firepower: size.describe("Enemy strength that each unit of its strength removes in a tick of aimed fire"),
  aimed: probability
    .optional()
    .describe("Its share of aimed fire. Left out, 1 under the square law and 0 under the linear"),
  ranged: share("The share of its fire that reaches a friend's battle next door"),
  reinforcements: z.array(wave).default([]).describe("Strength that joins it, wherever it is"),
  speed: factor("A march takes move cost / speed ticks, rounded up. At 0 it never moves"),
  morale: share("At the start, and the most that rest restores", 1),
  equipment: share("Multiplies its fire, and wears down", 1),
  upkeep: rate("Resources for each unit of strength each tick"),
  recon: factor("Its weight in watching the regions next to it"),
  concealment: divisor("Divides the chance that it is seen"),
  hides: z.boolean().default(false).describe("It may lie low among enemies, or on their ground, until it is found"),
  institution: z.string().optional().describe("The institution of its faction that it follows into defection"),
  ...entityKeys,
});

const institution = z.strictObject({
  name,
  loyalty: share("At the start, and while its faction is wholly stable", 1),
  influence: factor("Its weight in its faction's support"),
  defects_below: share("It may defect while its loyalty is below this"),
  defection: share("The chance in each such tick", 1),
  defects_to: z.string().optional().describe("The faction that its forces join. Without one they go home"),
  ...entityKeys,
});

const doctrine = z.strictObject({
  control: factor("The weight of ground gained or kept"),
  supply: rate("The weight of staying in supply"),
  politics: rate("The weight of political cost: civilians under fire, and invading while tension is high"),
  caution: rate("The weight of the risk of defeat"),
  noise: rate("Each option's score varies evenly by up to this"),
  primary: ids("Regions that it must hold"),
  secondary: ids("Regions that it would like to hold"),
  primary_weight: size.default(4).describe("Added to the worth of each primary region"),
  secondary_weight: factor("Added to the worth of each secondary region"),
  expansion: factor("Multiplies each region's value, to give its worth. At 0 only objectives count"),
  aggression: rate("Added to the worth of a region with known enemies"),
  horizon: size
    .min(MIN_DIVISOR)
    .default(3)
    .describe("The extra ticks that it will march for a goal of twice the worth"),
  red_lines: ids("Regions that it never enters"),
  max_collateral: strength
    .default(MAX_STRENGTH)
    .describe("Past this much collateral damage, it attacks no region with civilians"),
  max_tension: share("While tension is above this, it orders no march into an enemy's region", 1),
});

const multipliers = {
  attack: factor("Multiplies its forces' fire"),
  protection: divisor("Divides their losses in battle"),
  mobility: factor("Multiplies their speed"),
  recon: factor("Multiplies its chance of seeing an enemy"),
  concealment: divisor("Divides the chance that its forces are seen"),
  logistics_cost: factor("Multiplies their upkeep and the supply that they need"),
};
const addends = {
  aim: share("Added to its forces' share of aimed fire"),
  signals: share("Its chance each tick of locating any enemy, whatever the cover"),
  jamming: rate("Ticks added to its enemies' command delay. It also dulls their intelligence"),
  cyber: share("The share of their status that its enemies' sites lose each tick"),
};
const traits = { ...multipliers, ...addends };
export type Trait = keyof typeof traits;
export const TRAITS = Object.keys(traits) as Trait[];

const faction = z.strictObject({
  name,
  allies: ids("Factions that it does not fight. One side's word is enough"),
  technology: ids("The technology cards that it has"),
  ...traits,
  resources: stock("At the start"),
  income: stock("Resources each tick, besides those of its regions"),
  command_delay: ticks.default(0).describe("Ticks from a decision until it is obeyed"),
  fire_support: rate("A force that requests support adds this share to its fire"),
  fire_support_cost: stock("Resources for each such force each tick"),
  recruit_rate: stock("The most strength that it recruits in a tick"),
  recruit_cost: rate("Resources for each unit recruited"),
  recruit_limit: factor("Recruits fill a force to this multiple of its full strength"),
  doctrine: doctrine.optional().describe("How it gives orders. Without this table its forces hold"),
  forces: named(force).prefault({}).describe("Its forces"),
  institutions: named(institution, always).prefault({}).describe("The bodies whose support it rests on"),
  ...entityKeys,
});

function byTrait<T extends z.ZodType>(entry: (trait: Trait) => T): z.ZodObject<Record<Trait, z.ZodOptional<T>>> {
  const shape = Object.fromEntries(
    TRAITS.map((trait) => [
      trait,
      entry(trait)
        .optional()
        .describe(traits[trait].description ?? ""),
    ]),
  );
  return z.strictObject(shape as Record<Trait, z.ZodOptional<T>>);
}

const blunting = numberOrFormula(probability);

const technology = z.strictObject({
  name,
  upkeep: stock("Resources each tick, for each faction that has it"),
  effects: byTrait((trait) => numberOrFormula(traits[trait].unwrap()))
    .prefault({})
    .describe("What it does to its holder's traits: a number, or a draw that is made once for each run"),
  counters: named(z.union([blunting, byTrait(() => blunting)]))
    .prefault({})
    .describe("The share of an enemy card's advantages that it takes away: of all, or trait by trait"),
});

const combat = z.strictObject({
  law: z
    .enum(["square", "linear"])
    .default("square")
    .describe("Aimed fire or area fire, for a force that does not say"),
  losses: z
    .enum(["continuous", "discrete"])
    .default("continuous")
    .describe("Solved exactly, or lost one unit at a time by chance"),
  area_scale: strength
    .min(MIN_DIVISOR)
    .default(100)
    .describe("The enemy strength at which area fire equals aimed fire"),
  destroyed_below: strength.default(0.5).describe("A force is destroyed when it falls to this"),
  noise: share("Each side's fire varies evenly by up to this share, in each battle and tick"),
  dig_in: divisor("Divides the losses of a force that defends friendly ground"),
  morale_effect: share("The share of its fire that a force loses at no morale"),
  supply_effect: share("The share of its fire that a force loses with no supply"),
  precision: share("The share of aimed fire that harms no civilians or sites"),
});

const movement = z.strictObject({
  contested: size
    .min(1)
    .default(1)
    .describe("Multiplies the cost of an enemy's region, and of supply through a battle"),
  interception: share("The chance that enemies standing beside a force's destination turn it back"),
  interception_loss: share("What that costs, as a share of the weaker party's strength"),
  rout_below: share("A force in battle flees when its morale is below this, or surrenders if it cannot"),
  retreat_loss: share("What leaving a battle costs, as a share of the weaker party's strength"),
});

const attrition = z.strictObject({
  wastage: share("The share of its strength that every force loses each tick"),
  starvation: share("The further share lost with no supply"),
  morale_decay: share("Morale lost each tick"),
  morale_shock: rate("Morale lost for each share of its strength that a battle takes"),
  morale_shortage: share("Morale lost each tick with no supply"),
  morale_recovery: share("Morale regained in each tick of holding, out of battle, in full supply"),
  wear_march: share("Equipment lost in each tick of marching"),
  wear_battle: share("Equipment lost in each tick of battle"),
  wear_shortage: share("Equipment lost each tick with no supply"),
  repair: share("Equipment regained in each tick of holding, out of battle, in full supply"),
});

const supply = z.strictObject({
  need: rate("Supply for each unit of strength each tick"),
  exertion: factor("Multiplies that need while marching or fighting"),
  falloff: share("The share of supply lost for each unit of move cost on the way"),
});

const politics = z.strictObject({
  tension: share("At the start"),
  tension_per_loss: rate("Added for each unit of strength lost in fighting"),
  tension_per_collateral: rate("Added for each unit of collateral damage"),
  tension_per_capture: share("Added for each region taken from a faction"),
  calm: share("The share of tension that fades each tick"),
  damage_weight: rate("Stability lost with all its infrastructure down"),
  tension_weight: rate("Stability lost at full tension"),
  collateral_weight: rate("Stability lost for each unit of collateral damage that the faction has done"),
  loss_weight: rate("Stability lost with all its strength gone"),
  drift: share("The share of the way that loyalty moves each tick, towards its start times stability"),
  support_effect: share("The share of its income and recruits that a faction loses with no support"),
});

const intelligence = z.strictObject({
  anywhere: rate("The chance each tick of seeing an enemy in any region"),
  held: rate("Added in its own regions"),
  adjacent: rate("Added for each of its forces next to the region, times its recon"),
  memory: ticks.default(0).describe("Ticks for which a last-known position counts, less with each"),
  jamming_effect: rate("Chances are divided by 1 plus this times the enemies' jamming"),
});

const kind = z.strictObject(kindKeys).optional();

export const conflictSchema = rulesSchema.extend({
  combat: combat.prefault({}).describe("How battles are fought"),
  movement: movement.prefault({}).describe("Contested ground, interception and retreat"),
  attrition: attrition.optional().describe("Losses outside battle, morale and wear"),
  supply: supply.optional().describe("Supply lines. Without this table every force is in supply"),
  politics: politics.optional().describe("Tension, stability and loyalty"),
  intelligence: intelligence.optional().describe("The fog of war. Without this table every faction sees everything"),
  terrain: named(z.strictObject(ground)).prefault({}).describe("Kinds of ground"),
  regions: named(region, ({ control, income, supply }) => control !== undefined && income + supply > 0)
    .prefault({})
    .describe("The map"),
  sites: named(site).prefault({}).describe("Infrastructure"),
  force_types: named(forceType).prefault({}).describe("What each type of force is good against, and where"),
  technology: named(technology).prefault({}).describe("Cards that change their holders' traits"),
  factions: named(faction, ({ forces }) => Object.keys(forces).length > 0)
    .prefault({})
    .describe("The sides. They are enemies unless allied"),
  kinds: z
    .strictObject({ faction: kind, region: kind, force: kind, institution: kind, site: kind })
    .prefault({})
    .describe("Vars, params and rules of your own, for each of these"),
});

export type Conflict = z.output<typeof conflictSchema>;
export type KindId = keyof Conflict["kinds"];
